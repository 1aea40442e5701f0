// Follows something on the server as it changes. A hidden tab asks nothing, since a browser has
// only six connections to a server for all of its tabs.
import { exchange } from "./api.js";
import { hasCode, PASSING_TROUBLES } from "./problem.js";
import { pause } from "./time.js";

const HOLD_SECONDS = 25;
const HELD = { rest: 200, patience: 1000 * (HOLD_SECONDS + 15) };
const POLLED = { rest: 4000, patience: undefined };

/** Resolves once the tab can be seen. @returns {Promise<void>} */
export async function untilVisible() {
  while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

/**
 * Gives `onReply` the thing as it stands, and again after each change, until `signal` aborts or
 * `onReply` returns false. Throws a Problem if the thing cannot be read.
 * @param {string} path
 * @param {{signal: AbortSignal, token?: string, held?: boolean}} options `held` if the route can wait for a change.
 * @param {(reply: any) => boolean | void} onReply
 */
export async function watch(path, { signal, token, held }, onReply) {
  const { rest, patience } = held ? HELD : POLLED;
  const address = held ? `${path}?wait=${HOLD_SECONDS}` : path;
  let look = new AbortController();
  /** @type {Record<string, string>} */
  const headers = {};
  signal.addEventListener("abort", () => look.abort());
  document.addEventListener("visibilitychange", () => document.hidden && look.abort(), { signal });

  for (await untilVisible(); !signal.aborted; await untilVisible()) {
    look = new AbortController();
    try {
      const { reply, tag } = await exchange(address, { token, headers, patience, signal: look.signal });
      if (tag) headers["If-None-Match"] = tag;
      if (reply && onReply(reply) === false) return;
      await pause(rest, look.signal);
    } catch (failure) {
      if (look.signal.aborted) continue;
      if (!hasCode(failure, ...PASSING_TROUBLES)) throw failure;
      await pause(POLLED.rest);
    }
  }
}
