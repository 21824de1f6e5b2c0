// What the annotator did and the server has not yet confirmed. It outlives a reload.

import { here, randomId, stored } from "./browser.js";

// A slot for each event, so that two tabs never overwrite each other's.
const PREFIX = `${here} event `;
const LAST_MADE = `${here} last made`;
const waiting = new Map();
let clockOffset = 0;
let lastMade = 0;

export function setServerTime(seconds) {
  clockOffset = seconds - Date.now() / 1000;
}

/** The server's time, and later than anything that any tab of this browser has stamped. */
function stamp() {
  const last = Math.max(lastMade, Number(stored((storage) => storage.getItem(LAST_MADE))) || 0);
  lastMade = Math.max(last + 0.001, Date.now() / 1000 + clockOffset);
  stored((storage) => storage.setItem(LAST_MADE, lastMade));
  return lastMade;
}

export function add(fields) {
  const event = { ...fields, id: randomId(), made: stamp() };
  waiting.set(event.id, event);
  stored((storage) => storage.setItem(PREFIX + event.id, JSON.stringify(event)));
}

/** Take up the events that an earlier visit or another tab left unsent. */
export function recover() {
  const slots = stored(Object.keys) ?? [];
  for (const slot of slots.filter((name) => name.startsWith(PREFIX))) {
    const event = stored((storage) => JSON.parse(storage.getItem(slot)));
    if (event) waiting.set(event.id, event);
  }
}

export function events() {
  return [...waiting.values()].sort((a, b) => a.made - b.made);
}

export function remove(done) {
  for (const { id } of done) {
    waiting.delete(id);
    stored((storage) => storage.removeItem(PREFIX + id));
  }
}
