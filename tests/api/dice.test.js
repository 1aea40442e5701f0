// Rolls, estimates and summaries.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { sharedServer, startServer } from "./support/server.js";

const ROLL = "/v1/dice/roll";
const ESTIMATE = "/v1/dice/estimate";
const SUMMARIZE = "/v1/dice/summarize";

const shortfall = ({ requested, remaining, consumed }) => [requested, remaining, consumed];

describe("rolling dice", () => {
  const server = sharedServer();

  it("tells the fate of every die", async () => {
    const expression = "{n}: {n}d[3] reroll = 3 explode = 3 keep lowest[ïce] − [{x}:2]";
    const reply = await server.post(ROLL, { expression, args: [2], variables: { x: 2 } });
    const rerolled = { value: 3, fate: "rerolled" };
    const exploded = (fate) => ({ value: 6, fate, parts: [3, 3] });
    assert.equal(reply.result, 4);
    assert.deepEqual(reply.rolls, [
      {
        span: { start: 5, end: 47 },
        label: "ïce",
        total: 6,
        dice: [rerolled, exploded("kept"), rerolled, exploded("dropped")],
      },
      { span: { start: 55, end: 62 }, total: 2, dice: [{ value: 2, fate: "kept" }] },
    ]);
  });

  it("is repeated by its seed, in short or long form", async () => {
    const first = await server.post(ROLL, { expression: "30d20kh9" });
    const again = await server.post(ROLL, { expression: first.expression, seed: first.seed });
    const other = await server.post(ROLL, { expression: "30d20kh9" });
    assert.deepEqual(again.rolls[0].dice, first.rolls[0].dice);
    assert.notDeepEqual(other.rolls[0].dice, first.rolls[0].dice);
  });

  it("keeps to its budget", async () => {
    assert.equal((await server.post(ROLL, { expression: "10000d1" })).result, 10000);
    const over = (body) => server.refused(ROLL, body, 422, "dice_budget_exhausted");
    assert.deepEqual(shortfall(await over({ expression: "d4+10000d1" })), [10000, 9999, 1]);
    assert.deepEqual(shortfall(await over({ expression: "3d6", dice_budget: 2 })), [3, 2, 0]);
    await server.refused(ROLL, { expression: "d6", dice_budget: 10001 }, 400, "bad_request");
  });

  for (const path of [ROLL, ESTIMATE, "/v1/dice/jobs"]) {
    it(`says what is wrong with a function sent to ${path}`, async () => {
      const bad = await server.refused(path, { expression: "2×4d6k3" }, 422, "bad_expression");
      assert.deepEqual([bad.pointer, bad.span], ["/expression", { start: 5, end: 7 }]);
      const arity = await server.refused(path, { expression: "{a}:1", args: [1, 2] }, 422, "bad_arity");
      assert.deepEqual([arity.pointer, arity.expected, arity.given], ["/args", 1, 2]);
      const unset = await server.refused(path, { expression: "1+{é}" }, 422, "unset_variable");
      assert.deepEqual(unset.span, { start: 2, end: 5 });
      await server.refused(path, { expression: "{a}:1", args: [2 ** 31] }, 400, "bad_request");
      await server.refused(path, { expression: "1", variables: { x: 0.5 } }, 400, "bad_request");
    });
  }

  it("warns of a likely slip", async () => {
    for (const path of [ROLL, ESTIMATE]) {
      const [{ code, span }] = (await server.post(path, { expression: "3d6 count > 6" })).warnings;
      assert.deepEqual([code, span], ["never_matches", { start: 4, end: 13 }]);
    }
  });

  it("gives a line to post, and the value of each label", async () => {
    const { text, labels } = await server.post(ROLL, { expression: "/r (2d[4]kh+3)[slashing] + 2[fire]" });
    assert.equal(text, "(2d[4]kh (~~4~~, 4)+3) [slashing] + 2 [fire] = 9");
    assert.deepEqual(labels, [
      { label: "slashing", span: { start: 3, end: 14 }, value: 7 },
      { label: "fire", span: { start: 27, end: 28 }, value: 2 },
    ]);
  });

  it("marks the dice that a count counted", async () => {
    const { result, rolls } = await server.post(ROLL, { expression: "40d6 count >= 5" });
    assert.equal(rolls[0].dice.filter(({ success }) => success).length, result);
    for (const { value, success } of rolls[0].dice) assert.equal(Boolean(success), value >= 5);
  });

  it("offers whole expressions in place of one that it refuses", async () => {
    const { offers } = await server.refused(ROLL, { expression: "4d6k3+1 # score" }, 422, "bad_expression");
    assert.deepEqual(offers, ["4d6kh3+1 # score", "4d6kl3+1 # score"]);
  });

  it("says where to send a program", async () => {
    const { detail } = await server.refused(ROLL, { expression: "output 3d6" }, 422, "bad_expression");
    assert.match(detail, /\/v1\/dice\/programs/);
  });
});

