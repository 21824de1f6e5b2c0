// The labelling page: which question is in view, and what keys and clicks do.

import { element } from "./browser.js";
import * as screens from "./screens.js";
import { hasUnsaved, isPassed, record, send, withdraw, work } from "./work.js";

// Nobody reads a question this fast, so an earlier press is a held or doubled one.
const UNSEEN_MS = 300;
const COMMENT_PAUSE_MS = 600;

let place = null; // The item's id and the question's number, or null between items.
let isReading = false; // The instructions are open again.
let drawn = "";
let shownAt = 0;
let ticked = null;
let hasActed = false;
let commentTimer;

const currentItem = () => work.items.find(({ id }) => id === place?.item);
const currentQuestion = () => currentItem()?.questions[place.question];
const isSeen = () => !element("asking").hidden && performance.now() - shownAt >= UNSEEN_MS;
const steps = () => work.items.flatMap((item) => item.questions.map((_, question) => ({ item: item.id, question })));
const stepNumber = () => steps().findIndex(({ item, question }) => item === place?.item && question === place.question);

function firstOpen() {
  const item = work.items.find((each) => !isPassed(each));
  return item ? { item: item.id, question: item.questions.findIndex(({ chosen }) => !chosen) } : null;
}

function rest() {
  if (work.error) return { headline: "This link is closed", detail: work.error };
  if (!work.study) return { headline: "Connecting…", detail: work.isOffline ? "The study can’t be reached just now. This page keeps trying." : "" };
  if (work.status === "paused") return { headline: "The study is paused", detail: "Your saved answers are safe. Come back to this link later." };
  if (work.status === "closed") return { headline: "The study is closed", detail: "Thank you for your interest.", code: work.code };
  if (!work.started || isReading || place) return null;
  if (hasUnsaved()) return { headline: "One moment…", detail: "Your answers are being saved. If you have to leave, open this link again on this device." };
  if (!work.items.length && !work.passedEarlier) return { headline: "Nothing to label just now", detail: "Every item is with other annotators. Some may come free later." };
  return { headline: "Thank you!", detail: "You have finished, and all your answers are saved.", code: work.code, canReview: work.items.length > 0 };
}

function draw() {
  if (!currentItem()) place = firstOpen();
  const resting = rest();
  const isWelcome = !resting && (!work.started || isReading);
  const screen = JSON.stringify(resting ?? (isWelcome ? "welcome" : place));
  if (screen !== drawn) {
    [drawn, shownAt, ticked] = [screen, performance.now(), null];
    if (resting) screens.showRest(resting);
    else if (isWelcome) screens.showWelcome(work.study, work.started);
    else screens.showQuestion(currentQuestion(), currentItem().comment, choose);
  }
  if (!resting && !isWelcome) drawControls();
  drawStatus(!resting && !isWelcome);
}

function drawControls() {
  const question = currentQuestion();
  screens.showChosen(question, ticked ?? question.chosen);
  element("back").disabled = stepNumber() === 0;
  element("next").hidden = !question.several && !question.chosen && !currentItem().skipped;
  element("next").disabled = !(ticked?.length || (!ticked && (question.chosen || currentItem().skipped)));
}

function drawStatus(isAsking) {
  const passed = work.passedEarlier + work.items.filter(isPassed).length;
  const total = Math.max(work.total, work.passedEarlier + work.items.length);
  Object.assign(element("progress"), { hidden: !work.started || !!work.error || !total, max: total || 1, value: passed });
  const item = currentItem();
  const part = isAsking && item.questions.length > 1 ? ` · question ${place.question + 1} of ${item.questions.length}` : "";
  screens.setText("place", isAsking ? `Item ${work.passedEarlier + work.items.indexOf(item) + 1} of ${total}${part}` : "");

  const isStuck = work.wasRefused || (hasUnsaved() && (work.isOffline || !!work.error));
  const stuck = work.wasRefused || work.error ? "Your last answer was not saved" : "Not saved yet: no connection. Retrying…";
  screens.setText("saving", isStuck ? stuck : hasUnsaved() ? "Saving…" : hasActed && !work.error ? "✓ Saved" : "");
  element("saving").className = isStuck ? "unsaved" : "";
  element("footer").hidden = !work.started || !!work.error;
}

