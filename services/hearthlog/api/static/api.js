// Calls the HTTP API. The key is kept for this tab, and goes when it closes.

const KEY = "hearthlog-key";
const PATIENCE_MS = 20_000;

export const hasKey = () => sessionStorage.getItem(KEY) !== null;
export const keepKey = (key) => sessionStorage.setItem(KEY, key.trim());
export const forgetKey = () => sessionStorage.removeItem(KEY);

/** A call that failed. `status` is 0 if no answer came. */
export class Failure extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function call(method, path, { query = {}, body } = {}) {
  // A header cannot carry other characters, and no key has them.
  const key = (sessionStorage.getItem(KEY) ?? "").replace(/[^ -~]/g, "?");
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  let response, answer;
  try {
    response = await fetch(`v1/${path}?${given}`, {
      method,
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Failure(0, "The server cannot be reached.");
  }
  if (!response.ok) throw new Failure(response.status, `The server answered: ${answer.detail ?? response.status}.`);
  return answer;
}

/** Every page of a list. */
export async function all(path, field, query) {
  const found = [];
  let cursor = null;
  do {
    const page = await call("GET", path, { query: { ...query, cursor } });
    found.push(...page[field]);
    cursor = page.next;
  } while (cursor);
  return found;
}
