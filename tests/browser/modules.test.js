// The client's modules that need no browser.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { it } from "node:test";

import { sha256 } from "../../server/web/base/sha256.js";
import { percent } from "../../server/web/base/words.js";
import { namesIn } from "../../server/web/dice/names.js";
import { chance } from "../../server/web/dice/readings.js";
import { columns, valueRange } from "../../server/web/dice/scale.js";
import { reopened } from "../../server/web/garden/rule-words.js";

/** An estimate with these equally likely values. */
function uniform(values) {
  const count = values.length;
  const outcomes = values.map((value, at) => ({ value, probability: 1 / count, at_most: (at + 1) / count, at_least: (count - at) / count }));
  return { outcomes, min: values[0], max: values.at(-1) };
}

it("hashes as Node does, at every length around a block's end", () => {
  for (let length = 0; length < 200; length++) {
    const text = `${"x".repeat(length)}${length % 3 ? "" : "é🎲"}`;
    assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
  }
});

it("never rounds a chance to impossible or certain", () => {
  assert.deepEqual([0, 1e-9, 1.234e-5, 0.00456, 0.125, 1 - 1e-9, 1].map(percent), ["0%", "<0.000001%", "0.0012%", "0.46%", "12.5%", ">99.99%", "100%"]);
});

it("reads chances between and beyond the outcomes", () => {
  const read = (reading) => [0, 2, 3, 4, 9].map((value) => chance(uniform([2, 4]), reading, value));
  assert.deepEqual(read("probability"), [0, 0.5, 0, 0.5, 0]);
  assert.deepEqual(read("at_least"), [1, 1, 0.5, 0.5, 0]);
  assert.deepEqual(read("at_most"), [0, 0.5, 0.5, 1, 1]);
});

it("charts the widest range in few columns, and loses no spike", () => {
  const estimate = uniform([-(2 ** 31), 12345, 2 ** 31 - 1]);
  const drawn = columns(estimate, "probability", valueRange([estimate]), 150);
  assert.equal(drawn.length, 150);
  assert.equal(drawn.filter(({ height }) => height === 1 / 3).length, 3);
});

it("finds the names that need values, and no others", () => {
  const names = (expression) => Object.values(namesIn(expression));
  assert.deepEqual(names("{n}, {size}: {n}d{size} + { to  hit } + {to hit}"), [["n", "size"], ["to hit"]]);
  assert.deepEqual(names("let {p} = 8d6; {r}@(1d6) * {r} + {p} + @abilities.str.mod"), [[], ["abilities.str.mod"]]);
  assert.deepEqual(names("2d6[fire @home] + [1:{top}] + {a # b} # and {c}"), [[], ["top", "a # b"]]);
});

it("keeps what still fits when a condition becomes another kind", () => {
  assert.deepEqual(reopened(["atleast", "2", "Large Stone"], "exactly"), ["exactly", "2", "Large Stone"]);
  assert.deepEqual(reopened(["Plant", "above", "Water"], "every"), ["every", "Plant", "above", "Water"]);
  assert.deepEqual(reopened(["every", "Plant", "is", "in Top"], "odd"), ["odd", "Plant"]);
  assert.deepEqual(reopened(["odd", "Plant"], "more"), ["more", "", "Plant"]);
});
