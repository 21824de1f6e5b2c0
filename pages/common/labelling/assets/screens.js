// Draw the labelling page. Text is only ever set as text.

import { element } from "./browser.js";

const SCREENS = ["welcome", "asking", "resting"];

export const keyOf = (option) => (option < 9 ? String(option + 1) : option === 9 ? "0" : "");

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function show(screen, heading) {
  for (const name of SCREENS) element(name).hidden = name !== screen;
  element(heading).focus({ preventScroll: true });
  if (scrollY) scrollTo(0, 0);
}

export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export function showWelcome(study, hasStarted) {
  document.title = study.name;
  setText("name", study.name);
  setText("instructions", study.instructions);
  setText("start", hasStarted ? "Carry on" : "Start");
  for (const part of ["warning", "consent"]) {
    element(part).hidden = !study[part];
    element(part).querySelector(".prose").textContent = study[part];
  }
  element("preview").hidden = !study.preview;
  element("agreed").required = !!study.consent;
  Object.assign(element("agreed"), { checked: hasStarted, disabled: hasStarted });
  show("welcome", "name");
}

export function showRest({ headline, detail, code = "", canReview = false, canResume = false }) {
  setText("headline", headline);
  setText("detail", detail);
  setText("code", code);
  element("completion").hidden = !code;
  element("review").hidden = !canReview;
  element("resume").hidden = !canResume;
  show("resting", "headline");
}

export function showQuestion(question, comment, onChoose) {
  setText("prompt", question.prompt + (question.several ? " Choose all that apply." : ""));
  element("sentence").replaceChildren(...question.pieces.map(piece));
  const strays = question.strays.flatMap((stray) => [" ", piece(stray)]);
  element("strays").replaceChildren(...(strays.length ? ["It also scored:", ...strays] : []));
  setText("weights", spokenWeights(question));

  const buttons = question.options.map((label, i) => option(label, keyOf(i), () => onChoose(i)));
  if (question.several) buttons.push(option("None of these", "N", () => onChoose(null)));
  element("options").replaceChildren(...buttons);
  element("comment").value = comment;
  showCommentBox(!!comment);
  show("asking", "prompt");
}

export function showCommentBox(isOpen) {
  element("commenting").hidden = !isOpen;
  element("remark").setAttribute("aria-expanded", isOpen);
}

/** `chosen` is null before an answer, and empty for “None of these”. */
export function showChosen(question, chosen) {
  [...element("options").children].forEach((button, i) => {
    const isNone = i === question.options.length;
    button.setAttribute("aria-pressed", !!chosen && (isNone ? !chosen.length : chosen.includes(i)));
  });
}

function option(label, key, onclick) {
  const hint = key ? [make("kbd", { textContent: key, ariaHidden: "true" }), " "] : [];
  const name = make("bdi", { textContent: label });
  return make("button", { onclick, ariaKeyShortcuts: key || null }, ...hint, name);
}

function piece([text, strength, isLengthened]) {
  const className = isLengthened ? "shaded lengthened" : "shaded";
  const span = make("span", { textContent: text, className });
  span.style.setProperty("--strength", strength);
  return span;
}

/** The shading in words, for a screen reader. */
function spokenWeights({ pieces, strays }) {
  const listed = [...pieces, ...strays]
    .filter(([, strength]) => strength > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 8)
    .map(([text, strength]) => `${text}, ${Math.round(100 * strength)}%`);
  const underlined = pieces.map(([text, , isLengthened]) => (isLengthened ? text : "")).join("");
  const weights = listed.length ? `Most important first: ${listed.join("; ")}.` : "";
  return underlined ? `${weights} Underlined: ${underlined}` : weights;
}