function goTo(step) {
  saveComment();
  place = step ?? null;
  draw();
}

function act(event) {
  hasActed = true;
  record({ item: place.item, ...event });
}

function answer(chosen) {
  act({ kind: "answer", question: place.question, chosen, seconds: Math.min((performance.now() - shownAt) / 1000, 1e6) });
  goTo(steps()[stepNumber() + 1]);
}

/** `option` is null for “None of these”. */
function choose(option) {
  if (!isSeen()) return;
  const question = currentQuestion();
  if (!question.several || option === null) return answer(option === null ? [] : [option]);
  const before = ticked ?? question.chosen ?? [];
  ticked = before.includes(option) ? before.filter((each) => each !== option) : [...before, option];
  screens.showChosen(question, ticked.length ? ticked : null);
  element("next").disabled = !ticked.length;
}

function next() {
  if (!isSeen() || element("next").hidden || element("next").disabled) return;
  if (ticked) answer(ticked);
  else goTo(steps()[stepNumber() + 1]);
}

function back() {
  if (stepNumber() > 0) goTo(steps()[stepNumber() - 1]);
}

function skip() {
  if (!isSeen()) return;
  const following = work.items[work.items.indexOf(currentItem()) + 1];
  if (!isPassed(currentItem())) act({ kind: "skip" });
  goTo(following && { item: following.id, question: 0 });
}

function openComment() {
  screens.showCommentBox(true);
  element("comment").focus();
}

function saveComment() {
  clearTimeout(commentTimer);
  const comment = element("comment").value.toWellFormed?.() ?? element("comment").value;
  if (element("asking").hidden || !currentItem() || comment === currentItem().comment) return;
  act({ kind: "comment", comment });
  drawStatus(true);
}

function onKey(event) {
  if (event.target === element("comment")) {
    if (event.key === "Escape") element("prompt").focus();
    return;
  }
  const isPress = event.key === "Enter" || event.key === " ";
  if (event.repeat && isPress) event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || element("leaving").open) return;
  if (isPress && event.target.matches("button, input")) return;
  if (!element("welcome").hidden && event.key === "Enter") element("starting").requestSubmit();
  if (element("asking").hidden) return;

  const question = currentQuestion();
  const key = /^Digit\d$/.test(event.code) ? event.code.at(-1) : event.key.toLowerCase();
  const option = question.options.findIndex((_, i) => screens.keyOf(i) === key);
  const none = question.several && (() => choose(null));
  const actions = { arrowleft: back, arrowright: next, enter: next, s: skip, c: openComment, n: none };
  const action = option >= 0 ? () => choose(option) : actions[key];
  if (action) {
    event.preventDefault();
    action();
  }
}

const clicks = {
  back,
  next,
  skip,
  remark: openComment,
  review: () => goTo(steps().at(-1)),
  leave: () => element("leaving").showModal(),
  reread: () => {
    saveComment();
    isReading = true;
    draw();
  },
};
for (const [id, action] of Object.entries(clicks)) element(id).addEventListener("click", action);

// The second click of a double click lands on the next question, however slow it is.
element("asking").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
element("starting").addEventListener("submit", (event) => {
  event.preventDefault();
  isReading = false;
  if (!work.started) send({ start: true, everything: true });
  draw();
});
element("comment").addEventListener("blur", saveComment);
element("comment").addEventListener("input", () => {
  clearTimeout(commentTimer);
  commentTimer = setTimeout(saveComment, COMMENT_PAUSE_MS);
});
element("leaving").addEventListener("close", ({ target }) => {
  if (target.returnValue === "withdraw") withdraw().catch(() => alert("No connection, so nothing was deleted. Please try again."));
  target.returnValue = "";
});
addEventListener("keydown", onKey);
addEventListener("pagehide", saveComment);

work.onChange = draw;
draw();
send();
