import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually, startServer } from "../api/support/server.js";
import { metrics, untilGauge } from "./support/gauges.js";
import { Wire, moveRequest, repliesTo, request } from "./support/wire.js";
import { ENDLESS, JOBS, MISS, endlessCall, holdStore, longCalls, openGame, startDoomedServer } from "./support/work.js";

const waitFor = (job) => request("GET", `${job.path}?wait=30`);

function assertBusy(reply) {
  assert.deepEqual([reply.status, reply.json.code, reply.headers["retry-after"]], [503, "busy", "1"]);
}

/** Gives every compute thread an endless call, and queues that many more. */
async function fillCompute(server, threads, queued) {
  const calls = [];
  while (calls.length < threads + queued) {
    calls.push(await Wire.open(server, endlessCall));
    await untilGauge(server, 'pool_busy{pool="compute"}', Math.min(calls.length, threads));
  }
  await untilGauge(server, 'pool_queued{pool="compute"}', queued);
  return calls;
}

describe("queues", () => {
  it("refuse a computation when its queue is full", async (t) => {
    const server = await startDoomedServer(t, ["--slots", 1, "--slot-queue", 3]);
    const calls = await fillCompute(server, 1, 3);
    assertBusy(await (await Wire.open(server, endlessCall)).reply());
    assert.ok(calls.every((call) => call.isSilent));
  });

  it("spend no time on a client that left the queue", async (t) => {
    const server = await startServer(t, { flags: [...longCalls(2), "--slots", 1] });
    const [first] = await fillCompute(server, 1, 0);
    const leavers = await Wire.openMany(server, 7, () => endlessCall);
    leavers.forEach((wire) => wire.close());
    assert.equal((await first.reply()).json.code, "too_costly");
    await server.get("/v1/dice/estimate?expression=1d6");
    const count = 'requests_total{method="POST",route="/v1/dice/estimate",status="503"}';
    // One that was queued for less than a second is given the benefit of the doubt.
    assert.ok((await metrics(server))[count] >= leavers.length - 1);
  });

  it("refuse a move when its queue is full, and make the others", async (t) => {
    const server = await startServer(t, { flags: ["--workers", 1, "--worker-queue", 3] });
    const game = await openGame(server);
    const release = await holdStore(server);
    const moves = await Wire.openMany(server, 8, () => moveRequest(game, "guesses", MISS));
    await eventually(() => moves.filter((move) => !move.isSilent).length >= 4);
    assert.equal((await server.get("/healthz")).status, "ok");
    release();

    const replies = await repliesTo(moves);
    const made = replies.filter(({ status }) => status === 200).length;
    assert.ok(made === 3 || made === 4, `${made} moves`);
    replies.filter(({ status }) => status !== 200).forEach(assertBusy);
    assert.equal((await game.view()).turn, made);
  });

  it("refuse a wait when too many are waiting, and keep the others' places", async (t) => {
    const server = await startServer(t, { flags: ["--waiting", 5, "--job-runners", 0] });
    const job = await server.open(JOBS, ENDLESS);
    const waiters = await Wire.openMany(server, 5, () => waitFor(job));
    await untilGauge(server, "held_requests", 5);
    assertBusy(await server.send("GET", `${job.path}?wait=30`));
    assert.equal((await job.view()).status, "queued");

    await server.send("DELETE", job.path, { token: job.token });
    assert.ok((await repliesTo(waiters)).every(({ status }) => status === 404));
    await untilGauge(server, "held_requests", 0);
  });

  it("answer moves while the compute pool is busy and 1,000 clients wait on jobs", async (t) => {
    const server = await startDoomedServer(t, ["--workers", 2, "--job-threads", 1]);
    const jobs = await Promise.all([1, 2, 3, 4].map(() => server.open(JOBS, ENDLESS)));
    const waiters = await Wire.openMany(server, 1000);
    const calls = await fillCompute(server, 2, 4);
    waiters.forEach((wire, i) => wire.send(waitFor(jobs[i % jobs.length])));
    await untilGauge(server, "held_requests", 1000);

    const game = await openGame(server);
    for (let turn = 1; turn <= 10; turn++) assert.equal((await game.move("guesses", MISS)).turn, turn);
    await server.get("/readyz");
    assert.ok([...calls, ...waiters].every((wire) => wire.isSilent));

    await Promise.all(jobs.map((job) => job.move("cancel")));
    assert.ok((await repliesTo(waiters)).every(({ json }) => json.status === "cancelled"));
  });
});
