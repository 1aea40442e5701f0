// The calls about rules, which need no game.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { drawing, follows, garden, randomGarden } from "./support/garden.js";
import { Random } from "./support/random.js";
import { sharedServer, startServer } from "./support/server.js";

const NEVER = "atleast 17 Water";
const PIGEONHOLE = "atleast 6 Black and atleast 6 White and atleast 5 Grey";
const POND = garden({ 0: "large grey stone", 5: "water", 15: "small white buddha" });
const POND_RULE =
  "exactly 13 Empty and Stone adjacent Water and Grey leftof Water and Large above Water and " +
  "Buddha below Water and Small rightof Water and exactly 1 White";

describe("the calls about rules", () => {
  const server = sharedServer();
  const call = (name, body) => server.post(`/v1/garden/${name}`, body);
  const refused = (name, body, code = "bad_request") =>
    server.refused(`/v1/garden/${name}`, body, code === "bad_request" ? 400 : 422, code);

  it("judges a garden, and spells the rule in canonical form", async () => {
    assert.deepEqual(await call("judge", { rule: "gray LEFT OF ponds", garden: POND }), {
      rule: "Grey leftof Water",
      follows: true,
      flag: "white",
    });
    const { follows, flag } = await call("judge", { rule: "Buddha next to Water", garden: POND });
    assert.deepEqual([follows, flag], [false, "black"]);
  });

  it("takes a garden as people write it", async () => {
    const rows = [
      ["Rock, GRAY, large", "", null, " Empty "],
      [null, "Pond", null, null],
      ["", "", "", ""],
      ["empty", "empty", "empty", "buddha-statue_small white"],
    ];
    const saved = `\uFEFF\r\n${drawing(POND).replaceAll(/^/gm, "    ").replaceAll("\n", "\r\n")}\r\n`;
    const gardens = [POND, rows, drawing(POND), saved, garden({ 5: "water" })];
    const { flags } = await call("explain", { rule: POND_RULE, gardens });
    assert.deepEqual(flags, ["white", "white", "white", "white", "black"]);
  });

  it("points at the part of a garden that is wrong", async () => {
    const faults = [
      [garden({ 9: "large buddha" }), "/garden/2/1", /row 3, column 2.*needs a colour/],
      [garden({ 3: "small whte plant" }), "/garden/0/3", /"White"/],
      [garden({ 4: 7 }), "/garden/1/0", /must be text/],
      [POND.slice(1), "/garden", /needs 4 rows, but has 3/],
      [[...POND.slice(1), ["water"]], "/garden/3", /needs 4 squares, but has 1/],
      [POND.flat(), "/garden", /needs 4 rows, but has 16/],
      [POND[0], "/garden/0", /must be a list of squares/],
      [{ rows: POND }, "/garden", /must be a list of rows/],
      [JSON.stringify(POND), "/garden", /must be a list of rows/],
      [drawing(POND).replace("Grey ", "Green"), "/garden", /row 1, column 1 of the drawing/],
    ];
    for (const [bad, pointer, says] of faults) {
      const problem = await refused("judge", { rule: NEVER, garden: bad }, "bad_garden");
      assert.equal(problem.pointer, pointer);
      assert.match(problem.detail, says);
    }
    const gardens = [POND, garden({ 6: "lava" })];
    for (const [name, field] of [["explain", "gardens"], ["generate", "avoid"]]) {
      const problem = await refused(name, { rule: NEVER, [field]: gardens }, "bad_garden");
      assert.equal(problem.pointer, `/${field}/1/1/2`);
    }
  });

  it("gives the field and the span of a fault in a rule, in code points", async () => {
    const bad = "\u00A0Black abvoe Grey";
    for (const [name, body, pointer] of [
      ["judge", { rule: bad, garden: POND }, "/rule"],
      ["explain", { rule: bad }, "/rule"],
      ["generate", { rule: bad }, "/rule"],
      ["games", { rule: bad }, "/rule"],
      ["compare", { a: bad, b: NEVER }, "/a"],
      ["compare", { a: NEVER, b: bad }, "/b"],
    ]) {
      const problem = await refused(name, body, "bad_rule");
      assert.deepEqual([problem.pointer, problem.span], [pointer, { start: 7, end: 12 }]);
      assert.match(problem.detail, /"above"/);
    }
  });

  it("refuses what is past a limit", async () => {
    const atoms = (count) => Array(count).fill(NEVER).join(" or ");
    await call("explain", { rule: atoms(32), gardens: Array(502).fill(POND) });
    assert.match((await refused("explain", { rule: atoms(33) }, "bad_rule")).detail, /32/);
    await refused("explain", { rule: "(".repeat(500_000) }, "bad_rule");
    for (const [name, body, pointer] of [
      ["explain", { rule: NEVER, gardens: Array(503).fill(POND) }, "/gardens"],
      ["generate", { rule: NEVER, count: 0 }, "/count"],
      ["generate", { rule: NEVER, count: 101 }, "/count"],
      ["rules", { level: 6 }, "/level"],
    ]) {
      assert.equal((await refused(name, body)).pointer, pointer);
    }
  });

  it("offers every reading of a text that has several, on each route that reads one", async () => {
    const garden = Array(4).fill(Array(4).fill("empty"));
    for (const [route, body] of [["explain", {}], ["judge", { garden }], ["generate", {}], ["games", {}]]) {
      const { status, json } = await server.send("POST", `/v1/garden/${route}`, { body: { rule: "three ponds", ...body } });
      assert.deepEqual([status, json.code, json.readings], [422, "bad_rule", [
        { rule: "exactly 3 Water", sentence: "A garden follows the rule when there are exactly 3 water squares." },
        { rule: "atleast 3 Water", sentence: "A garden follows the rule when there are at least 3 water squares." },
      ]], route);
    }
    assert.equal((await call("judge", { rule: "there aren't any plants", garden })).follows, true);
  });

  it("quotes all of the readings, however long they are", async () => {
    const rule = "most stones are black and 2 large plants in the top row or 3 small white buddhas on the edge";
    const { json: { detail, readings } } = await server.send("POST", "/v1/garden/explain", { body: { rule } });
    assert.equal(readings.length, 8);
    assert.deepEqual(readings.filter((reading) => !detail.includes(`"${reading.rule}"`)), []);
  });

  it("explains a rule as a sentence and as a tree", async () => {
    const thing = (word) => ({ words: [word], place: null });
    assert.deepEqual(await call("explain", { rule: "not plant above water or at most 2 rocks" }), {
      rule: "not Plant above Water or atmost 2 Stone",
      sentence:
        "A garden follows the rule when either no plant is in a higher row than a water square " +
        "(their columns do not matter), or there are at most 2 stones (possibly none), or both.",
      tree: {
        type: "or",
        rules: [
          { type: "not", rule: { type: "thing_relation", left: thing("Plant"), relation: "above", right: thing("Water") } },
          { type: "thing_count", comparison: "atmost", number: 2, thing: thing("Stone") },
        ],
      },
      flags: [],
    });
  });

  it("explains the deepest rule that it reads", async () => {
    const { tree } = await call("explain", { rule: `${"not ".repeat(64)}${NEVER}` });
    assert.equal(follows(tree, POND), false);
  });

  it("flags gardens as their rule's tree says", async () => {
    const random = new Random("trees");
    const gardens = Array.from({ length: 30 }, () => randomGarden(random));
    for (let seed = 0; seed < 20; seed++) {
      const { rule } = await call("rules", { level: 1 + (seed % 5), seed });
      const { tree, flags } = await call("explain", { rule, gardens });
      assert.deepEqual(flags, gardens.map((each) => (follows(tree, each) ? "white" : "black")), rule);
    }
  });

  it("compares rules by meaning, and repeats itself from a seed", async () => {
    const same = await call("compare", { a: PIGEONHOLE, b: NEVER });
    assert.deepEqual([same.equivalent, same.counterexample], [true, null]);

    const pair = { a: "Black adjacent Empty", b: "atleast 1 Black" };
    const reply = await call("compare", pair);
    const { garden: shown, ...verdicts } = reply.counterexample;
    assert.deepEqual([reply.equivalent, verdicts], [false, { follows_a: false, follows_b: true }]);
    assert.equal(follows((await call("explain", { rule: pair.a })).tree, shown), false);
    assert.deepEqual(await call("compare", { ...pair, seed: reply.seed }), reply);
  });

  it("generates gardens that follow a rule, or break it", async () => {
    const rule = "exactly 2 Water xor Plant adjacent Large";
    const { tree } = await call("explain", { rule });
    assert.equal((await call("generate", { rule })).gardens.length, 1);
    for (const wanted of [true, false]) {
      const reply = await call("generate", { rule, follows: wanted, count: 100, seed: 42 });
      assert.deepEqual([new Set(reply.gardens.map(String)).size, reply.exhausted], [100, false]);
      assert.ok(reply.gardens.every((each) => follows(tree, each) === wanted));
      assert.deepEqual(await call("generate", { rule, follows: wanted, count: 100, seed: "42" }), reply);
    }
    const none = await call("generate", { rule: PIGEONHOLE });
    assert.deepEqual([none.gardens, none.exhausted], [[], true]);
  });

  it("finds the last gardens of a rule behind a long list to avoid", async () => {
    const all = [...Array(1 << 16).keys()]
      .map((bits) => [...Array(16).keys()].filter((square) => (bits >> square) & 1))
      .filter((squares) => squares.length === 4)
      .map((squares) => garden(Object.fromEntries(squares.map((square) => [square, "water"]))));
    const rule = "exactly 4 Water and exactly 12 Empty";
    const reply = await call("generate", { rule, count: 100, avoid: all.slice(30), seed: 1 });
    assert.deepEqual(reply.gardens.map(String).sort(), all.slice(0, 30).map(String).sort());
    assert.equal(reply.exhausted, true);
  });

  it("draws a rule at level 2 unless told, and repeats it from the seed", async () => {
    const drawn = await call("rules", {});
    assert.deepEqual(await call("rules", { level: 2, seed: drawn.seed }), drawn);
  });

  it("says `undecided`, and neither equivalent nor exhausted, when the budget runs out", async (t) => {
    const poor = await startServer(t, { flags: ["--solver-conflicts", 1] });
    await poor.refused("/v1/garden/compare", { a: PIGEONHOLE, b: NEVER }, 422, "undecided");
    await poor.refused("/v1/garden/generate", { rule: PIGEONHOLE }, 422, "undecided");
    await poor.refused("/v1/garden/games", { rule: PIGEONHOLE }, 422, "undecided");
    assert.equal((await poor.get("/v1")).limits.solver_conflicts, 1);
  });
});
