// Pools, conditions, truncated explosions and sweeps, as the routes show them.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { sharedServer } from "./support/server.js";

const ROLL = "/v1/dice/roll";
const ESTIMATE = "/v1/dice/estimate";
const SWEEP = "/v1/dice/sweep";

describe("a roll of pools", () => {
  const server = sharedServer();
  const shown = async (expression) =>
    (await server.post(ROLL, { expression })).rolls.map(({ span, dice }) => [
      expression.slice(span.start, span.end),
      dice.map(({ value, fate }) => (fate === "kept" ? value : `${value} ${fate}`)),
    ]);

  it("shows each pool after the dice inside it, and which of its dice counted", async () => {
    assert.deepEqual(await shown("let {p} = pool(2d[4], 1, 2 of (3)); {p} drop = 1 keep sets = 2 keep lowest 3"), [
      ["2d[4]", [4, 4]],
      ["2 of (3)", [3, 3]],
      ["pool(2d[4], 1, 2 of (3))", [4, 4, 1, 3, 3]],
      ["{p} drop = 1 keep sets = 2 keep lowest 3", [4, "4 dropped", "1 dropped", 3, 3]],
    ]);
  });

  it("makes a die of each separate roll, and says what a moved die showed", async () => {
    assert.deepEqual(await shown("1d[6] explode = 6 2 times separately"), [["1d[6] explode = 6 2 times separately", [6, 6, 6]]]);
    const { rolls } = await server.post(ROLL, { expression: "1d[1]min3 + 1d[4]min3" });
    assert.deepEqual(rolls.flatMap(({ dice }) => dice), [{ value: 3, fate: "kept", rolled: 1 }, { value: 4, fate: "kept" }]);
  });

  it("shows only the try that met the condition", async () => {
    assert.deepEqual(await shown("let {a} = d20; {a} given {a} == 13"), [["d20", [13]]]);
  });
});

describe("conditions and tails", () => {
  const server = sharedServer();

  it("says how likely the condition was", async () => {
    const expression = "let {a} = d8; {a} given {a} > 6";
    const exact = await server.post(ESTIMATE, { expression });
    const sampled = await server.post(ESTIMATE, { expression, method: "sampled", seed: 1 });
    assert.deepEqual([exact.mean, exact.condition_probability], [7.5, 0.25]);
    assert.ok(Math.abs(sampled.condition_probability - 0.25) < 0.005 && sampled.samples === 100000);
    assert.equal((await server.post(ESTIMATE, { expression: "d8" })).condition_probability, undefined);
    await server.refused(ESTIMATE, { expression: "d8 given 0" }, 422, "impossible_condition");
    await server.refused(ESTIMATE, { expression: "d8 given 0", samples: 3, dice_budget: 1e7 }, 422, "dice_budget_exhausted");
  });

  it("never lets a truncated answer pass for exact", async () => {
    const reply = await server.post(ESTIMATE, { expression: "d2!", tail: 0.01, weights: true });
    assert.deepEqual([reply.method, reply.total_weight, reply.outcomes[0].weight], ["truncated", undefined, undefined]);
    const { text } = await server.send("GET", `${ESTIMATE}?expression=d2!&tail=0.01&format=text`);
    assert.match(text, /^truncated \(error at most 0\.00\d+\):\n1: 0\.5\n/);
  });

  it("samples where no depth will do, unless exact work was asked for", async () => {
    const request = { expression: "2d6!", tail: 1e-9, exact_budget: 3000 };
    assert.equal((await server.post(ESTIMATE, request)).method, "sampled");
    await server.refused(ESTIMATE, { ...request, method: "exact" }, 422, "too_costly");
  });
});

describe("a sweep", () => {
  const server = sharedServer();
  const n = { variable: "n", from: 1, to: 3 };

  it("has the rows of single estimates, the last variable changing fastest", async () => {
    const request = { expression: "{n}d6! count > {t}", seed: "rows", samples: 500, quantiles: [0.5] };
    const { rows, seed } = await server.post(SWEEP, { ...request, over: [n, { variable: "t", from: 2, to: 5, step: 2 }] });
    assert.deepEqual(rows.map(({ variables }) => `${variables.n}${variables.t}`), ["12", "14", "22", "24", "32", "34"]);
    for (const row of rows) {
      const single = await server.post(ESTIMATE, { ...request, variables: row.variables });
      assert.deepEqual({ ...single, ...row, seed }, single);
    }
  });

  it("keeps a variable's name as text in CSV, even if it is a formula or a column's name", async () => {
    const query = new URLSearchParams({ expression: "{=1+1} * {mean}", over: " =1+1 : 2:2,mean:3:4", quantiles: "0.5", format: "csv" });
    const { text } = await server.send("GET", `${SWEEP}?${query.toString().replaceAll("+", "%20")}`);
    assert.deepEqual(text.split("\r\n"), [
      "'=1+1,mean,method,mean,stddev,min,max,q0.5,error_bound,condition_probability",
      "2,3,exact,6,0,6,6,6,,",
      "2,4,exact,8,0,8,8,8,,",
      "",
    ]);
  });

  it("refuses a bad axis, and names it", async () => {
    for (const over of [[{ ...n, to: 0 }], [{ ...n, variable: "m" }], [n, n], []]) {
      const problem = await server.refused(SWEEP, { expression: "d{n}", over }, 400, "bad_request");
      assert.match(problem.detail, /over/);
    }
    for (const over of ["n", "n:1", "n:1:2:3:4", "n:1:x", "n:1:2:0", "n:1:3000000000"]) {
      assert.equal((await server.send("GET", `${SWEEP}?expression=d@n&over=${over}`)).status, 400, over);
    }
  });

  it("gives the rows that have answers and names the others, if it may be partial", async () => {
    for (const [expression, code] of [["let {x} = d2; {x} given {x} >= {n}", "impossible_condition"], ["d(4 - {n})!!1", "never_ends"]]) {
      const { rows, refused } = await server.post(SWEEP, { expression, over: [n], partial: true });
      assert.deepEqual(rows.map(({ variables }) => variables.n), [1, 2]);
      assert.deepEqual(refused.map(({ variables, problem }) => [variables.n, problem.code]), [[3, code]]);
      await server.refused(SWEEP, { expression, over: [{ ...n, from: 3 }], partial: true }, 422, code);
      await server.refused(`${SWEEP}?format=csv`, { expression, over: [n], partial: true }, 422, code);
    }
  });

  it("shares one call's limits among its rows, and fails with any of them", async () => {
    await server.refused(SWEEP, { expression: "d{n}", over: [{ variable: "n", from: -2147483648, to: 2147483647 }] }, 422, "too_costly");
    await server.refused(SWEEP, { expression: "d{n}", over: [n], samples: 4e6 }, 422, "too_costly");
    await server.refused(SWEEP, { expression: "(8000 + {n})d6", over: [{ ...n, to: 50 }] }, 422, "too_costly");
    await server.refused(SWEEP, { expression: "d{n}!", over: [n] }, 422, "never_ends");
  });
});
