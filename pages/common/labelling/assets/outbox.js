// What the annotator did and the server has not yet confirmed. It outlives a reload.

import { here, stored } from "./browser.js";

// A slot for each event, so that two tabs never overwrite each other's.
const PREFIX = `${here} event `;
const waiting = new Map();
let clockOffset = 0;
let lastMade = 0;

export function setServerTime(seconds) {
  clockOffset = seconds - Date.now() / 1000;
}

export function add(fields) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  lastMade = Math.max(lastMade + 0.001, Date.now() / 1000 + clockOffset);
  const event = { ...fields, id, made: lastMade };
  waiting.set(id, event);
  stored((storage) => storage.setItem(PREFIX + id, JSON.stringify(event)));
}

/** Take up the events that an earlier visit left unsent. */
export function recover() {
  stored((storage) => {
    for (const slot of Object.keys(storage).filter((name) => name.startsWith(PREFIX))) {
      const event = JSON.parse(storage.getItem(slot));
      waiting.set(event.id, event);
    }
  });
}

export function events() {
  return [...waiting.values()].sort((a, b) => a.made - b.made);
}

export function remove(ids) {
  for (const id of ids) {
    waiting.delete(id);
    stored((storage) => storage.removeItem(PREFIX + id));
  }
}
