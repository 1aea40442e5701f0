// Waiting.

/**
 * Resolves after a time, or rejects as soon as `signal` aborts.
 * @param {number} milliseconds @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort, { once: true });
    setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
  });
}

/** How long typing must rest before the server is asked about it. */
export const TYPING_REST = 250;

/** Work of which only the newest counts: starting again aborts what went before. */
export class Latest {
  #controller = new AbortController();

  /** @param {AbortSignal} leaving Aborts the work for good. */
  constructor(leaving) {
    leaving.addEventListener("abort", () => this.#controller.abort());
  }

  /** Aborts the work under way, and gives the signal for the next. */
  restart() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
