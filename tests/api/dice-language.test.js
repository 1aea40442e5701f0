// The dice language through every route: the manual's tables, and the faults of other dice tools.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { sharedServer } from "./support/server.js";

const ROLL = "/v1/dice/roll";
const ESTIMATE = "/v1/dice/estimate";
const EVALUATORS = [
  [ROLL, {}],
  [ESTIMATE, { method: "exact" }],
  [ESTIMATE, { method: "sampled" }],
];

const page = readFileSync(new URL("../../docs/dice.md", import.meta.url), "utf8");

/** The rows of a section's table, each cell as a list of the code in it. */
function tableUnder(heading) {
  const section = page.split(`\n## ${heading}\n`)[1].split("\n## ")[0];
  const codeIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, code]) => code);
  const rows = section.split("\n").filter((line) => /^\| (`|\w+ \| `)/.test(line));
  assert.ok(rows.length > 0, heading);
  return rows.map((row) => row.split("|").slice(1).map(codeIn));
}

describe("the page on the dice language", () => {
  const server = sharedServer();

  it("lists what is refused, and what to write instead", async () => {
    for (const [refused, offered] of tableUnder("What is refused")) {
      for (const expression of refused) await server.refused(ROLL, { expression }, 422, "bad_expression");
      for (const expression of offered) await server.post(ROLL, { expression });
    }
  });

  it("translates from other tools", async () => {
    const variables = { strength: 1, "abilities.str.mod": 1 };
    for (const [, , here] of tableUnder("Coming from another tool")) {
      for (const expression of here) assert.deepEqual((await server.post(ROLL, { expression, variables })).warnings, []);
    }
  });

  it("lists the warnings", async () => {
    for (const [codes, [expression]] of tableUnder("Warnings")) {
      const { warnings } = await server.post(ROLL, { expression });
      assert.deepEqual(warnings.map(({ code }) => code), codes);
    }
  });
});

describe("faults that other dice tools have had", () => {
  const server = sharedServer();

  for (const [fault, expression, result] of [
    ["0d6 rolls a die", "0d6", 0],
    ["4d0 crashes", "4d0", 0],
    ["a pasted minus is dropped", "7d1\u22122", 5],
    ["+- does not parse", "(1d20+-5 >= -4) * (1d20+-5 <= 15)", 1],
    ["a tie drops one die twice", "5d[3] drop lowest 2 drop highest 2", 3],
  ]) {
    it(fault, async () => {
      for (const [path, options] of EVALUATORS) {
        const reply = await server.post(path, { expression, ...options });
        assert.deepEqual([reply.result ?? reply.min, reply.result ?? reply.max], [result, result]);
      }
    });
  }

  for (const [fault, expression, codes] of [
    ["1d1! never returns", "1d1!", Array(3).fill("never_ends")],
    ["a 32-digit size wraps round", `1d1${"0".repeat(31)}`, Array(3).fill("bad_expression")],
    ["a product wraps round", "(d6 + 9) * 1000000000", Array(3).fill("overflow")],
    ["dividing by 0 gives a number", "d6 / (d1 - 1)", Array(3).fill("division_by_zero")],
    ["a vast pool hangs the service", "9999999d999999999", ["dice_budget_exhausted", "too_costly", "dice_budget_exhausted"]],
  ]) {
    it(fault, async () => {
      for (const [index, [path, options]] of EVALUATORS.entries()) {
        await server.refused(path, { expression, ...options }, 422, codes[index]);
      }
    });
  }

  it("a remainder favours low faces", async () => {
    const request = { expression: "1d1717986918 <= 858993459", seed: "fair", confidence: 0.9999 };
    const { mean, error_bound } = await server.post(ESTIMATE, request);
    assert.ok(Math.abs(mean - 0.5) <= error_bound, mean);
  });
});
