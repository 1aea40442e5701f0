// Calls the API. A call that gets no answer, or is told to come back, is sent again unchanged,
// so a caller whose request must not happen twice sends `turn` with it or asks for `once`.
import { pause } from "./time.js";

/** @typedef {{start: number, end: number}} Span In code points, end excluded. */
/** @typedef {{code: string, detail: string, span?: Span, expected?: number}} ProblemDetails */
/** @typedef {{body?: object, token?: string, signal?: AbortSignal, once?: boolean}} CallOptions */

const RETRY_PAUSES = [300, 1000, 2000, 4000];
const PATIENCE = 15_000;
const WORTH_RETRYING = [429, 502, 503, 504];
export const UNREACHABLE = {
  code: "unreachable",
  detail: "The server cannot be reached. Nothing is lost: check your connection and try again.",
};

/** A refusal by the server, or the lack of any answer. */
export class Problem extends Error {
  /** @param {ProblemDetails} details */
  constructor({ code, detail, span, expected }) {
    super(detail);
    this.code = code;
    this.span = span;
    this.expected = expected;
  }
}

/** @param {unknown} failure @param {string[]} codes @returns {boolean} */
export function hasCode(failure, ...codes) {
  return failure instanceof Problem && codes.includes(failure.code);
}

/** @type {(lost: boolean) => void} */
let reportConnection = () => {};

/** @param {(lost: boolean) => void} listener Told when retrying starts and ends. */
export function watchConnection(listener) {
  reportConnection = listener;
}

/**
 * One try. Whatever keeps a whole JSON reply from arriving counts as a gateway's timeout.
 * @param {string} path @param {CallOptions} options
 */
async function send(path, { body, token, signal }) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, PATIENCE);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: controller.signal,
    });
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
  const pauses = options.once ? [] : [...RETRY_PAUSES];
  try {
    for (;;) {
      options.signal?.throwIfAborted();
      const { status, reply, retryAfter } = await send(path, options);
      options.signal?.throwIfAborted();
      if (status < 300) return reply;
      const wait = WORTH_RETRYING.includes(status) && retryAfter <= PATIENCE && pauses.shift();
      if (!wait) throw new Problem(reply?.detail ? reply : UNREACHABLE);
      reportConnection(true);
      await pause(Math.max(wait, retryAfter), options.signal);
    }
  } finally {
    reportConnection(false);
  }
}
