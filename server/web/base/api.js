// Calls the API. A call that gets no answer, or is told to come back, is sent again unchanged,
// so a move names its `turn` and a creation goes through `create`. A call with a signal waits out
// a lost connection for as long as its answer is wanted.
import { connection, hasCode, Problem, reportConnection, UNREACHABLE } from "./problem.js";
import { recall, remember } from "./storage.js";
import { pause } from "./time.js";

/**
 * @typedef {object} CallOptions
 * @property {object} [body]
 * @property {string} [method] By default POST with a body, and GET without.
 * @property {string} [token]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {number} [patience] How many milliseconds the reply may take to begin.
 */

const RETRY_PAUSES = [300, 1000, 2000, 4000];
const PATIENCE = 15_000;
const PATIENCE_FOR_BODY = 120_000;
const BODILESS = [204, 304];
const WORTH_RETRYING = [429, 502, 503, 504];

/** Relative to the page, so that a proxy may serve both under a prefix. @param {string} path From "/v1". */
export const apiUrl = (path) => new URL(`.${path}`, location.href).href;

/**
 * One try. Whatever keeps a whole JSON reply from arriving counts as a gateway's timeout.
 * @param {string} path @param {CallOptions} options
 */
async function send(path, { body, method = body ? "POST" : "GET", token, headers, signal, patience = PATIENCE }) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let timer = setTimeout(abort, patience);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(apiUrl(path), {
      method,
      headers: {
        ...headers,
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: controller.signal,
    });
    // A server on this device answers even when the browser says that it is offline.
    reportConnection({ offline: false });
    clearTimeout(timer);
    timer = setTimeout(abort, PATIENCE_FOR_BODY);
    const retryAfter = 1000 * Number(response.headers.get("Retry-After")) || 0;
    const reply = BODILESS.includes(response.status) ? undefined : await response.json();
    return { status: response.status, reply, tag: response.headers.get("ETag"), retryAfter };
  } catch {
    return { status: 504, reply: UNREACHABLE, tag: null, retryAfter: 0 };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * Throws a Problem, or the signal's reason.
 * @param {string} path @param {CallOptions} options
 * @returns {Promise<{reply: any, tag: string | null}>} A 204 or a 304 has no reply.
 */
export async function exchange(path, options) {
  const { signal } = options;
  let retries = 0;
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { status, reply, tag, retryAfter } = await send(path, options);
      signal?.throwIfAborted();
      if (status < 400) return { reply, tag };
      const problem = new Problem(reply?.detail ? reply : UNREACHABLE);
      const wait = RETRY_PAUSES[retries] ?? (signal && hasCode(problem, UNREACHABLE.code) && RETRY_PAUSES.at(-1));
      if (!wait || !WORTH_RETRYING.includes(status) || retryAfter > PATIENCE) throw problem;
      if (retries++ === 0) reportConnection({ retrying: connection.retrying + 1 });
      await pause(Math.max(wait, retryAfter), signal);
    }
  } finally {
    if (retries) reportConnection({ retrying: connection.retrying - 1 });
  }
}

/** @param {string} path @param {CallOptions} [options] @returns {Promise<any>} */
export async function call(path, options = {}) {
  return (await exchange(path, options)).reply;
}

/** Resolves once the server and its store answer again, unless `signal` aborts first. @param {AbortSignal} signal */
export async function untilReachable(signal) {
  for (let tries = 0; ; tries++) {
    await pause(RETRY_PAUSES[Math.min(tries + 1, RETRY_PAUSES.length - 1)], signal);
    if ((await send("/readyz", { signal })).status < 500) return;
  }
}

/**
 * Makes a session, a player or a contest, just once. Its key is kept until the server has answered,
 * so that asking again after a lost reply, or after a reload, finds what was made.
 * @param {string} path @param {object} body @param {string} [token]
 * @returns {Promise<any>}
 */
export async function create(path, body, token) {
  const [name, request] = [`creating ${path}`, JSON.stringify(body)];
  const unanswered = recall(name, { request: "", key: "" });
  const key = unanswered.request === request ? unanswered.key : crypto.getRandomValues(new Uint32Array(6)).join("-");
  remember(name, { request, key });
  const made = await call(path, { body, token, headers: { "Idempotency-Key": key } });
  remember(name, null);
  return made;
}
