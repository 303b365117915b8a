// The client for the HTTP API.

import { text } from "./text.js";

const MAX_BUSY_RETRIES = 12;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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

async function request(url, options, retriesLeft = MAX_BUSY_RETRIES) {
  const response = await fetch(url, options).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok) return body;
  if (body?.code === "busy" && retriesLeft) {
    // The random delay spreads out many players who asked the solver at once.
    await sleep(500 + 1500 * Math.random());
    return request(url, options, retriesLeft - 1);
  }
  throw new RequestError(response?.status ?? 0, body?.message ?? text.unreachable);
}

function post(url, body = {}) {
  // Read the cookie for every request, because signing in replaces the token.
  const csrf = document.cookie.match(/(?:^|; )samedeal_csrf=([^;]*)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
  return request(url, { method: "POST", headers, body: JSON.stringify(body) });
}

const get = (path) => request(`/api/v1${path}`);

/** Poll for a result that the solver is working on. `onSlow` is called after half a minute. */
async function whenReady(path, onSlow = () => {}) {
  for (let polls = 1; ; polls++) {
    const answer = await get(path);
    if (!answer.pending) return answer;
    if (polls === 40) onSlow();
    await sleep(polls < 40 ? 750 : 5000);
  }
}

export const api = {
  get,
  whenReady,
  isMissing: (path) => get(path).then(() => false, (error) => error.status === 404),
  post: (path, body) => post(`/api/v1${path}`, body),
  becomeGuest: () => post("/account/guest/"),
};

/** Retry an idempotent request until the server answers it or refuses it with a 4xx status. */
export async function retryUntilAnswered(call, onFailure) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof RequestError) || error.isRefusal) throw error;
      onFailure(error);
      await sleep(1500);
    }
  }
}
