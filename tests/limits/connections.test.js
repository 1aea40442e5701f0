import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually, sharedServer, startServer } from "../api/support/server.js";
import { Random } from "../api/support/random.js";
import { untilGauge } from "./support/gauges.js";
import { Wire, chunk, moveRequest, pipeline, repliesTo, request } from "./support/wire.js";
import { ENDLESS, GAMES, JOBS, MISS, openGame } from "./support/work.js";

const health = request("GET", "/healthz");
const chunked = request("POST", GAMES, "", { "Transfer-Encoding": "chunked" });

describe("timeouts", { concurrency: true }, () => {
  const flags = ["--idle-seconds", 2, "--request-seconds", 2, "--job-runners", 0];
  const server = sharedServer({ flags });

  it("close a connection that never speaks", async () => {
    assert.equal(await (await Wire.open(server)).reply(), null);
  });

  it("close a connection that has fallen silent", async () => {
    const wire = await Wire.open(server, health);
    assert.equal((await wire.reply()).status, 200);
    assert.equal(await wire.reply(), null);
  });

  for (const [part, start] of [
    ["first line", "GET /"],
    ["headers", "GET /v1 HTTP/1.1\r\nHost: "],
    ["body", request("POST", GAMES, "", { "Content-Length": 100000 })],
  ]) {
    it(`cut off a client that drips its ${part}`, async () => {
      const wire = await Wire.open(server, start);
      await eventually(() => wire.send("a").then(() => wire.isClosed));
      assert.equal(await wire.reply(), null);
    });
  }

  it("spare a request that the server itself keeps waiting", async () => {
    const job = await server.open(JOBS, ENDLESS);
    assert.equal((await server.get(`${job.path}?wait=3`)).status, "queued");
  });
});

describe("the connection limit", () => {
  it("refuses a client more connections until it has closed one", async (t) => {
    const server = await startServer(t, { flags: ["--connections", 4, "--request-seconds", 600] });
    const unfinished = request("POST", GAMES, "", { "Content-Length": 2, Expect: "100-continue" });
    const inside = await Wire.openMany(server, 4, () => unfinished);
    await repliesTo(inside);
    const { json, headers } = await (await Wire.open(server)).reply();
    assert.deepEqual([json.code, headers.connection], ["busy", "close"]);
    assert.equal((await inside[0].ask("{}")).status, 201);
    inside[0].close();
    await untilGauge(server, "connections", 4);
    inside.forEach((wire) => wire.close());
  });

  it("turns out idle connections to make room", async (t) => {
    const server = await startServer(t, { flags: ["--connections", 4, "--idle-seconds", 3600] });
    const idle = await Wire.openMany(server, 4);
    assert.equal((await server.get("/healthz")).status, "ok");
    await Promise.any(idle.map((wire) => wire.closed));
  });
});

describe("sockets that are ready at once", () => {
  const server = sharedServer();

  for (const count of [128, 256]) {
    it(`are all answered: ${count}`, async () => {
      const game = await openGame(server);
      const wires = await Wire.openMany(server, count, () => health);
      await repliesTo(wires);
      for (const text of [health, request("GET", game.path)]) {
        server.process.kill("SIGSTOP");
        await Promise.all(wires.map((wire) => wire.send(text)));
        server.process.kill("SIGCONT");
        assert.ok((await repliesTo(wires)).every(({ status }) => status === 200));
      }
      wires.forEach((wire) => wire.close());
    });
  }
});

