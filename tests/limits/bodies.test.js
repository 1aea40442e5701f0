import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually, sharedServer, startServer } from "../api/support/server.js";
import { isSanitized, metrics, peakMemory, untilGauge } from "./support/gauges.js";
import { Wire, chunk, repliesTo, request } from "./support/wire.js";
import { GAMES, MISS, openGame } from "./support/work.js";

const MEBIBYTE = 1 << 20;
const chunked = request("POST", GAMES, "", { "Transfer-Encoding": "chunked" });
const padded = (size) => "{}".padEnd(size);

function assertTooLarge(reply) {
  assert.deepEqual([reply?.status, reply?.json.code], [413, "too_large"]);
  assert.match(reply.json.detail, /1048576 bytes/);
  assert.equal(reply.headers["access-control-allow-origin"], "*");
  assert.equal(reply.headers.connection, "close");
}

describe("a body", () => {
  const server = sharedServer();
  const replyTo = async (text) => (await Wire.open(server, text)).reply();

  it("may be as large as the limit, whole or in chunks", async () => {
    assert.equal((await replyTo(request("POST", GAMES, padded(MEBIBYTE)))).status, 201);
    assert.equal((await replyTo(chunked + chunk(padded(MEBIBYTE)) + chunk(""))).status, 201);
  });

  it("is refused by its Content-Length, before any of it is sent", async () => {
    for (const length of [MEBIBYTE + 1, 2 ** 32, "18446744073709551614"]) {
      for (const more of [{}, { Expect: "100-continue" }]) {
        assertTooLarge(await replyTo(request("POST", GAMES, "", { "Content-Length": length, ...more })));
      }
    }
  });

  it("is refused as it passes the limit, though its chunks never end", async () => {
    assertTooLarge(await replyTo(chunked + chunk(padded(MEBIBYTE)) + chunk(" ")));
    await untilGauge(server, "buffered_bytes", 0);
  });

  it("is refused in words to a client that reads only once it has sent it all", async () => {
    const body = padded(16 * MEBIBYTE);
    for (const text of [request("POST", GAMES, body), chunked + chunk(body) + chunk("")]) {
      const wire = await Wire.open(server);
      wire.socket.pause();
      assert.ifError(await wire.send(text));
      wire.socket.resume();
      assertTooLarge(await wire.reply());
    }
  });

  it("is invited after Expect: 100-continue", async () => {
    const headers = { "Content-Length": 2, Expect: "100-continue" };
    const wire = await Wire.open(server, request("POST", GAMES, "", headers));
    assert.equal((await wire.reply()).status, 100);
    assert.equal((await wire.ask("{}")).status, 201);
  });
});

describe("many large bodies", () => {
  it("are refused past their share of memory, while small ones go on", async (t) => {
    const server = await startServer(t, { flags: ["--buffered-bytes", 2 * MEBIBYTE] });
    const whole = request("POST", GAMES, padded(MEBIBYTE));
    const stalled = await Wire.openMany(server, 2, () => whole.slice(0, -1));
    await untilGauge(server, "buffered_bytes", 2 * MEBIBYTE - 2);

    const late = await Wire.open(server, whole);
    assert.equal((await late.reply()).json.code, "busy");
    assert.equal((await (await openGame(server)).move("guesses", MISS)).turn, 1);

    stalled[0].close();
    assert.equal((await stalled[1].ask(" ")).status, 201);
    await untilGauge(server, "buffered_bytes", 0);
    assert.equal((await late.ask(whole)).status, 201);
  });

  it("stay under a cap, though each takes 70 times its size once read", async (t) => {
    const server = await startServer(t, { flags: ["--buffered-bytes", 8 * MEBIBYTE] });
    if (isSanitized(server)) return t.skip("a sanitizer's memory hides the server's");
    const swollen = request("POST", GAMES, `[${"{},".repeat(MEBIBYTE / 12)}{}]`);
    const wires = await Wire.openMany(server, 400, () => swollen.slice(0, -1));
    wires.forEach((wire) => wire.send("]"));
    const statuses = new Set((await repliesTo(wires)).map(({ status }) => status));
    assert.deepEqual([...statuses].sort(), [400, 503]);
    assert.ok(peakMemory(server) < 128, `${peakMemory(server)} MiB`);
  });
});

describe("large replies", () => {
  it("are built a few at a time, however many are asked for", async (t) => {
    const server = await startServer(t, { flags: ["--table-bytes", 0] });
    if (isSanitized(server)) return t.skip("a sanitizer's memory hides the server's");
    const job = await server.open("/v1/dice/jobs", { expression: "1d15000" });
    await eventually(async () => (await server.send("HEAD", `${job.path}/record`)).status === 200);
    const replies = await Promise.all(Array.from({ length: 32 }, () => server.send("HEAD", `${job.path}/record`)));
    assert.ok(replies.every(({ status }) => status === 200));
    assert.ok(peakMemory(server) < 128, `${peakMemory(server)} MiB`);
  });

  it("that nobody reads are refused past their share of memory", async (t) => {
    const server = await startServer(t, { flags: ["--buffered-bytes", MEBIBYTE] });
    const path = "/v1/dice/estimate?expression=1d100000";
    const deaf = await Wire.open(server);
    deaf.socket.pause();
    await deaf.send(request("GET", path).repeat(8));
    await eventually(async () => (await server.send("HEAD", "/v1/dice/estimate?expression=1d999")).status === 503);
    assert.ok((await metrics(server)).buffered_bytes > MEBIBYTE);
    assert.equal((await (await openGame(server)).move("guesses", MISS)).turn, 1);

    deaf.close();
    await untilGauge(server, "buffered_bytes", 0);
    await server.get("/v1/dice/estimate?expression=1d999");
  });
});
