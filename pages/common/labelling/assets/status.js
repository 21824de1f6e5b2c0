// What the page says about the work: why no question is in view, the progress, and the saving.

import { element } from "./browser.js";
import { setText } from "./screens.js";
import { hasUnsaved, isPassed, work } from "./work.js";

const rest = (headline, detail, more) => ({ headline, detail, ...more });
let hasSent = false;

export const AWAY = rest("Welcome back", "Your answers are saved.", { canResume: true });

/** Why nobody can label just now, if that is so. */
export function obstacle() {
  if (work.error) return rest("This link is closed", work.error);
  if (!work.study) {
    const offline = "The study can’t be reached just now. This page keeps trying.";
    return rest("Connecting…", work.isOffline ? offline : "");
  }
  if (work.status === "paused") {
    return rest("The study is paused", "Your saved answers are safe. Come back here later.");
  }
  if (work.status === "closed") {
    return rest("The study is closed", "Thank you for your interest.", { code: work.code });
  }
  return null;
}

/** What to say when no item is left. */
export function ending() {
  if (hasUnsaved()) {
    const advice = "If you have to leave, open this link again on this device.";
    return rest("One moment…", `Your answers are being saved. ${advice}`);
  }
  if (!work.items.length && !work.passedEarlier) {
    const why = "Every item is with other annotators. Some may come free later.";
    return rest("Nothing to label just now", why);
  }
  const more = { code: work.code, canReview: work.items.length > 0 };
  return rest("Thank you!", "You have finished, and your answers are saved.", more);
}

/** `item` is the one in view, if any, and `question` is its question's number. */
export function drawStatus(item, question) {
  const isAtWork = work.started && !work.error;
  const value = work.passedEarlier + work.items.filter(isPassed).length;
  const total = Math.max(work.total, work.passedEarlier + work.items.length);
  Object.assign(element("progress"), { hidden: !isAtWork || !total, max: total || 1, value });
  const count = item?.questions.length;
  const part = count > 1 ? ` · question ${question + 1} of ${count}` : "";
  const number = work.passedEarlier + work.items.indexOf(item) + 1;
  setText("place", item ? `Item ${number} of ${total}${part}` : "");

  hasSent ||= hasUnsaved();
  const problem = trouble();
  const saved = hasSent && !work.error ? "✓ Saved" : "";
  setText("saving", problem || (hasUnsaved() ? "Saving…" : saved));
  element("saving").className = problem ? "unsaved" : "";
  element("footer").hidden = !isAtWork;
}

function trouble() {
  if (hasUnsaved() && work.error) return "Your last answer was not saved";
  if (hasUnsaved() && work.isOffline) return "Not saved yet: no connection. Retrying…";
  return work.refusal || (work.isOffline ? "No connection. Retrying…" : "");
}
