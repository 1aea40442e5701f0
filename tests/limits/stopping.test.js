// Every `server.stop()` here also asserts that the exit status is 0.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually, startServer } from "../api/support/server.js";
import { metrics, untilGauge } from "./support/gauges.js";
import { Wire, moveRequest, repliesTo, request } from "./support/wire.js";
import { ENDLESS, GAMES, JOBS, MISS, endlessCall, holdStore, longCalls, openGame } from "./support/work.js";

/** Signals the server, and returns once it has stopped listening. */
async function beginStop(server) {
  const stopped = server.stop();
  await eventually(() => Wire.open(server).then((wire) => wire.close(), () => true));
  return { stopped };
}

async function beginUpload(server) {
  const wire = await Wire.open(server, request("POST", GAMES, "", { "Content-Length": 2, Expect: "100-continue" }));
  assert.equal((await wire.reply()).status, 100);
  return wire;
}

describe("a stop", { concurrency: true }, () => {
  it("ends every wait with the job as it stands, and closes idle connections", async (t) => {
    const server = await startServer(t, { flags: ["--job-runners", 0] });
    const job = await server.open(JOBS, ENDLESS);
    const idle = await Wire.open(server);
    const waiters = await Wire.openMany(server, 200, () => request("GET", `${job.path}?wait=30`));
    await untilGauge(server, "held_requests", 200);
    await server.stop();
    for (const { json, headers } of await repliesTo(waiters)) {
      assert.deepEqual([json.status, headers.connection], ["queued", "close"]);
    }
    assert.equal(await idle.reply(), null);
  });

  it("finishes the moves in flight and in the queue, and a request half sent", async (t) => {
    const server = await startServer(t, { flags: ["--workers", 1] });
    const game = await openGame(server);
    const upload = await beginUpload(server);
    const release = await holdStore(server);
    const moves = await Wire.openMany(server, 5, () => moveRequest(game, "guesses", MISS));
    await untilGauge(server, 'pool_queued{pool="moves"}', 4);
    const { stopped } = await beginStop(server);
    release();
    assert.equal((await upload.ask("{}")).status, 201);
    assert.deepEqual((await repliesTo(moves)).map(({ json }) => json.turn).sort(), [1, 2, 3, 4, 5]);
    await stopped;
    await server.start();
    assert.equal((await game.view()).turn, 5);
  });

  it("finishes the computation that has begun, and refuses those that are queued", async (t) => {
    const server = await startServer(t, { flags: [...longCalls(1), "--slots", 1] });
    const calls = await Wire.openMany(server, 40, () => endlessCall);
    await eventually(async () => (await metrics(server))['pool_busy{pool="compute"}']);
    await server.stop();
    const codes = (await repliesTo(calls)).map(({ json }) => json.code);
    assert.deepEqual([...new Set(codes)].sort(), ["busy", "too_costly"]);
  });

  it("does not wait for ever on a client that has stalled", async (t) => {
    const server = await startServer(t, { flags: ["--request-seconds", 3600] });
    const upload = await beginUpload(server);
    await server.stop();
    assert.equal(await upload.reply(), null);
  });
});
