// The open link: trade a crowd worker's id for a personal link, which this browser remembers.

import { element, here, post, randomId, stored } from "./browser.js";

const ID_PARAMETERS = ["PROLIFIC_PID", "workerId", "id"];
const OFFLINE = "The study can’t be reached just now. Try again in a moment.";

// It shows that a second request comes from this browser, if the reply to the first was lost.
const claim = stored((storage) => storage.getItem(`${here}#claim`)) ?? randomId();
stored((storage) => storage.setItem(`${here}#claim`, claim));

const query = new URLSearchParams(location.search);
element("worker").value = ID_PARAMETERS.map((name) => query.get(name)).find(Boolean) ?? "";

element("joining").addEventListener("submit", async (event) => {
  event.preventDefault();
  const id = element("worker").value.trim();
  const slot = `${here} ${id.toLowerCase()}`;
  const known = stored((storage) => storage.getItem(slot));
  const reply = known ? { token: known } : await post("join", { id, claim }).catch(() => ({}));
  if (reply.token) {
    stored((storage) => storage.setItem(slot, reply.token));
    location.replace(`/join/${reply.token}`);
  } else {
    const problem = reply.isMalformed ? "Type your id, on one line." : (reply.error ?? OFFLINE);
    Object.assign(element("problem"), { textContent: problem, hidden: false });
  }
});