describe("estimating odds", () => {
  const server = sharedServer();
  const methodOf = async (body) => (await server.post(ESTIMATE, { ...body, outcomes: false })).method;

  it("gives exact odds and weights", async () => {
    const request = { expression: "2d2+{x}", variables: { x: 1 }, quantiles: [0.25, 1], weights: true };
    assert.deepEqual(await server.post(ESTIMATE, request), {
      method: "exact",
      expression: "2D2 + {x}",
      args: [],
      variables: { x: 1 },
      warnings: [],
      yes_or_no: false,
      min: 3,
      max: 5,
      mean: 4,
      stddev: Math.SQRT1_2,
      quantiles: [
        { p: 0.25, value: 3 },
        { p: 1, value: 5 },
      ],
      total_weight: "4",
      outcomes: [
        { value: 3, probability: 0.25, at_most: 0.25, at_least: 1, weight: "1" },
        { value: 4, probability: 0.5, at_most: 0.75, at_least: 0.75, weight: "2" },
        { value: 5, probability: 0.25, at_most: 1, at_least: 0.25, weight: "1" },
      ],
    });
  });

  it("tells a question by how it is written, and not by its values", async () => {
    const isQuestion = async (expression) => (await server.post(ESTIMATE, { expression })).yes_or_no;
    for (const expression of ["d20 >= 21", "let {a} = d6; let {b} = {a} > 2; {b} given {a} > 1", "if(d6 >= 3, d4 >= 2, 0)", "1 - (d6 >= 2)"]) {
      assert.equal(await isQuestion(expression), true, expression);
    }
    for (const expression of ["max(d6 - 5, 0)", "1d6 count = 6", "1", "(d6 >= 2) + (d6 >= 2)"]) {
      assert.equal(await isQuestion(expression), false, expression);
    }
  });

  it("leaves out what was not asked for", async () => {
    const plain = await server.post(ESTIMATE, { expression: "d2", samples: 9, method: "exact" });
    assert.deepEqual([plain.total_weight, plain.outcomes[0].weight], [undefined, undefined]);
    const bare = await server.post(ESTIMATE, { expression: "d2", samples: 9, outcomes: false });
    assert.equal(bare.outcomes, undefined);
  });

  it("samples when asked, by the seed alone", async () => {
    const request = { expression: "2d6", samples: 5000, confidence: 0.9, seed: 7 };
    const reply = await server.post(ESTIMATE, request);
    assert.equal(reply.dice_rolled, 10000);
    assert.equal(reply.outcomes.reduce((sum, { count }) => sum + count, 0), 5000);
    assert.ok(Math.abs(reply.error_bound - Math.sqrt(Math.log(20) / 10000)) < 1e-15);
    assert.deepEqual(await server.post(ESTIMATE, { ...request, seed: reply.seed }), reply);
    assert.notDeepEqual((await server.post(ESTIMATE, { ...request, seed: 8 })).outcomes, reply.outcomes);
    assert.equal((await server.post(ESTIMATE, { ...request, confidence: 1 })).error_bound, null);
  });

  it("takes the fewest samples that reach max_error", async () => {
    const { samples, error_bound } = await server.post(ESTIMATE, { expression: "d6", max_error: 0.03 });
    const fewer = await server.post(ESTIMATE, { expression: "d6", samples: samples - 1 });
    assert.ok(error_bound <= 0.03 && fewer.error_bound > 0.03);
    for (const conflict of [{ samples: 10 }, { confidence: 1 }]) {
      await server.refused(ESTIMATE, { expression: "d6", max_error: 0.1, ...conflict }, 400, "bad_request");
    }
  });

  it("is exact where it can be, and samples where not", async () => {
    assert.equal(await methodOf({ expression: "20d20kh10" }), "exact");
    assert.equal(await methodOf({ expression: "d6", method: "AUTO", samples: 10 }), "exact");
    assert.equal(await methodOf({ expression: "20d20kh10", exact_budget: 100 }), "sampled");
    assert.equal(await methodOf({ expression: "d8!" }), "truncated");
    assert.equal(await methodOf({ expression: "turns(d2 - 1, 3)" }), "truncated");
    assert.equal(await methodOf({ expression: "d200000" }), "sampled");
  });

  const refusals = [
    [{ expression: "d8!", method: "exact" }, "unbounded"],
    [{ expression: "1d1!" }, "never_ends"],
    [{ expression: "d4rr<=4", samples: 1 }, "never_ends"],
    [{ expression: "d200000", method: "exact" }, "too_many_outcomes"],
    [{ expression: "d99999999", samples: 2e5 }, "too_many_outcomes"],
    [{ expression: "9999999d999999999" }, "dice_budget_exhausted", "a job would help"],
    [{ expression: "9999999d999999999kh9" }, "dice_budget_exhausted", "a job would help"],
    [{ expression: "6000d6", weights: true }, "too_costly"],
    [{ expression: "d6", samples: 1e12 }, "too_costly"],
    [{ expression: "d6", max_error: 1e-200 }, "too_costly"],
    [{ expression: "9d9", method: "exact", exact_budget: 1 }, "too_costly"],
    [{ expression: "d6", samples: 1e8 }, "too_costly", "a job would help"],
    [{ expression: "d6", dice_budget: 1e10 }, "too_costly", "a job would help"],
    [{ expression: "d6", exact_budget: 1e10 }, "too_costly", "a job would help"],
    [{ expression: "400d100kh200", method: "exact" }, "too_costly", "a job would help"],
    [{ expression: `d6${"%d3".repeat(90)}${"%7".repeat(900)}`, samples: 1e7 }, "too_costly", "a job would help"],
    [{ expression: "500d6", samples: 1e7 }, "dice_budget_exhausted", "a job would help"],
  ];
  for (const [request, code, helps] of refusals) {
    it(`refuses ${JSON.stringify(request).slice(0, 70)} as ${code}`, async () => {
      const { detail } = await server.refused(ESTIMATE, request, 422, code);
      assert.equal(detail.includes("/v1/dice/jobs"), Boolean(helps), detail);
    });
  }

  it("may spend its budget exactly", async () => {
    const request = { expression: "5d4", samples: 10 };
    assert.equal((await server.post(ESTIMATE, { ...request, dice_budget: 50 })).dice_rolled, 50);
    const short = await server.refused(ESTIMATE, { ...request, dice_budget: 48 }, 422, "dice_budget_exhausted");
    assert.deepEqual(shortfall(short), [5, 3, 45]);
    assert.match(short.detail, /enough for 9 `samples`/);
  });

  it("takes the same request as a query", async () => {
    const query = "expression={a},{b}:{a}d{b}-{to%20hit}&args=2,4&variables[to+hit]=-3&samples=1e2&seed=5&quantiles=0.1,0.9";
    const body = { expression: "{a},{b}:{a}d{b}-{to hit}", args: [2, 4], variables: { "to hit": -3 } };
    assert.deepEqual(
      await server.get(`${ESTIMATE}?${query}`),
      await server.post(ESTIMATE, { ...body, samples: 100, seed: 5, quantiles: [0.1, 0.9] }),
    );
  });

  it("takes the reading of bare plus signs that parses", async () => {
    const read = async (typed) => (await server.send("GET", `${ESTIMATE}?expression=${typed}`)).json;
    assert.equal((await read("d4+1")).expression, "1D4 + 1");
    assert.equal((await read("3d4+drop+lowest+%2B+1")).expression, "3D4 drop lowest 1 + 1");
    assert.equal((await read("d%")).expression, "1D100");
    const both = await read("3+d4");
    assert.deepEqual([both.code, both.span], ["bad_expression", { start: 1, end: 2 }]);
    assert.match(both.detail, /%2B.*%20/);
    assert.match((await read("1+2+4d6k3")).detail, /4d6kh3/);
    assert.match((await read("4d6+drop+lowset")).detail, /`lowest`/);
  });

  it("gives CSV and text, and never lets a sample pass for exact", async () => {
    const text = async (query, headers) => (await server.send("GET", `${ESTIMATE}?${query}`, { headers })).text;
    const header = "value,probability,at_most,at_least,method,error_bound\r\n";
    assert.equal(await text("expression=7&outcomes=false", { Accept: "text/csv" }), `${header}7,1,1,1,exact,\r\n`);
    assert.match(await text("expression=7&samples=50&format=CSV"), /\n7,1,1,1,sampled,0\.192\d+\r\n$/);
    assert.equal(await text("expression=2d2", { Accept: "text/plain" }), "2: 1\n3: 2\n4: 1\n");
    assert.equal(await text("expression=-7&samples=50&format=text"), "sampled (n = 50):\n-7: 50\n");
  });

  it("summarizes stored counts as it did the sample", async () => {
    const sampled = await server.post(ESTIMATE, { expression: "3dF", samples: 999 });
    const counts = sampled.outcomes.map(({ value, count }) => ({ value, count })).reverse();
    const unknown = { expression: null, args: null, variables: null, seed: null, dice_rolled: null };
    assert.deepEqual(await server.post(SUMMARIZE, { samples: 999, counts }), { ...sampled, ...unknown });
    await server.refused(SUMMARIZE, { samples: 998, counts }, 422, "bad_sample");
    await server.refused(SUMMARIZE, { samples: 1, counts: [] }, 422, "bad_sample");
    const twice = { samples: 999 + counts[0].count, counts: [...counts, counts[0]] };
    await server.refused(SUMMARIZE, twice, 422, "bad_sample");
  });
});