describe("odd clients", () => {
  const server = sharedServer({ flags: ["--job-runners", 0] });

  /** The one left is the connection that asks. */
  const untilAllHaveLeft = () => untilGauge(server, "connections", 1);

  for (const [what, text] of Object.entries({
    "a TLS greeting": Buffer.from("160301020001000a0d0a", "hex"),
    "an HTTP/2 greeting": "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    "no version": "GET /v1\r\n\r\n",
    "a header without a colon": "GET /v1 HTTP/1.1\r\nHost: test\r\nnonsense\r\n\r\n",
    "a huge target": request("GET", `/${"a".repeat(100000)}`),
    "a huge header": request("GET", "/v1", "", { Cookie: "a".repeat(100000) }),
    "a negative length": request("POST", GAMES, "", { "Content-Length": -1 }),
    "a length past 64 bits": request("POST", GAMES, "", { "Content-Length": "9".repeat(30) }),
    "two lengths": request("POST", GAMES, "{}", { "content-length": 0 }),
    "a length and chunks": request("POST", GAMES, chunk(""), { "Transfer-Encoding": "chunked" }),
    "an unknown coding": request("POST", GAMES, "", { "Transfer-Encoding": "gzip" }),
    "a chunk without a size": `${chunked}{}\r\n`,
    "a chunk longer than its size": `${chunked}1\r\n{}\r\n0\r\n\r\n`,
  })) {
    it(`are turned away for ${what}`, async () => {
      const wire = await Wire.open(server, text);
      const reply = await wire.reply();
      assert.ok(!reply || reply.status >= 400, reply?.text);
      assert.equal(await wire.reply(), null);
      wire.close();
    });
  }

  it("may pipeline, across every lane, and are answered in order", async () => {
    const game = await openGame(server);
    const round = [moveRequest(game, "guesses", MISS), health, request("GET", "/v1/dice/estimate?expression=1d1")];
    const replies = await pipeline(server, [...round, ...round]);
    const told = replies.map(({ json }) => json.turn ?? json.status ?? json.method);
    assert.deepEqual(told, [1, "ok", "exact", 2, "ok", "exact"]);
  });

  it("may send a whole URL, speak HTTP/1.0, or close their end before the reply", async () => {
    const game = await openGame(server);
    const url = `http://parlor.example${game.path}`;
    for (const text of [request("GET", url), `GET ${game.path} HTTP/1.0\r\n\r\n`]) {
      const wire = await Wire.open(server, text);
      wire.socket.end();
      assert.equal((await wire.reply())?.json.id, game.id);
      assert.equal(await wire.reply(), null);
    }
  });

  it("make no move by leaving in mid-request", async () => {
    const game = await openGame(server);
    const whole = moveRequest(game, "guesses", MISS);
    for (let length = 1; length < whole.length; length += 3) {
      const { socket } = await Wire.open(server, whole.slice(0, length));
      socket[length % 2 ? "resetAndDestroy" : "destroy"]();
    }
    await untilAllHaveLeft();
    assert.equal((await game.view()).turn, 0);
  });

  it("give up their places by leaving while they wait", async () => {
    const job = await server.open(JOBS, ENDLESS);
    const [stayer, ...leavers] = await Wire.openMany(server, 21, () => request("GET", `${job.path}?wait=30`));
    await untilGauge(server, "held_requests", 21);
    leavers.forEach(({ socket }, i) => socket[i % 2 ? "resetAndDestroy" : "destroy"]());
    await untilGauge(server, "held_requests", 1);
    await job.move("cancel");
    assert.equal((await stayer.reply()).json.status, "cancelled");
    stayer.close();
    await untilAllHaveLeft();
  });

  it("leave nothing behind by sending garbled requests", async () => {
    const random = new Random("garbled");
    const game = await openGame(server);
    const sound = moveRequest(game, "guesses", MISS) + chunked + chunk("{}") + chunk("") + health;
    async function garble() {
      const bytes = Buffer.from(sound);
      for (let i = 0; i < 3; i++) bytes[random.below(bytes.length)] = random.pick([0, 9, 10, 13, 32, 37, 58, 255]);
      const wire = await Wire.open(server, bytes);
      wire.socket.end();
      for (let reply; (reply = await wire.reply()); ) assert.notEqual(reply.json?.status, 500);
    }
    await Promise.all(Array.from({ length: 300 }, garble));
    await untilAllHaveLeft();
  });
});
