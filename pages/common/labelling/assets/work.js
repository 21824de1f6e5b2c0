// The annotator's items, kept in step with the server.

import { post } from "./browser.js";
import * as outbox from "./outbox.js";

const EVENTS_AT_ONCE = 50;
const RETRY_MS = 1500;
const WAITING_MS = 10000;
const SHARE_OF_HOLD = 0.9;

export const work = {
  study: null,
  items: [],
  total: 0,
  passedEarlier: 0, // Items too far back to be listed.
  isOffline: false,
  refusal: "", // Why the last answer was not saved.
  error: "",
  onChange: () => {},
};

const wanted = { everything: true, start: false };
let eventsAtOnce = EVENTS_AT_ONCE;
let isSending = false;
let isDue = false;
let heardAt = Date.now();
let timer;

export const isPassed = (item) => item.skipped || item.questions.every(({ chosen }) => chosen);
export const hasUnsaved = () => outbox.events().length > 0;

/** Whether our items may have gone to others since the server was last heard from. */
export const isStale = () => Date.now() - heardAt > SHARE_OF_HOLD * 1000 * work.hold;

export function record(event) {
  work.refusal = "";
  outbox.add(event);
  apply(event);
  send();
}

/** One exchange at a time, so that a reply never overtakes an earlier one. */
export async function send(wishes = {}) {
  Object.assign(wanted, wishes);
  isDue = true;
  if (isSending || work.error) return;
  clearTimeout(timer);
  isSending = true;
  while (isDue) await exchange();
  isSending = false;
  if (work.isOffline) timer = setTimeout(send, RETRY_MS);
  else if (isWaiting()) timer = setTimeout(() => document.hidden || send(), WAITING_MS);
}

export function catchUp() {
  outbox.recover();
  send({ everything: true });
}

/** Someone who has finished is not waiting: their open tab must not take items that come free. */
function isWaiting() {
  const hasNothing = work.started && !work.items.length && !work.passedEarlier;
  return work.status === "paused" || (work.status === "open" && hasNothing);
}

async function exchange() {
  const events = outbox.events().slice(0, eventsAtOnce);
  const asked = { ...wanted };
  Object.assign(wanted, { everything: false, start: false });
  isDue = false;
  const reply = await post("exchange", { events, ...asked }).catch(() => null);
  work.isOffline = false;
  if (reply?.saved) {
    take(reply, events, asked.everything);
  } else {
    for (const wish in asked) wanted[wish] ||= asked[wish];
    fail(reply, events);
  }
  work.onChange();
}

/** Only our own server's word ends an event. A proxy's error page leaves it to be sent again. */
function fail(reply, sent) {
  isDue = !!reply?.isMalformed && sent.length > 0;
  if (reply?.isLinkDead) {
    work.error = reply.error;
  } else if (!isDue) {
    work.isOffline = true;
  } else if (sent.length > 1) {
    eventsAtOnce = 1; // Find the bad one, and spare the rest.
  } else {
    outbox.remove(sent);
    work.refusal = "Your last answer was not saved";
    wanted.everything = true;
  }
}

function take({ items, passed, saved, now, ...rest }, sent, isEverything) {
  outbox.remove(sent);
  outbox.setServerTime(now);
  heardAt = Date.now();
  const wasRefused = sent.some(({ id }) => !saved[id]);
  if (wasRefused) {
    const why = rest.status === "closed" ? "the study is closed" : "that item went to someone else";
    work.refusal = `Not saved: ${why}`;
  }
  const hasNewStatus = rest.status !== work.status;
  Object.assign(work, rest);
  const hasLostItems = merge(items, isEverything);
  if (isEverything) work.passedEarlier = passed - items.filter(isPassed).length;
  else wanted.everything ||= wasRefused || hasNewStatus || hasLostItems;
  outbox.events().forEach(apply);
  isDue ||= hasUnsaved() || wanted.everything;
}

/** Take the server's items. True if some of ours were finished elsewhere or given away. */
function merge(items, isEverything) {
  const fresh = new Set(items.map(({ id }) => id));
  const unsent = new Set(outbox.events().map(({ item }) => item));
  const others = work.items.filter(({ id }) => !fresh.has(id));
  const kept = others.filter((item) => unsent.has(item.id) || (!isEverything && isPassed(item)));
  work.items = [...kept, ...items].sort((a, b) => a.position - b.position);
  return kept.length < others.length;
}

function apply(event) {
  const item = work.items.find(({ id }) => id === event.item);
  const question = event.kind === "answer" && item?.questions[event.question];
  if (question) [question.chosen, item.skipped] = [event.chosen, false];
  if (item && event.kind === "skip") item.skipped = true;
  if (item && event.kind === "comment") item.comment = event.comment;
}

export async function withdraw() {
  const reply = await post("withdraw");
  if (!reply.isWithdrawn) throw new Error("not withdrawn");
  outbox.recover();
  outbox.remove(outbox.events());
  await send();
}

addEventListener("online", () => send());
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
