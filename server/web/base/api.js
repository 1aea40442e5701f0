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

/** The server tells a programmer what to send. These say the same to someone who has only the page. @type {Record<string, string>} */
const PLAIN_WORDS = {
  already_entered: "You have entered this contest already.",
  already_owned: "That game is another player's.",
  conflict: "Something else changed this at the same moment. Try again.",
  embargoed: "This game is in a contest that is still open. It can be seen once that has closed, or by those who have finished their own game in it.",
  idempotency_key_reused: "That did not go through. Try again.",
  internal_error: "Something went wrong on the server. If it happens again, tell whoever runs it.",
  name_needed: "A board shows its players by name. Give yours under Mine.",
  not_found: "This is not on the server. It may have been deleted, or have expired, or its link may have been cut short.",
  rate_limited: "The server has had too many requests from here. Wait a moment, and try again.",
  registration_closed: "On this server, only the operator can do that.",
  session_active: "This is shown once the game is over.",
  session_over: "This game is over.",
  stale_turn: "This game has moved on, perhaps in another window.",
  store_unavailable: "The server cannot reach its saved games just now. Nothing is lost: try again in a moment.",
  unauthorized: "This browser is not signed in as the one who may do that.",
};
const STORE_IS_FULL = "The server has no room for anything new just now. Games in play go on.";

/** @param {import("./problem.js").ProblemDetails} refusal */
function inPlainWords(refusal) {
  const { code, detail } = refusal;
  return { ...refusal, detail: PLAIN_WORDS[code] ?? (code === "busy" && detail.startsWith("The store") ? STORE_IS_FULL : detail) };
}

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
      const problem = new Problem(reply?.detail ? inPlainWords(reply) : UNREACHABLE);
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
