// The requests that are measured, and wrk to send them.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { scratchFolder } from "../../api/support/binary.js";
import { moveRequest, pipeline, request } from "../../limits/support/wire.js";
import { GAMES, MISS } from "../../limits/support/work.js";

const SECONDS = 1;
const ROUNDS = 3;
const MOVES_PER_GAME = 20;
const GAMES_PER_PLAYER = 20;
const SENDERS = 64;

const script = join(scratchFolder(), "requests");

export const JUDGE = request("POST", "/v1/garden/judge", {
  rule: "atleast 2 Water and White leftof Black",
  garden: [
    ["large white buddha", "empty", "small black rock", "empty"],
    ["empty", "water", "water", "empty"],
    ["empty", "empty", "empty", "large gray plant"],
    ["small white plant", "empty", "empty", "empty"],
  ],
});

const shuffled = (items) => items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

function wrkWords(server, requests, connections, seconds, file) {
  writeFileSync(file, shuffled(requests).join("\0"));
  return ["-t1", `-c${connections}`, `-d${seconds}`, "--timeout=10", "-s", "tests/bench/server/load.lua", server.url, "--", file];
}

/** Sends the requests round and round in a random order. Gives `{ rate, median, p99 }`, a second
 * and in milliseconds. Every reply must be a success. */
export async function wrk(server, requests, connections, seconds = SECONDS) {
  const { stdout } = await promisify(execFile)("wrk", wrkWords(server, requests, connections, seconds, script));
  const totals = JSON.parse(stdout.trim().split("\n").at(-1));
  assert.equal(totals.errors, 0, stdout);
  return totals;
}

/** Repeats a request for up to a minute, and gives the function that stops that. It stands for another
 * machine, so it yields the processor to the server. */
export function startFlood(server, text, connections) {
  const child = spawn("nice", ["-n19", "wrk", ...wrkWords(server, [text], connections, 60, `${script}.flood`)], { stdio: "ignore" });
  return async () => {
    assert.ok(child.kill(), "The flood ended before the measuring did.");
    await once(child, "close");
  };
}

/** Sends each request once, over many connections, and gives the JSON of the replies. */
export async function sendAll(server, requests) {
  const share = (sender) => requests.filter((_, i) => i % SENDERS === sender);
  const replies = await Promise.all(Array.from({ length: SENDERS }, (_, i) => pipeline(server, share(i))));
  for (const { status, text } of replies.flat()) assert.ok(status < 300, text);
  return replies.flat().map(({ json }) => json);
}

/** Creates card games that players own, and gives for each the request that makes a wrong guess in it. */
export async function openGames(server, count) {
  const players = await sendAll(server, Array(Math.ceil(count / GAMES_PER_PLAYER)).fill(request("POST", "/v1/players", {})));
  const creations = players.map(({ key }) => request("POST", GAMES, { answer: ["AS", "KS"] }, { Authorization: `Bearer ${key}` }));
  const games = await sendAll(server, Array.from({ length: count }, (_, i) => creations[i % creations.length]));
  return games.map(({ id, token }) => moveRequest({ path: `${GAMES}/${id}`, token }, "guesses", MISS));
}

/** Moves in new games, enough of them that none ends at up to `mostRate` moves a second. */
export async function measureMoves(server, connections, mostRate) {
  const games = Math.max((mostRate * SECONDS) / MOVES_PER_GAME, 2 * connections);
  return wrk(server, await openGames(server, Math.ceil(games)), connections);
}

/** Measures a few times, and gives the median of each figure. */
export async function medians(measure, count = ROUNDS) {
  const rounds = [];
  while (rounds.length < count) rounds.push(await measure());
  return medianOf(rounds);
}

export function medianOf(rounds) {
  return Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, median(rounds.map((round) => round[name]))]));
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
