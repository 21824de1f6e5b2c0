// The little that both pages need from the browser.

export const element = (id) => document.getElementById(id);
export const here = location.pathname.replace(/\/$/, "");

export const randomId = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

/** Resolves to the server's reply, with an `error` if it refused. Rejects if there is none. */
export async function post(action, body = {}) {
  const reply = await fetch(`${here}/${action}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(15000),
  });
  if (reply.status >= 500) throw new Error("unavailable");
  return reply.json();
}

/** Run `use` on the local storage. A browser may forbid it, and the page then does without. */
export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
