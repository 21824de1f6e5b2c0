// The open link: trade a crowd worker's id for a personal link, which this browser remembers.

import { element, here, post, stored } from "./browser.js";

const query = new URLSearchParams(location.search);
element("worker").value = query.get("PROLIFIC_PID") ?? query.get("workerId") ?? query.get("id") ?? "";

element("joining").addEventListener("submit", async (event) => {
  event.preventDefault();
  const id = element("worker").value.trim();
  const slot = `${here} ${id.toLowerCase()}`;
  const known = stored((storage) => storage.getItem(slot));
  event.submitter.disabled = true;
  const offline = { error: "The study can’t be reached just now. Try again in a moment." };
  const { token, error } = known ? { token: known } : await post("join", { id }).catch(() => offline);
  event.submitter.disabled = false;
  if (token) {
    stored((storage) => storage.setItem(slot, token));
    location.replace(`/join/${token}`);
  } else {
    Object.assign(element("problem"), { textContent: error, hidden: false });
  }
});
