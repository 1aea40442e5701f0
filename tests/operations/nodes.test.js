// What deploy/compose.yaml runs: two nodes that share PostgreSQL, behind deploy/nginx.conf.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { after, before, describe, it } from "node:test";

import { scratchFolder } from "../api/support/binary.js";
import { DECK } from "../api/support/cards.js";
import { Cluster } from "../api/support/cluster.js";
import { eventually, Server } from "../api/support/server.js";
import {
  assertKept,
  ENDLESS_JOB,
  GAMES,
  gauge,
  JOBS,
  openGame,
  revive,
  startLoad,
  wrongGuess,
} from "./support/load.js";
import { CONFIGURATION, Nginx } from "./support/nginx.js";

const flags = ["--trusted-proxy", "127.0.0.1", "--job-threads", 1];

describe("two nodes behind nginx", () => {
  const nodes = [new Server({ flags }), new Server({ flags })];
  const proxy = new Nginx();
  let cluster;

  before(async () => {
    cluster = await Cluster.create();
    const store = await cluster.newDatabase();
    await Promise.all(nodes.map((node) => Object.assign(node, { store }).start()));
    await proxy.start(nodes);
  });

  after(async () => {
    await Promise.all([proxy, ...nodes].map((each) => each.stop())).finally(() => cluster.destroy());
  });

  const requestsTo = (node, id) => node.events().filter((line) => line.route && line.id === id);

  /** Waits until nginx sends requests to both nodes, and both have the database. */
  async function bothServe() {
    const { id } = await eventually(async () => {
      const { json } = await proxy.send("POST", GAMES);
      return json.id && json;
    });
    await eventually(async () => {
      await proxy.send("GET", `${GAMES}/${id}`);
      return nodes.every((node) => requestsTo(node, id).some(({ status }) => status === 200));
    });
  }

  it("start together on an empty database, and share the requests", bothServe);

  it("let one of many racing moves win", async () => {
    const game = await openGame(proxy);
    const winners = [];
    for (let turn = 0; turn < 10; turn++) {
      const send = (card) =>
        proxy.send("POST", `${game.path}/guesses`, {
          body: { guess: [card, "2S"], turn },
          token: game.token,
        });
      const replies = await Promise.all(DECK.slice(0, 8).map(send));
      const codes = replies.map(({ json }) => json.code ?? "won");
      assert.deepEqual([...codes].sort(), [...Array(7).fill("stale_turn"), "won"]);
      winners.push(replies[codes.indexOf("won")].json.guess);
    }
    for (const node of nodes) {
      assert.deepEqual((await node.get(game.path)).history.map(({ guess }) => guess), winners);
    }
  });

  it("give a retry the reply that the other node gave", async () => {
    const { path, token } = await openGame(proxy);
    const move = (node) => node.post(`${path}/guesses`, wrongGuess(0), { token });
    const [first, second] = await Promise.all(nodes.map(move));
    assert.deepEqual(first, second);
  });

  it("see each other's deletes", async () => {
    for (const [method, end] of [["GET", ""], ["POST", "/resign"]]) {
      const { path, token } = await openGame(proxy);
      await Promise.all(nodes.map((node) => node.get(path)));
      assert.equal((await proxy.send("DELETE", path, { token })).status, 204);
      for (const node of nodes) {
        assert.equal((await node.send(method, path + end, { token })).status, 404);
      }
    }
  });

  it("end a wait on both when a job is cancelled on one", async () => {
    const job = await proxy.open(JOBS, ENDLESS_JOB);
    const waits = nodes.map((node) => node.get(`${job.path}?wait=30`));
    await job.move("cancel");
    for (const view of await Promise.all(waits)) assert.equal(view.status, "cancelled");
    await eventually(async () => !(await findRunner()));
  });

  async function findRunner() {
    for (const node of nodes) {
      if (await gauge(node, "running_jobs")) return node;
    }
  }

  /** Kills a node in the middle of a job, trying larger jobs until one lasts long enough. */
  async function interruptJob(samples) {
    const job = await proxy.open(JOBS, { expression: "10d6", samples, seed: "takeover" });
    const isOver = async (client) => (await client.get(job.path)).status === "finished";
    const runner = await eventually(async () => (await findRunner()) ?? isOver(proxy));
    if (runner !== true) {
      await runner.stop("SIGKILL");
      if (!(await isOver(proxy))) return { job, runner, samples };
      await revive(runner);
      await bothServe();
    }
    return interruptJob(4 * samples);
  }

  it("take over the job of a node that is killed, with the same counts", async () => {
    const finish = (job) => eventually(async () => (await proxy.get(`${job.path}?wait=30`)).estimate);
    const { job, runner, samples } = await interruptJob(1e7);
    const takenOver = await finish(job);
    const undisturbed = await proxy.open(JOBS, { expression: "10d6", samples, seed: "takeover" });
    assert.deepEqual(takenOver, await finish(undisturbed));
    await revive(runner);
    await bothServe();
  });

  it("answer 503 while the database is down, and recover with nothing lost", async (t) => {
    const game = await openGame(proxy);
    const load = startLoad(t, proxy);
    await load.advance(50);
    await cluster.crash();
    for (const client of [proxy, ...nodes]) {
      const { status, headers, json } = await client.send("GET", game.path);
      assert.deepEqual([status, json.code], [503, "store_unavailable"]);
      assert.ok(headers["retry-after"] >= 1);
      assert.equal((await client.send("GET", "/readyz")).status, 503);
      await client.get("/healthz");
    }
    await cluster.start();
    await load.advance(50);
    await load.stop();
    await bothServe();
    await assertKept(load.answered(), proxy);
  });

  it("keep /metrics private, however it is spelled", async () => {
    const spellings = ["/metrics", "/metrics/", "/metrics?a", "/metrics#/../v1", "/%6Detrics",
      "//metrics", "/./metrics", "/v1/../metrics", "/metrics%2F", "/%2Fmetrics", "/METRICS",
      "/metrics%00", "/metrics%00/../v1", "/metrics/..", "/%256Detrics", `${proxy.url}/metrics`];
    for (const path of spellings) {
      const [reply] = await once(http.get(proxy.url, { path }), "response");
      assert.match(String(reply.resume().statusCode), /400|404/, path);
    }
    assert.equal((await proxy.send("GET", "/metrics")).json.code, "not_found");
    assert.equal((await nodes[0].send("GET", "/metrics")).status, 200);
  });

  it("know a client by its own address, whatever it claims", async () => {
    const { id, path } = await openGame(proxy);
    const headers = { "X-Forwarded-For": ["192.0.2.1", "192.0.2.2, 192.0.2.3"] };
    const request = http.get(proxy.url + path, { headers, localAddress: "127.0.0.7" });
    (await once(request, "response"))[0].resume();
    const { client } = await eventually(() => nodes.flatMap((node) => requestsTo(node, id))[0]);
    assert.equal(client, "127.0.0.7");
  });

  it("get all that Parlor's limits allow", async () => {
    const { limits } = await proxy.get("/v1");
    await proxy.post(GAMES, "{}".padEnd(limits.body_bytes), { status: 201 });
    await proxy.refused(GAMES, "{}".padEnd(limits.body_bytes + 1), 413, "too_large");
    await proxy.get(`/v1/dice/estimate?expression=1${"%20".repeat(limits.expression_bytes - 1)}`);

    // A real wait would take as long as it lasts.
    const [, seconds] = /proxy_read_timeout (\d+)s/.exec(CONFIGURATION);
    const [, idle] = /keepalive_timeout (\d+)s/.exec(CONFIGURATION);
    assert.ok(seconds > 30 + limits.call_seconds && idle < limits.idle_seconds);
  });

  it("are spared an address that holds too many requests open", async (t) => {
    const strict = new Nginx();
    t.after(() => strict.stop());
    await strict.start(nodes, CONFIGURATION.replace(/(?<=limit_conn clients )\d+/, 1));
    const job = await proxy.open(JOBS, ENDLESS_JOB);
    const waited = strict.get(`${job.path}?wait=30`);
    const waits = () => Promise.all(nodes.map((node) => gauge(node, "waiting_for_jobs")));
    await eventually(async () => (await waits()).includes(1));
    await strict.refused(GAMES, {}, 429, "rate_limited");
    await job.move("cancel");
    await waited;
  });

  it("can be served over TLS, as the configuration says", async (t) => {
    const folder = scratchFolder();
    const subject = "-subj /CN=parlor -addext subjectAltName=IP:127.0.0.1";
    const files = "-keyout privkey.pem -out fullchain.pem";
    const words = `req -x509 -nodes -newkey ec -pkeyopt group:P-256 ${subject} ${files}`;
    execFileSync("openssl", words.split(" "), { cwd: folder, stdio: "ignore" });
    const configuration = CONFIGURATION.replace("listen 80;", "")
      .replace(/# (listen|ssl_)/g, "$1")
      .replaceAll("/etc/nginx/tls", folder);
    const secure = new Nginx();
    t.after(() => secure.stop());
    await secure.start(nodes, configuration);
    const ca = readFileSync(`${folder}/fullchain.pem`);
    const request = https.get(`${secure.url.replace("http", "https")}/readyz`, { ca });
    assert.equal((await once(request, "response"))[0].resume().statusCode, 200);
  });

  it("go on while one is stopped, and with both stopped nginx says so", async (t) => {
    const load = startLoad(t, proxy);
    await load.advance(20);
    await nodes[0].stop();
    await load.advance(20);
    await load.stop();
    await assertKept(load.answered(), nodes[1]);
    await nodes[1].stop();
    await proxy.refused(GAMES, {}, 503, "busy");
  });
});
