// The client's modules that need no browser.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { it } from "node:test";

import { sha256 } from "../../server/web/base/sha256.js";
import { percent } from "../../server/web/base/words.js";
import { chance } from "../../server/web/dice/chart/readings.js";
import { columns, valueRange } from "../../server/web/dice/chart/scale.js";
import { looksLikeProgram, namesIn } from "../../server/web/dice/names.js";
import { linesOf } from "../../server/web/dice/program/editor.js";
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

it("tells a program from an expression at a glance", () => {
  const programs = ["output 3d6", "\uFEFF outputd6", "\\ mine \\", "HIT_DIE : d8", "function: f X:n {", "loop N over {1..3} {", 'set "explode depth" to 3', "if 1 {\r\n\toutput 2\r\n}"];
  const expressions = ["", "3D6", "{N}: {N}d6", "d6 # output", "d6[output]", "{output} + 1", "if(d2 == 1, 2, 3)", "let {loop} = d6; {loop}", "[1:3]"];
  assert.deepEqual([...programs, ...expressions].filter(looksLikeProgram), programs);
});

it("colours and marks a program without changing its lines", () => {
  const text = 'output d6 \\ a\n"b \\ named "🎲 [X]"\n\n\tX: 1 \\\\\\ c\n"open';
  const kinds = linesOf(text).map((pieces) => pieces.flatMap(({ kind }) => kind ?? []));
  assert.deepEqual(kinds, [["keyword", "comment"], ["comment", "keyword", "string"], [], ["name", "comment"], ["string"]]);
  for (let start = 0; start <= text.length; start++) {
    for (let end = start + 1; end <= text.length + 1; end++) {
      const lines = linesOf(text, { start, end });
      assert.deepEqual(lines.map((pieces) => pieces.map((piece) => piece.text).join("").trimEnd()), text.split("\n"));
      const marked = lines.flat().filter((piece) => piece.marked).map((piece) => piece.text).join("");
      assert.ok(marked !== "" && marked.trim() === text.slice(start, end).replaceAll("\n", "").trim(), `${start} to ${end}`);
    }
  }
});

it("keeps what still fits when a condition becomes another kind", () => {
  assert.deepEqual(reopened(["atleast", "2", "Large Stone"], "exactly"), ["exactly", "2", "Large Stone"]);
  assert.deepEqual(reopened(["Plant", "above", "Water"], "every"), ["every", "Plant", "above", "Water"]);
  assert.deepEqual(reopened(["every", "Plant", "is", "in Top"], "odd"), ["odd", "Plant"]);
  assert.deepEqual(reopened(["odd", "Plant"], "more"), ["more", "", "Plant"]);
});
