// What deploy/compose.yaml runs: two nodes that share PostgreSQL, behind deploy/nginx.conf.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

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
    // Dealing a game's requests to both nodes is the harder case, and any other proxy may do it.
    await proxy.start(nodes, CONFIGURATION.replace("hash $session;", ""));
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

  it("each get all the requests of some games, by the configuration as it is", async (t) => {
    const steady = await new Nginx().start(nodes);
    t.after(() => steady.stop());
    const used = new Set();
    while (used.size < nodes.length) {
      const game = await openGame(steady);
      for (let looks = 0; looks < 4; looks++) await steady.get(game.path);
      const views = () => nodes.map((node) => requestsTo(node, game.id).filter(({ method }) => method === "GET").length);
      await eventually(() => views()[0] + views()[1] === 4);
      assert.ok(views().includes(4), String(views()));
      used.add(views().indexOf(4));
    }
  });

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
