// What an ordinary client sees while a greedy one floods the server, in each of several ways.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { Wire, asClient, request } from "../../limits/support/wire.js";
import { ENDLESS, HARD_RULE, JOBS, LONG_EXACT } from "../../limits/support/work.js";
import { medians, openGames, startFlood, wrk } from "./load.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const PLAYERS = 8;
const GAMES = 4000;
const CONNECTIONS = 2000;
const FLAGS = ["--trusted-proxy", "127.0.0.1", "--connections", CONNECTIONS, "--store-bytes", "256MiB"];
const headers = { "X-Forwarded-For": "192.0.2.1" };

const hammer = (server, connections, path, body) =>
  startFlood(server, request(body ? "POST" : "GET", path, body, headers), connections);

const submit = (server, body) => server.send("POST", JOBS, { body, headers });

async function largeJob(server) {
  const path = (await submit(server, { expression: "d100000" })).headers.location;
  await server.get(`${path}?wait=30`);
  return path;
}

const tenJobs = (body) => async (server) => {
  for (let count = 0; count < 10; count++) assert.equal((await submit(server, body)).status, 201);
};

async function holdConnections(server, count, text) {
  const wires = await Wire.openMany(asClient(server, 1), count, () => text);
  wires.forEach((wire) => wire.socket.pause());
  return () => wires.forEach((wire) => wire.close());
}

/** Each begins a flood, and may give a function that ends it. */
const FLOODS = {
  "Garden games with a hard rule, 200 at a time": (server) => hammer(server, 200, "/v1/garden/games", { rule: HARD_RULE }),
  "Rolls of `10000d6`, 600 at a time": (server) => hammer(server, 600, "/v1/dice/roll", { expression: "10000d6" }),
  "Reads of a `d100000` job, 30 at a time": async (server) => hammer(server, 30, await largeJob(server)),
  "Long estimates, 400 at a time": (server) => hammer(server, 400, "/v1/dice/estimate", { expression: "50d6kh25", samples: 1e7 }),
  "Ten long sampling jobs": tenJobs(ENDLESS),
  "Ten long exact jobs": tenJobs(LONG_EXACT),
  "Every connection, left idle": (server) => holdConnections(server, 2 * CONNECTIONS, ""),
  "Large replies that are never read": async (server) => holdConnections(server, 30, request("GET", await largeJob(server))),
  "Open matches until the store refuses": async (server) => {
    while ((await server.send("POST", "/v1/cards/matches", { body: { games: 1000 }, headers })).status === 201);
  },
};

async function millisecondsFor(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** It is a newcomer's, since the client whose moves are timed has opened thousands of games. */
async function jobStarts(server) {
  const created = await server.send("POST", JOBS, { body: { expression: "4d6kh3" }, headers: { "X-Forwarded-For": "192.0.2.2" } });
  assert.equal(created.status, 201, created.text);
  while ((await server.get(created.headers.location)).status === "queued") await sleep(10);
}

/** Any refusal of the ordinary client fails the run. */
async function measure(flood) {
  const server = await startParlor({ flags: FLAGS });
  const moves = () => medians(async () => wrk(server, await openGames(server, GAMES), PLAYERS));
  const quiet = await moves();
  const end = await flood(server);
  await sleep(500);
  const flooded = await moves();
  const ready = await millisecondsFor(() => server.get("/readyz"));
  const estimate = await millisecondsFor(() => server.post("/v1/dice/estimate", { expression: "4d6kh3", samples: 1e5 }));
  const job = await millisecondsFor(() => jobStarts(server));
  await end?.();
  const stop = await millisecondsFor(() => server.stop());
  return [quiet.p99.toFixed(1), flooded.p99.toFixed(1), (flooded.p99 / quiet.p99).toFixed(1), ...[ready, estimate, job, stop].map(whole)];
}

export async function crowd() {
  printHeading("The flood", "A move's 99th percentile when quiet, ms", "In the flood, ms", "Ratio", "`/readyz`, ms",
    "A small estimate, ms", "A job's start, ms", "SIGTERM, ms");
  for (const [title, flood] of Object.entries(FLOODS)) printRow(title, ...(await measure(flood)));
}
