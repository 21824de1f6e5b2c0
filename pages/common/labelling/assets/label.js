// The labelling page: which question is in view, and what keys and clicks do.

import { element } from "./browser.js";
import * as screens from "./screens.js";
import { AWAY, drawStatus, ending, obstacle } from "./status.js";
import { catchUp, hasUnsaved, isPassed, isStale, record, send, withdraw, work } from "./work.js";

// Nobody reads a question this fast, so an earlier press is a held or doubled one.
const UNSEEN_MS = 300;
const COMMENT_PAUSE_MS = 600;
const STALE_CHECK_MS = 2000;

let place = null; // The item's id and the question's number, or null between items.
let isReading = false; // The instructions are open again.
let drawn = "";
let shownAt = 0;
let wasOpen = false; // The question in view had no answer when it appeared.
let ticked = null;
let draft = null; // A comment that is still being typed.
let commentTimer;

const currentItem = () => work.items.find(({ id }) => id === place?.item);
const currentQuestion = () => currentItem()?.questions[place.question];
const isSeen = () => !element("asking").hidden && performance.now() - shownAt >= UNSEEN_MS;
const isAway = () => isStale() && !hasUnsaved();

function steps() {
  const of = (item) => item.questions.map((_, question) => ({ item: item.id, question }));
  return work.items.flatMap(of);
}

/** The question that many before or after the one in view. */
function step(distance) {
  const all = steps();
  const isHere = ({ item, question }) => item === place.item && question === place.question;
  return all[all.findIndex(isHere) + distance];
}

function firstOpen() {
  const item = work.items.find((each) => !isPassed(each));
  if (!item) return null;
  return { item: item.id, question: item.questions.findIndex(({ chosen }) => !chosen) };
}

function draw() {
  const wasAnsweredElsewhere = wasOpen && currentQuestion()?.chosen;
  if (!currentItem() || wasAnsweredElsewhere) place = firstOpen();
  const isWelcome = !work.started || isReading;
  const resting = obstacle() ?? (isWelcome ? null : !place ? ending() : isAway() ? AWAY : null);
  const isAsking = !resting && !isWelcome;
  const screen = JSON.stringify(resting ?? (isWelcome ? "welcome" : place));
  if (screen !== drawn) {
    [drawn, shownAt, ticked] = [screen, performance.now(), null];
    saveComment();
    if (resting) screens.showRest(resting);
    else if (isWelcome) screens.showWelcome(work.study, work.started);
    else screens.showQuestion(currentQuestion(), currentItem().comment, choose);
  }
  wasOpen = !!place && !currentQuestion().chosen;
  if (isAsking) drawControls();
  drawStatus(isAsking ? currentItem() : null, place?.question);
}

function drawControls() {
  const question = currentQuestion();
  const canPass = !!question.chosen || currentItem().skipped;
  screens.showChosen(question, ticked?.length === 0 ? null : (ticked ?? question.chosen));
  element("back").disabled = !step(-1);
  element("next").hidden = !question.several && !canPass;
  element("next").disabled = ticked ? !ticked.length : !canPass;
}

function goTo(wanted) {
  saveComment();
  [place, wasOpen] = [wanted ?? null, false];
  draw();
}

function answer(chosen) {
  const seconds = Math.min((performance.now() - shownAt) / 1000, 1e6);
  record({ kind: "answer", ...place, chosen, seconds });
  goTo(step(1));
}

/** `option` is null for “None of these”. */
function choose(option) {
  if (isAway()) return draw();
  if (!isSeen()) return;
  const question = currentQuestion();
  if (!question.several || option === null) return answer(option === null ? [] : [option]);
  const before = ticked ?? question.chosen ?? [];
  const others = before.filter((each) => each !== option);
  ticked = others.length < before.length ? others : [...before, option];
  drawControls();
}

function next() {
  if (!isSeen() || element("next").hidden || element("next").disabled) return;
  if (ticked) answer(ticked);
  else goTo(step(1));
}

function back() {
  if (step(-1)) goTo(step(-1));
}

function skip() {
  if (!isSeen()) return;
  const following = work.items[work.items.indexOf(currentItem()) + 1];
  if (!isPassed(currentItem())) record({ kind: "skip", item: place.item });
  goTo(following && { item: following.id, question: 0 });
}

function openComment() {
  screens.showCommentBox(true);
  element("comment").focus();
}

function onTyping({ target: { value } }) {
  draft = { kind: "comment", item: place.item, comment: value.toWellFormed?.() ?? value };
  clearTimeout(commentTimer);
  commentTimer = setTimeout(() => goTo(place), COMMENT_PAUSE_MS);
}

function saveComment() {
  const event = draft;
  draft = null;
  if (event) record(event);
}

/** Digits, and letters on a keyboard that is not Latin, go by where the key is. */
function keyName({ key, code }) {
  const isByPlace = /^Digit\d$/.test(code) || (/^Key/.test(code) && !/^[a-z]+$/i.test(key));
  return (isByPlace ? code.at(-1) : key).toLowerCase();
}

function onKey(event) {
  if (event.target === element("comment")) {
    if (event.key === "Escape") element("prompt").focus();
    return;
  }
  const isPress = event.key === "Enter" || event.key === " ";
  if (event.repeat && isPress) event.preventDefault();
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  if (event.repeat || isModified || element("leaving").open) return;
  if (isPress && event.target.matches("button, input")) return;
  if (!element("welcome").hidden && event.key === "Enter") element("starting").requestSubmit();
  if (isAway() && event.key === "Enter") catchUp();
  if (element("asking").hidden) return;

  const question = currentQuestion();
  const key = keyName(event);
  const option = question.options.findIndex((_, i) => screens.keyOf(i) === key);
  const none = question.several && (() => choose(null));
  const moves = { arrowleft: back, arrowright: next, enter: next };
  const actions = { ...moves, s: skip, c: openComment, n: none };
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
  resume: catchUp,
  review: () => goTo(steps().at(-1)),
  leave: () => element("leaving").showModal(),
  reread: () => {
    isReading = true;
    draw();
  },
};
for (const [id, action] of Object.entries(clicks)) element(id).addEventListener("click", action);

// The second click of a double click lands on the next question, however slow it is.
const dropDouble = (event) => event.detail > 1 && event.stopPropagation();
element("asking").addEventListener("click", dropDouble, true);
// After a click on an option, Enter means Next, and not that option again.
element("options").addEventListener("click", ({ detail }) => {
  if (detail) element("prompt").focus({ preventScroll: true });
});
element("starting").addEventListener("submit", (event) => {
  event.preventDefault();
  isReading = false;
  if (!work.started) send({ start: true, everything: true });
  draw();
});
element("comment").addEventListener("blur", saveComment);
element("comment").addEventListener("input", onTyping);
element("leaving").addEventListener("close", ({ target }) => {
  const warn = () => alert("Your withdrawal could not be confirmed. Please try again.");
  if (target.returnValue === "withdraw") withdraw().catch(warn);
  target.returnValue = "";
});
addEventListener("keydown", onKey);
addEventListener("pagehide", saveComment);

work.onChange = draw;
setInterval(() => isAway() && draw(), STALE_CHECK_MS);
catchUp();
draw();
