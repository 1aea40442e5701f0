// When a thing is short, the client that has most of it gives way. Here a greedy client takes all of
// one thing, and an ordinary one must still be served.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { MATCHES, round } from "../api/support/arena.js";
import { Session } from "../api/support/client.js";
import { eventually, startServer } from "../api/support/server.js";
import { metrics, untilGauge } from "./support/gauges.js";
import { Wire, asClient, moveRequest, repliesTo, request } from "./support/wire.js";
import { ENDLESS, GAMES, JOBS, MISS, endlessCall, holdStore, openGame, startDoomedServer } from "./support/work.js";

const MEBIBYTE = 1 << 20;
const greedy = (server) => asClient(server, 1);
const ordinary = (server) => asClient(server, 2);
const ask = async (client, text) => (await Wire.open(client, text)).reply();
const answered = (wires) => wires.filter((wire) => !wire.isSilent);
const codes = async (wires) => (await repliesTo(wires)).map((reply) => reply?.json.code);
const closeAll = (wires) => wires.forEach((wire) => wire.close());

describe("a greedy client gives way", { concurrency: 3 }, () => {
  it("in the queue for computation, both its place and its turn", async (t) => {
    const server = await startDoomedServer(t, ["--call-seconds", 1, "--slots", 1, "--slot-queue", 20]);
    const calls = await Wire.openMany(greedy(server), 40, () => endlessCall);
    await eventually(async () => (await metrics(server))['pool_refused_total{pool="compute"}']);
    const finished = async () => (await metrics(server))['requests_total{method="POST",route="/v1/dice/estimate",status="422"}'] ?? 0;
    const before = await finished();
    const small = await ask(ordinary(server), request("POST", "/v1/dice/estimate", { expression: "50d6kh25", samples: 1e5 }));
    // It had its turn even if, on a busy machine, that one second was too short for it.
    assert.ok(small.status === 200 || small.json.code === "too_costly", small.text);
    assert.ok((await finished()) - before <= 5);
    closeAll(calls);
  });

  it("in the queue for moves, and holds up no probe", async (t) => {
    const server = await startServer(t, { flags: ["--workers", 1, "--worker-queue", 10] });
    const game = await openGame(server);
    const guess = moveRequest(game, "guesses", MISS);
    const release = await holdStore(server);
    const flood = [await Wire.open(greedy(server), guess)];
    await untilGauge(server, 'pool_busy{pool="moves"}', 1);
    flood.push(...(await Wire.openMany(greedy(server), 10, () => guess)));
    await untilGauge(server, 'pool_queued{pool="moves"}', 10);
    const move = await Wire.open(ordinary(server), guess);
    await eventually(() => answered(flood).length);
    assert.deepEqual(await codes(answered(flood)), ["busy"]);
    for (const path of ["/healthz", "/readyz"]) assert.equal((await ask(greedy(server), request("GET", path))).status, 200);
    release();
    assert.equal((await move.reply()).json.turn, 2);
  });

  it("among held requests, down to an equal share", async (t) => {
    const server = await startServer(t, { flags: ["--waiting", 6, "--job-runners", 0] });
    const job = await server.open(JOBS, ENDLESS);
    const wait = () => request("GET", `${job.path}?wait=30`);
    const first = await Wire.openMany(greedy(server), 6, wait);
    await untilGauge(server, "held_requests", 6);
    const second = await Wire.openMany(ordinary(server), 4, wait);
    await untilGauge(server, 'gave_way_total{limit="waiting"}', 4);
    await job.move("cancel");
    const served = async (wires) => (await repliesTo(wires)).filter(({ status }) => status === 200).length;
    assert.deepEqual([await served(first), await served(second)], [3, 3]);
  });

  it("among job runners, and its paused job runs again later", async (t) => {
    const server = await startServer(t, { flags: ["--trusted-proxy", "127.0.0.1"] });
    const submit = async (client, body) =>
      (await server.send("POST", JOBS, { body, headers: { "X-Forwarded-For": client } })).json;
    const statusOf = async ({ id }) => (await server.get(`${JOBS}/${id}`)).status;
    const running = async (jobs) => (await Promise.all(jobs.map(statusOf))).filter((status) => status === "running");
    const hoard = await Promise.all([1, 2, 3, 4].map(() => submit("192.0.2.1", ENDLESS)));
    await eventually(async () => (await running(hoard)).length === 2);
    const small = await submit("192.0.2.2", { expression: "d6" });
    await eventually(async () => (await statusOf(small)) === "finished");
    await eventually(async () => (await running(hoard)).length === 2);
  });

  it("in the store, where open matches keep their room", async (t) => {
    const most = 12 * MEBIBYTE;
    const server = await startServer(t, { flags: ["--store-bytes", most, "--trusted-proxy", "127.0.0.1"] });
    const begin = (client, base, body) => server.send("POST", base, { body, headers: { "X-Forwarded-For": client } });
    const matches = [];
    for (let reply; (reply = await begin("192.0.2.1", MATCHES, { games: 1000 })).status === 201; ) matches.push(reply.json);
    assert.ok(matches.length > 0);
    assert.equal((await begin("192.0.2.2", GAMES)).status, 201);
    const sessions = matches.map((first) => new Session(server, MATCHES, first));
    const playRound = async (match) => Object.assign(match.first, await round(match, match.first.open, MISS.guess));
    for (let turn = 1; turn < 20; turn++) await Promise.all(sessions.map(playRound));
    await server.restart();
    assert.equal((await begin("192.0.2.2", GAMES)).status, 201, "room that is used is no longer reserved");
    await Promise.all(sessions.map(playRound));
    await server.restart();
    assert.ok((await metrics(server)).store_bytes <= most);
  });

  for (const [state, text] of Object.entries({
    idle: () => "",
    "half way through their headers": () => "GET /v1 HTTP/1.1\r\nHost: te",
    "half way through a body": () => request("POST", GAMES, "{}").slice(0, -1),
    queued: () => endlessCall,
    held: (job) => request("GET", `${job.path}?wait=30`),
  })) {
    it(`with connections that are ${state}`, async (t) => {
      const server = await startDoomedServer(t, ["--slots", 1, "--connections", 12, "--job-runners", 0]);
      const job = await server.open(JOBS, ENDLESS);
      const early = await Wire.open(ordinary(server));
      const flood = await Wire.openMany(greedy(server), 100, () => text(job));
      await untilGauge(server, 'gave_way_total{limit="connections"}', 90);
      const late = await Wire.openMany(ordinary(server), 3);
      for (const wire of [early, ...late]) assert.equal((await wire.ask(request("GET", "/readyz"))).status, 200);
      await eventually(() => flood.filter((wire) => !wire.isClosed).length === 7);
      closeAll(flood);
    });
  }

  it("with connections that come through a trusted proxy", async (t) => {
    const server = await startServer(t, { flags: ["--connections", 8, "--job-runners", 0, "--trusted-proxy", "127.1.0.0/16"] });
    const job = await server.open(JOBS, ENDLESS);
    const proxy = asClient(server, 3);
    const wait = (client) => () => request("GET", `${job.path}?wait=30`, "", { "X-Forwarded-For": client });
    const flood = await Wire.openMany(proxy, 6, wait("192.0.2.1"));
    await untilGauge(server, "held_requests", 6);
    const watcher = await Wire.open(proxy, wait("192.0.2.2")());
    await untilGauge(server, "held_requests", 7);
    assert.equal((await ask(proxy, request("GET", "/readyz"))).status, 200);
    await job.move("cancel");
    assert.equal((await watcher.reply()).status, 200);
    assert.deepEqual((await codes(flood)).filter(Boolean), ["busy"]);
  });

  it("with bodies that it is slow to send", async (t) => {
    const server = await startServer(t, { flags: ["--buffered-bytes", 2 * MEBIBYTE] });
    const upload = request("POST", GAMES, "{}".padEnd(MEBIBYTE / 2));
    const stalled = await Wire.openMany(greedy(server), 4, () => upload.slice(0, -1));
    await untilGauge(server, "buffered_bytes", 2 * MEBIBYTE - 4);
    assert.equal((await ask(ordinary(server), upload)).status, 201);
    stalled.forEach((wire) => wire.send(" "));
    assert.deepEqual((await codes(stalled)).filter(Boolean), ["busy"]);
  });

  it("with replies that it is slow to read", async (t) => {
    const server = await startServer(t, { flags: ["--buffered-bytes", MEBIBYTE] });
    const deaf = await Wire.open(greedy(server));
    deaf.socket.pause();
    await deaf.send(request("GET", "/v1/dice/estimate?expression=1d20000").repeat(8));
    const large = request("GET", "/v1/dice/estimate?expression=1d999");
    await eventually(async () => (await ask(greedy(server), large)).status === 503);
    assert.equal((await ask(ordinary(server), large)).json.outcomes.length, 999);
    await untilGauge(server, "buffered_bytes", 0);
    deaf.close();
  });
});
