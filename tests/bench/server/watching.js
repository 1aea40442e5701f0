// What watchers cost while nothing happens, how soon they hear of a move, and how much they download.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { GAMES, randomGarden } from "../../api/support/garden.js";
import { Random } from "../../api/support/random.js";
import { metrics, untilGauge } from "../../limits/support/gauges.js";
import { Wire, moveRequest, request } from "../../limits/support/wire.js";
import { MISS, openGame } from "../../limits/support/work.js";
import { median } from "./load.js";
import { withPostgres } from "./postgres.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const WATCHERS = 4000;
const WAIT_SECONDS = 30;
const HOUR_OF_MOVES = 60;

const watch = (game, tag, seconds = WAIT_SECONDS) =>
  request("GET", `${game.path}?wait=${seconds}`, "", { "If-None-Match": tag, "Accept-Encoding": "gzip" });

const tagOf = async (server, game) => (await server.send("GET", game.path)).headers.etag;

/** With an older libmicrohttpd a 304 ends its connection. */
async function renewed(server, wire, reply) {
  if (reply.headers.connection !== "close") return wire;
  wire.close();
  return Wire.open(server);
}

/** The share of a core, over one whole wait, so that each watcher is answered once and asks again. */
async function idleCost(server) {
  const wires = [];
  let watching = true;
  const keepWatching = async (at, text) => {
    while (watching) {
      const reply = await wires[at].ask(text);
      assert.equal(reply?.status ?? 304, 304);
      if (watching) wires[at] = await renewed(server, wires[at], reply);
    }
  };
  while (wires.length < WATCHERS) {
    const game = await openGame(server);
    const wire = await Wire.open(server);
    wires.push(wire);
    keepWatching(wires.length - 1, watch(game, (await wire.ask(watch(game, '""'))).headers.etag));
  }
  await untilGauge(server, "held_requests", WATCHERS);
  const before = (await metrics(server)).cpu_seconds_total;
  await sleep(WAIT_SECONDS * 1000);
  const used = (await metrics(server)).cpu_seconds_total - before;
  watching = false;
  wires.forEach((wire) => wire.close());
  return used / WAIT_SECONDS;
}

/** The median times from sending a move until its own reply, and until a watcher's. */
async function delays(moving, watched, games) {
  const [mover, watcher] = [await Wire.open(moving), await Wire.open(watched)];
  const times = [];
  for (let count = 0; count < games; count++) {
    const game = await openGame(moving);
    await watcher.send(watch(game, await tagOf(watched, game)));
    await sleep(5 + (count % 7) * 3);
    const began = performance.now();
    const timed = async (reply) => (assert.equal((await reply).status, 200), performance.now() - began);
    times.push(await Promise.all([timed(mover.ask(moveRequest(game, "guesses", MISS))), timed(watcher.reply())]));
  }
  const [move, heard] = [0, 1].map((column) => median(times.map((row) => row[column])));
  return [move.toFixed(2), heard.toFixed(2), (heard / move).toFixed(1)];
}

/** Bytes both ways. With a move each minute, every other wait ends in a 304; those are cut short here. */
async function hourOfWatching(server) {
  const random = new Random("watching");
  const game = await server.open(GAMES, { level: 3 });
  let wire = await Wire.open(server);
  const sockets = new Set([wire.socket]);
  let tag = (await wire.ask(watch(game, '""'))).headers.etag;
  for (let turn = 0; turn < HOUR_OF_MOVES; turn++) {
    const unchanged = await wire.ask(watch(game, tag, 0.01));
    assert.equal(unchanged.status, 304);
    wire = await renewed(server, wire, unchanged);
    sockets.add(wire.socket);
    const build = () => ({ body: { garden: randomGarden(random), prediction: "white" }, token: game.token });
    while ((await server.send("POST", `${game.path}/gardens`, build())).status !== 200);
    tag = (await wire.ask(watch(game, tag))).headers.etag;
  }
  return [...sockets].reduce((sum, socket) => sum + socket.bytesRead + socket.bytesWritten, 0);
}

export async function watching() {
  const server = await startParlor();
  printHeading("The watcher is on", "A move, ms", "The watcher hears, ms", "Ratio");
  printRow("The same node, with SQLite", ...(await delays(server, server, 300)));
  await withPostgres(async (store, keep) => {
    const [first, second] = [await keep(startParlor({ store })), await keep(startParlor({ store }))];
    printRow("The same node, with PostgreSQL", ...(await delays(first, first, 300)));
    printRow("Another node, with PostgreSQL", ...(await delays(first, second, 300)));
  });
  printHeading(`An hour's watching of a ${HOUR_OF_MOVES}-move garden game, kB`, `${whole(WATCHERS)} idle watchers, % of a core`);
  printRow(whole((await hourOfWatching(server)) / 1000), (100 * (await idleCost(server))).toFixed(2));
  await server.stop();
}
