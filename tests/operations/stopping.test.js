// Starting and stopping, cleanly or not, on either store.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import http from "node:http";
import { dirname } from "node:path";
import { it } from "node:test";

import { verify } from "../api/support/binary.js";
import { Random } from "../api/support/random.js";
import { eventually, startServer } from "../api/support/server.js";
import { newStore, onPostgres, sql } from "../api/support/store.js";
import {
  assertKept,
  ENDLESS_JOB,
  gauge,
  JOBS,
  openGame,
  revive,
  startLoad,
  wrongGuess,
} from "./support/load.js";

const flags = ["--job-threads", 1];

const reaches = (job, status) =>
  eventually(async () => (await job.view()).status === status, `the job is ${status}`);

it("lets several servers start together on an empty store", async (t) => {
  const store = await newStore();
  const servers = await Promise.all([1, 2, 3, 4].map(() => startServer(t, { store })));
  const game = await openGame(servers[0]);
  for (const server of servers) assert.equal((await server.get(game.path)).id, game.id);
});

it("waits for another process that is making the same file", { skip: onPostgres }, async (t) => {
  const store = await newStore();
  const holding = sql(store, `BEGIN IMMEDIATE;\n.shell touch ${store}.held; sleep 0.5\nROLLBACK;`);
  await eventually(() => existsSync(`${store}.held`));
  await openGame(await startServer(t, { store }));
  await holding;
});

it("on SIGTERM finishes the request in hand, ends a wait and exits with 0", async (t) => {
  const server = await startServer(t, { flags });
  const game = await openGame(server);
  const job = await server.open(JOBS, ENDLESS_JOB);
  const waited = server.get(`${job.path}?wait=30`);
  await eventually(() => gauge(server, "held_requests"));
  const headers = { Authorization: `Bearer ${game.token}`, Expect: "100-continue" };
  const move = http.request(`${server.url}${game.path}/guesses`, { method: "POST", headers });
  await once(move, "continue");

  const stopped = server.stop();
  assert.match((await waited).status, /queued|running/);
  const [reply] = await once(move.end(JSON.stringify(wrongGuess(0))), "response");
  assert.equal(reply.resume().statusCode, 200);
  await stopped;
  assert.equal(server.events().at(-1).event, "stopped");

  await server.start();
  assert.equal((await game.view()).turn, 1);
  await reaches(job, "running");
});

it("stops cleanly under load", async (t) => {
  const server = await startServer(t);
  const load = startLoad(t, server);
  for (let stop = 0; stop < 3; stop++) {
    await load.advance(20);
    await server.stop();
    await revive(server);
  }
  await load.stop();
  await assertKept(load.answered(), server);
});

it("loses no answered move to fifty kills under load", async (t) => {
  const server = await startServer(t);
  const load = startLoad(t, server);
  const random = new Random("kills");
  for (let kill = 0; kill < 50; kill++) {
    await load.advance(1 + random.below(40));
    await server.stop("SIGKILL");
    await revive(server);
  }
  await load.stop();
  await assertKept(load.answered(), server);
  if (!onPostgres) assert.equal(await sql(server.store, "PRAGMA integrity_check"), "ok");
});

it("leaves one private file", { skip: onPostgres }, async (t) => {
  const server = await startServer(t);
  await openGame(server);
  await server.stop("SIGINT");
  assert.deepEqual(readdirSync(dirname(server.store)), ["parlor.db"]);
  assert.equal(statSync(server.store).mode & 0o777, 0o600);
});

it("fails a job after three lapsed leases, and does not count clean stops", async (t) => {
  const server = await startServer(t, { flags });
  const job = await server.open(JOBS, ENDLESS_JOB);
  for (let stop = 0; stop < 3; stop++) {
    await reaches(job, "running");
    await server.stop();
    await server.start();
  }
  for (let crash = 1; crash <= 3; crash++) {
    await reaches(job, "running");
    await server.restart([...flags, "--clock-ahead", 3600 * crash]);
  }
  await reaches(job, "failed");
  assert.equal((await job.view()).problem.code, "job_abandoned");
  const { status, stderr } = await verify(await job.record());
  assert.equal(status, 0, stderr);
});
