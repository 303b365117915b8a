import { text } from "./text.js";

const BUSY_TRIES = 12;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A failed request. Its status is 0 if the server did not answer. */
export class RequestError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  get isRefusal() {
    return this.status >= 400 && this.status < 500;
  }
}

async function request(url, options, triesLeft = BUSY_TRIES) {
  const response = await fetch(url, options).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok) return body;
  if (body?.code === "busy" && triesLeft) {
    await pause(500 + 1500 * Math.random()); // A whole class may have asked the solver at once.
    return request(url, options, triesLeft - 1);
  }
  throw new RequestError(response?.status ?? 0, body?.message ?? text.unreachable);
}

function post(url, body = {}) {
  // Read each time: signing in replaces the token.
  const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
  return request(url, { method: "POST", headers, body: JSON.stringify(body) });
}

const get = (path) => request(`/api/v1${path}`);

/** Get something that the solver may still be working on. `onSlow` is called after half a minute. */
async function whenReady(path, onSlow = () => {}) {
  for (let asked = 1; ; asked++) {
    const answer = await get(path);
    if (!answer.pending) return answer;
    if (asked === 40) onSlow();
    await pause(asked < 40 ? 750 : 5000);
  }
}

export const api = {
  get,
  whenReady,
  post: (path, body) => post(`/api/v1${path}`, body),
  becomeGuest: () => post("/account/guest/"),
};

/** Repeat a request that is safe to repeat, until the server answers or refuses it. */
export async function persist(call, onFailure) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof RequestError) || error.isRefusal) throw error;
      onFailure(error);
      await pause(1500);
    }
  }
}
