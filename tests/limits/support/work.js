// Ways to keep a server busy for just as long as a test wants.
import { spawn } from "node:child_process";
import { once } from "node:events";

import { Server } from "../../api/support/server.js";
import { request } from "./wire.js";

export const GAMES = "/v1/cards/games";
export const JOBS = "/v1/dice/jobs";
export const MISS = { guess: ["2C", "3C"] };

export const openGame = (client) => client.open(GAMES, { answer: ["AS", "KS"] });

/** Minutes of sampling. A call may ask for it only under `longCalls`. */
export const ENDLESS = { expression: "(2d8)d6kh3", samples: 2e10 };
export const endlessCall = request("POST", "/v1/dice/estimate", ENDLESS);

/** Tens of seconds of exact work, most of it in a few huge multiplications. */
export const LONG_EXACT = { expression: "800d100kh400", method: "exact", outcomes: false };

/** It holds for few gardens, and only the solver finds one. */
export const HARD_RULE = [
  ...["Small", "Large"].map((size) => `exactly 6 ${size}`),
  ...["White", "Black", "Grey", "Buddha", "Plant", "Stone"].map((word) => `exactly 4 ${word}`),
  "exactly 2 Water",
  ...["White adjacent Black", "Plant adjacent Plant", "Stone adjacent Stone", "Water leftof Grey"].map((pair) => `not ${pair}`),
].join(" and ");

/** The flags that let a call compute for that many seconds. */
export function longCalls(seconds) {
  const lifted = ["samples", "dice", "operations"].flatMap((name) => [`--call-${name}`, 1e15]);
  return [...lifted, "--call-seconds", seconds];
}

/** A server whose compute threads, once given an endless call, stay busy until test `t` ends and kills it. */
export function startDoomedServer(t, flags) {
  const server = new Server({ flags: [...longCalls(3600), ...flags] });
  t.after(() => server.stop("SIGKILL"));
  return server.start();
}

/** Takes the write lock on a server's SQLite store, and gives the function that lets it go. */
export async function holdStore(server) {
  const words = ["-init", "/dev/null", "-bail", "-cmd", ".timeout 30000", server.store];
  const sqlite = spawn("sqlite3", words);
  sqlite.stdin.write("BEGIN IMMEDIATE; SELECT 'held';\n");
  await once(sqlite.stdout, "data");
  return () => sqlite.stdin.end();
}
