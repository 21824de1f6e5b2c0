// The annotator's items, kept in step with the server.

import { post } from "./browser.js";
import * as outbox from "./outbox.js";

const EVENTS_AT_ONCE = 50;
const RETRY_MS = 1500;
const WAITING_MS = 20000;

export const work = {
  study: null,
  items: [],
  total: 0,
  passedEarlier: 0, // Items too far back to be listed.
  isOffline: false,
  wasRefused: false,
  error: "",
  onChange: () => {},
};

const wanted = { everything: true, start: false };
let isSending = false;
let isDue = false;
let timer;

export const isPassed = (item) => item.skipped || item.questions.every((question) => question.chosen);
export const hasUnsaved = () => outbox.events().length > 0;

export function record(event) {
  work.wasRefused = false;
  outbox.add(event);
  apply(event);
  send();
}

export async function send(wishes = {}) {
  Object.assign(wanted, wishes);
  isDue = true;
  if (isSending || work.error) return;
  clearTimeout(timer);
  isSending = true;
  while (isDue) await exchange();
  isSending = false;
  const isIdle = work.status !== "open" || work.items.every(isPassed);
  if (work.isOffline || isIdle) timer = setTimeout(send, work.isOffline ? RETRY_MS : WAITING_MS);
}

async function exchange() {
  const events = outbox.events().slice(0, EVENTS_AT_ONCE);
  const asked = { ...wanted };
  Object.assign(wanted, { everything: false, start: false });
  isDue = false;
  try {
    take(await post("exchange", { events, ...asked }), events, asked.everything);
    work.isOffline = false;
  } catch {
    for (const wish in asked) wanted[wish] ||= asked[wish];
    work.isOffline = true;
    isDue = false;
  }
  work.onChange();
}

function take(reply, sent, isEverything) {
  if (reply.isLinkDead) {
    work.error = reply.error;
    return;
  }
  outbox.remove(sent.map((event) => event.id));
  work.wasRefused ||= sent.some((event) => !reply.saved?.[event.id]);
  isDue ||= hasUnsaved();
  if (reply.error) return;
  if (!work.study) outbox.setServerTime(reply.now);
  if (reply.status !== work.status && !isEverything) isDue = wanted.everything = true;
  const { items, passed, ...rest } = reply;
  Object.assign(work, rest);
  merge(items, isEverything);
  if (isEverything) work.passedEarlier = passed - work.items.filter(isPassed).length;
  outbox.events().forEach(apply);
}

/** Untouched items that the server no longer holds for us have gone to someone else. */
function merge(items, isEverything) {
  const fresh = new Map(items.map((item) => [item.id, item]));
  const unsent = new Set(outbox.events().map((event) => event.item));
  const stays = (item) => fresh.has(item.id) || unsent.has(item.id) || (!isEverything && isPassed(item));
  const kept = work.items.filter(stays).map((item) => (isEverything && fresh.get(item.id)) || item);
  const known = new Set(kept.map((item) => item.id));
  work.items = isEverything && !unsent.size ? items : [...kept, ...items.filter((item) => !known.has(item.id))];
}

function apply(event) {
  const item = work.items.find(({ id }) => id === event.item);
  if (!item) return;
  if (event.kind === "answer") item.questions[event.question].chosen = event.chosen;
  if (event.kind === "skip") item.skipped = true;
  if (event.kind === "comment") item.comment = event.comment;
}

export async function withdraw() {
  await post("withdraw");
  outbox.remove(outbox.events().map((event) => event.id));
  await send();
}

outbox.recover();
addEventListener("online", () => send());
document.addEventListener("visibilitychange", () => send({ everything: !document.hidden }));
