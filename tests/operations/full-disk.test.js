// A SQLite store on a full disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { it } from "node:test";

import { ME, newPlayer, openCardContest } from "../api/support/company.js";
import { eventually, startServer } from "../api/support/server.js";
import { sql } from "../api/support/store.js";
import { assertKept, GAMES, openGame, startLoad, wrongGuess } from "./support/load.js";

/** A limit on the size of its files makes a server's writes fail as on a full disk. */
function limitFiles(server, bytes) {
  execFileSync("prlimit", [`--pid=${server.process.pid}`, `--fsize=${bytes}:`]);
}

it("answers 503 on a full disk, still shows games, and recovers by itself", async (t) => {
  const server = await startServer(t);
  const game = await openGame(server);
  await game.move("guesses", wrongGuess(0));
  const before = await game.view();

  // The next write fits only in part.
  limitFiles(server, statSync(`${server.store}-wal`).size + 1000);
  await game.refused("guesses", wrongGuess(1), 503, "store_unavailable");
  await server.refused(GAMES, {}, 503, "store_unavailable");
  assert.deepEqual(await game.view(), before);
  await eventually(() => server.events().some(({ event }) => event === "store_failed"));

  limitFiles(server, "unlimited");
  assert.equal((await game.move("guesses", wrongGuess(1))).turn, 2);
  await server.restart();
  assert.equal((await game.view()).turn, 2);
});

it("loses no answered move when the disk fills under load", async (t) => {
  const server = await startServer(t);
  const load = startLoad(t, server);
  await load.advance(20);
  limitFiles(server, statSync(`${server.store}-wal`).size);
  await eventually(() => server.events().some(({ status }) => status === 503));
  limitFiles(server, "unlimited");
  await load.advance(20);
  await load.stop();
  await assertKept(load.answered(), await server.restart());
  assert.equal(await sql(server.store, "PRAGMA integrity_check"), "ok");
});

it("shows a contest whose close cannot be stored, and takes no move in it", async (t) => {
  const server = await startServer(t);
  const key = await newPlayer(server, "Ann");
  const contest = await openCardContest(server, { closes_at: new Date(Date.now() + 2500).toISOString() }, key);
  const entry = await server.open(GAMES, { contest: contest.id }, key);
  limitFiles(server, 1000);
  await eventually(() => server.events().some(({ event }) => event === "store_failed"));
  for (const path of [contest.path, `${contest.path}/standings`, entry.path, ME, `${ME}/sessions`, `${ME}/contests`]) {
    await server.get(path, key);
  }
  await entry.refused("guesses", { guess: "AS" }, 503, "store_unavailable");
  limitFiles(server, "unlimited");
  assert.equal((await entry.view()).status, "resigned");
});
