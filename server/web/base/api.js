// Calls the API. A call that gets no answer, or is told to come back, is sent again unchanged,
// so a caller whose request must not happen twice sends `turn` with it or asks for `once`.
// One with a signal waits out a lost connection for as long as its answer is wanted.
import { pause } from "./time.js";

/** @typedef {{start: number, end: number}} Span In code points, end excluded. */
/** @typedef {{code: string, detail: string, span?: Span, pointer?: string}} ProblemDetails */
/** @typedef {{body?: object, token?: string, signal?: AbortSignal, once?: boolean}} CallOptions */

const RETRY_PAUSES = [300, 1000, 2000, 4000];
const PATIENCE = 15_000;
const PATIENCE_FOR_BODY = 120_000;
const WORTH_RETRYING = [429, 502, 503, 504];
export const UNREACHABLE = {
  code: "unreachable",
  detail: "The server cannot be reached. Nothing is lost: check your connection and try again.",
};

/** A refusal by the server, or the lack of any answer. */
export class Problem extends Error {
  /** @param {ProblemDetails} details */
  constructor({ code, detail, span, pointer }) {
    super(detail);
    this.code = code;
    this.span = span;
    this.pointer = pointer;
  }
}

/** @param {unknown} failure @param {string[]} codes @returns {boolean} */
export function hasCode(failure, ...codes) {
  return failure instanceof Problem && codes.includes(failure.code);
}

/** Dispatches "change" when a call starts or stops retrying, and when any call is answered. */
export const connection = Object.assign(new EventTarget(), { retrying: 0, offline: !navigator.onLine });

/** @param {{retrying?: number, offline?: boolean}} change */
function report(change) {
  Object.assign(connection, change).dispatchEvent(new Event("change"));
}

addEventListener("online", () => report({ offline: false }));
addEventListener("offline", () => report({ offline: true }));

/** Relative to the page, so that a proxy may serve both under a prefix. @param {string} path From "/v1". */
export const apiUrl = (path) => new URL(`.${path}`, location.href).href;

/**
 * One try. Whatever keeps a whole JSON reply from arriving counts as a gateway's timeout.
 * @param {string} path @param {CallOptions} options
 */
async function send(path, { body, token, signal }) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let timer = setTimeout(abort, PATIENCE);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(apiUrl(path), {
      method: body ? "POST" : "GET",
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: controller.signal,
    });
    // A server on this device answers even when the browser says that it is offline.
    report({ offline: false });
    clearTimeout(timer);
    timer = setTimeout(abort, PATIENCE_FOR_BODY);
    const retryAfter = 1000 * Number(response.headers.get("Retry-After")) || 0;
    return { status: response.status, reply: await response.json(), retryAfter };
  } catch {
    return { status: 504, reply: UNREACHABLE, retryAfter: 0 };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * POSTs `body`, or GETs without one. Throws a Problem, or the signal's reason.
 * @param {string} path @param {CallOptions} [options]
 * @returns {Promise<any>}
 */
export async function call(path, options = {}) {
  const { signal, once } = options;
  let retries = 0;
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { status, reply, retryAfter } = await send(path, options);
      signal?.throwIfAborted();
      if (status < 300) return reply;
      const problem = new Problem(reply?.detail ? reply : UNREACHABLE);
      const wait = RETRY_PAUSES[retries] ?? (signal && hasCode(problem, UNREACHABLE.code) && RETRY_PAUSES.at(-1));
      if (once || !wait || !WORTH_RETRYING.includes(status) || retryAfter > PATIENCE) throw problem;
      if (retries++ === 0) report({ retrying: connection.retrying + 1 });
      await pause(Math.max(wait, retryAfter), signal);
    }
  } finally {
    if (retries) report({ retrying: connection.retrying - 1 });
  }
}
