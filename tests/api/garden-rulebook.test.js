// The full rulebook and the review, through the API.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { metrics, untilGauge } from "../limits/support/gauges.js";
import { HARD_RULE } from "../limits/support/work.js";
import { verify } from "./support/binary.js";
import { CONTESTS } from "./support/company.js";
import { GAMES, unlock } from "./support/garden.js";
import { sharedServer, startServer } from "./support/server.js";

describe("the full rulebook", () => {
  const server = sharedServer();

  it("gives each new condition a type of its own in a tree", async () => {
    const thing = (place, ...words) => ({ words, place });
    for (const [rule, tree] of [
      ["two or more large stones", { type: "thing_count", comparison: "atleast", number: 2, thing: thing(null, "Large", "Stone") }],
      ["odd Piece in Top", { type: "parity", parity: "odd", thing: thing("Top", "Piece") }],
      ["fewer plants than water", { type: "comparison", comparison: "more", left: thing(null, "Water"), right: thing(null, "Plant") }],
      ["Grey samerow Grey", { type: "thing_relation", relation: "samerow", left: thing(null, "Grey"), right: thing(null, "Grey") }],
      ["all stones are on the edge", { type: "every", relation: "is", left: thing(null, "Stone"), right: thing("Edge") }],
    ]) {
      assert.deepEqual((await server.post("/v1/garden/explain", { rule })).tree, tree);
    }
  });

  for (const level of [1, 2, 3, 4, 5]) {
    it(`deals a game of level ${level} that is won in her own words, verified and reviewed`, async () => {
      const options = { rulebook: "full", level, seed: "full" };
      const { rule, par } = await server.post("/v1/garden/rules", options);
      const game = await server.open(GAMES, options);
      assert.deepEqual([game.first.rulebook, game.first.par], ["full", par]);
      await unlock(game, rule);
      await game.move("hints");
      assert.equal(await server.outcome("GET", `${game.path}/review`), "session_active");
      const { sentence } = await server.post("/v1/garden/explain", { rule });
      assert.equal((await game.move("guesses", { rule: sentence })).score.strokes, 8);
      assert.match((await verify(await game.record())).stdout, /replayed in full/);

      const { steps } = await server.get(`${game.path}/review`);
      assert.deepEqual(steps.map(({ turn }) => turn), [0, 1, 2, 3, 4, 5]);
      assert.equal(steps[0].estimated, level > 3);
      assert.ok(steps[0].fitting > steps[5].fitting && steps[0].rival && steps.some(({ better }) => better));
    });
  }

  it("has a daily garden of its own", async () => {
    const seedOf = async (rulebook) => (await (await server.open(GAMES, { daily: "today", rulebook })).move("resign")).reveal.seed;
    assert.equal(new Set([await seedOf("classic"), await seedOf("full"), await seedOf("full")]).size, 2);
  });

  it("keeps a review under a contest's embargo", async () => {
    const contest = await server.open(CONTESTS, { kind: "garden_game", options: { rulebook: "full" } });
    const game = await server.open(GAMES, { contest: contest.id, name: "Sam" });
    await game.move("resign");
    assert.equal(await server.outcome("GET", `${game.path}/review`), "embargoed");
    assert.equal((await server.get(`${game.path}/review`, game.token)).steps.length, 1);
  });

  it("leaves to the compute pool only what a small budget does not settle", async (t) => {
    const server = await startServer(t);
    const computed = async (path, body) => {
      const busy = async () => (await metrics(server))['pool_busy_seconds_total{pool="compute"}'];
      const before = await busy();
      assert.ok((await server.send("POST", path, { body })).status < 300);
      await untilGauge(server, 'pool_busy{pool="compute"}', 0);
      return (await busy()) > before;
    };
    assert.equal(await computed(GAMES, { rule: "odd Stone" }), false);
    assert.equal(await computed(GAMES, { rule: HARD_RULE }), true);
    assert.equal(await computed("/v1/dice/roll", { expression: "100d6" }), false);
    assert.equal(await computed("/v1/dice/roll", { expression: "10000d6" }), true);
  });
});