describe("the limits on dice", () => {
  it("follow their flags", async (t) => {
    const flags = [
      ["--call-samples", 500, "--outcomes", 400, "--reply-bytes", 40000],
      ["--expression-bytes", 20, "--expression-depth", 2],
    ].flat();
    const server = await startServer(t, { flags });
    assert.equal((await server.post(ESTIMATE, { expression: "d6!", method: "sampled" })).samples, 500);
    assert.equal((await server.post(ESTIMATE, { expression: "40d6" })).outcomes.length, 201);
    await server.post(ESTIMATE, { expression: "d400", outcomes: false });
    for (const [request, code] of [
      [{ expression: "d6", samples: 501 }, "too_costly"],
      [{ expression: "d401", method: "exact" }, "too_many_outcomes"],
      [{ expression: "d400" }, "too_costly"],
      [{ expression: "200d2", weights: true }, "too_costly"],
      [{ expression: "(((1)))" }, "bad_expression"],
      [{ expression: "1".repeat(21) }, "bad_expression"],
    ]) {
      await server.refused(ESTIMATE, request, 422, code);
    }
    await server.refused(ROLL, { expression: "9000d6" }, 422, "too_costly");
  });

  it("stop work that no plan could foresee", async (t) => {
    const flags = ["--call-seconds", 1, "--job-seconds", 1, "--call-dice", 1e15, "--job-threads", 1];
    const server = await startServer(t, { flags });
    const request = { expression: "d9999999rr<=9999998", samples: 1e6 };
    const job = await server.open("/v1/dice/jobs", request);
    assert.match((await server.refused(ESTIMATE, request, 422, "too_costly")).detail, /1 s/);
    assert.equal((await server.get(`${job.path}?wait=30`)).problem.code, "too_costly");
  });
});
