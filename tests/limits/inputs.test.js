// Each limit on an input: at it, just past it, and as far past as a body has room for.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { sharedServer } from "../api/support/server.js";
import { isSanitized, peakMemory } from "./support/gauges.js";

const nest = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);
const rule = (text) => ["/v1/garden/explain", { rule: text }];
const dice = (expression) => ["/v1/dice/roll", { expression }];
const ATOM = "atleast 1 Water";
const EMPTY = Array(4).fill(Array(4).fill("empty"));
const CLUE = { guess: "2C", feedback: [0, 0, 0, 1, 0] };

// What is limited, its limit, a size far past that, the refusal, and the request of a given size.
const limits = [
  ["atoms in a rule", 32, 50000, "bad_rule", (n) => rule(Array(n).fill(ATOM).join(" or "))],
  ["brackets in a rule", 64, 500000, "bad_rule", (n) => rule(nest("(", ATOM, ")", n))],
  ["`not` in a rule", 64, 250000, "bad_rule", (n) => rule(nest("not ", ATOM, "", n))],
  ["bytes in an expression", 4096, 1000000, "bad_expression", (n) => dice("1+".repeat(n / 2 - 1).padEnd(n - 1) + "1")],
  ["brackets in an expression", 64, 2000, "bad_expression", (n) => dice(nest("(", "d6", ")", n))],
  ["signs in an expression", 64, 2000, "bad_expression", (n) => dice(nest("- ", "d6", "", n))],
  ["powers in an expression", 64, 2000, "bad_expression", (n) => dice(nest("1^", "1", "", n))],
  ["dice in a roll", 10000, 2e9, "dice_budget_exhausted", (n) => dice(`${n}d6`)],
  ["samples in a call", 1e7, 1e18, "too_costly", (samples) => ["/v1/dice/estimate", { expression: "1", samples }]],
  ["gardens to explain", 502, 7000, "bad_request", (n) => ["/v1/garden/explain", { rule: ATOM, gardens: Array(n).fill(EMPTY) }]],
  ["steps in a history", 20, 25000, "bad_request", (n) => ["/v1/cards/advice", { history: Array(n).fill(CLUE) }]],
];

describe("the limit on", () => {
  const server = sharedServer();

  for (const [what, limit, huge, code, sized] of limits) {
    it(`${what} is ${limit}`, async () => {
      await server.post(...sized(limit));
      for (const size of [limit + 1, huge]) await server.refused(...sized(size), code === "bad_request" ? 400 : 422, code);
    });
  }

  it("headers leaves room for the longest expression in a query, and a browser's own", async () => {
    const path = `/v1/dice/estimate?expression=1${"%2B%31".repeat(2047)}`;
    const { json } = await server.send("GET", path, { headers: { Cookie: `a=${"b".repeat(1000)}`, Referer: "c".repeat(1000) } });
    assert.equal(json?.mean, 2048);
  });

  it("the depth of JSON is 32", async () => {
    const sized = (depth) => `{"answer":"2C","guess":${nest("[", "", "]", depth - 1)}}`;
    await server.refused("/v1/cards/feedback", sized(32), 422, "bad_hand");
    for (const depth of [33, 500000]) await server.refused("/v1/cards/feedback", sized(depth), 400, "bad_json");
  });

  it("a reply is judged before the reply is built", async () => {
    const { detail } = await server.refused("/v1/dice/estimate", { expression: "1000d20", weights: true }, 422, "too_costly");
    assert.match(detail, /reply/);
  });

  it("each of those has kept memory small", (t) => {
    if (isSanitized(server)) return t.skip("a sanitizer's memory hides the server's");
    assert.ok(peakMemory(server) < 128, `${peakMemory(server)} MiB`);
  });
});
