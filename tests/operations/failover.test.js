// Two nodes on a PostgreSQL primary and its standby, each a real server.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { verify } from "../api/support/binary.js";
import { Cluster, psql } from "../api/support/cluster.js";
import { through } from "../api/support/company.js";
import { eventually, Server } from "../api/support/server.js";
import { assertKept, GAMES, openGame, startLoad, wrongGuess } from "./support/load.js";

/** The nodes' URL lists the standby first. All of it ends with test `t`. */
async function startSite(t, options) {
  const site = { nodes: [] };
  t.after(async () => {
    await Promise.all(site.nodes.map((node) => node.stop("SIGKILL")));
    await Promise.all([site.primary?.destroy(), site.standby?.destroy()]);
  });
  site.primary = await Cluster.create();
  site.standby = await site.primary.addStandby(options);
  const store = `postgres://parlor@${site.standby.host},${site.primary.host}/postgres`;
  site.nodes = [new Server({ store }), new Server({ store })];
  await Promise.all(site.nodes.map((node) => node.start()));
  return site;
}

const ask = (cluster, script) => psql(cluster.url("postgres"), script);
const readiness = async (node) => (await node.send("GET", "/readyz")).status;
const untilReady = (nodes) => Promise.all(nodes.map((node) => eventually(async () => (await readiness(node)) === 200)));

describe("a primary and its standby", { concurrency: true }, () => {
  it("lose no answered move in a failover, if the standby is synchronous", async (t) => {
    const { primary, standby, nodes } = await startSite(t, { synchronous: true });
    const loads = nodes.map((node) => startLoad(t, node));
    await Promise.all(loads.map((load) => load.advance(50)));
    await primary.crash();
    await standby.promote();
    await Promise.all(loads.map((load) => load.advance(50).then(() => load.stop())));
    await assertKept(loads[0].answered(), nodes[1]);
    await assertKept(loads[1].answered(), nodes[0]);
  });

  it("show the standby's history on every node, if it was behind when it took over", async (t) => {
    const { primary, standby, nodes } = await startSite(t);
    const game = await nodes[0].open(GAMES, { answer: "AS KS" });
    await eventually(async () => (await ask(standby, "SELECT count(*) FROM sessions")) === "1");
    await standby.crash();
    await game.move("guesses", { guess: "2C 3C" });
    const lost = await openGame(nodes[0]);
    await primary.crash();
    await standby.start();
    await standby.promote();
    await untilReady(nodes);

    // The first node remembers another turn 1, on which it must build nothing.
    await through(nodes[1], game).move("guesses", { guess: "AS KS" });
    await game.refused("guesses", { guess: "4C 5C" }, 409, "session_over");
    assert.deepEqual(await game.view(), await nodes[1].get(game.path));
    assert.equal((await verify(await game.record())).status, 0);
    await lost.refused("resign", {}, 404, "not_found");
  });

  it("are not ready while a synchronous standby stalls, and pile up no backends", async (t) => {
    const { primary, standby, nodes } = await startSite(t, { synchronous: true });
    const [node] = nodes;
    const games = await Promise.all(Array.from({ length: 20 }, () => openGame(node)));
    await standby.crash();

    const refuse = (game) => game.refused("guesses", wrongGuess(0), 503, "store_unavailable");
    for (const wave of [games.slice(0, 10), games.slice(10)]) {
      const [statuses] = await Promise.all([Promise.all(nodes.map(readiness)), ...wave.map(refuse)]);
      assert.deepEqual(statuses, [503, 503]);
    }
    const waiting = await ask(primary, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
    assert.ok(waiting <= 2 * nodes.length, `${waiting} backends wait for the standby`);
    assert.equal((await games[0].view()).status, "active");

    await standby.start();
    await untilReady(nodes);
    for (const game of games) assert.equal((await game.move("guesses", wrongGuess(0))).turn, 1);
  });
});
