// Programs by REST, and `parlor dice`. The language itself is tested in tests/engine/dice/program.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";

import { binary, contract, parlor, scratchFolder } from "./support/binary.js";
import { sharedServer, startServer } from "./support/server.js";

const PROGRAMS = "/v1/dice/programs";
const JOBS = "/v1/dice/jobs";
const LONG = "function: f S:s { result: 1@S } output [f 22d12]";

describe("programs", () => {
  const server = sharedServer();

  it("give each output its summary and outcomes", async () => {
    const program = 'output 2d2 - 3 named "a \\"\noutput {}';
    assert.deepEqual(await server.post(PROGRAMS, { program, quantiles: [0.25, 1] }), {
      warnings: [],
      outputs: [
        {
          name: "a \\",
          min: -1,
          max: 1,
          mean: 0,
          stddev: 0.70710678118655,
          quantiles: [{ p: 0.25, value: -1 }, { p: 1, value: 1 }],
          outcomes: [
            { value: -1, probability: 0.25, at_most: 0.25, at_least: 1 },
            { value: 0, probability: 0.5, at_most: 0.75, at_least: 0.75 },
            { value: 1, probability: 0.25, at_most: 1, at_least: 0.25 },
          ],
        },
        { name: "output 2", min: null, max: null, mean: null, stddev: null, quantiles: null, outcomes: [] },
      ],
    });
    const { outputs } = await server.post(PROGRAMS, { program: "output 3", quantiles: [], outcomes: false });
    assert.deepEqual(outputs, [{ name: "output 1", min: 3, max: 3, mean: 3, stddev: 0, quantiles: [] }]);
  });

  it("keep all 64 bits, and no name can be a formula in CSV", async () => {
    const body = { program: 'output -(2 ^ 62) - d2 named "@x, y" output 0 named ""' };
    const { text } = await server.send("POST", `${PROGRAMS}?format=csv`, { body });
    assert.deepEqual(text.split("\r\n").slice(1), [
      `"'@x, y",-4611686018427387906,0.5,0.5,1`,
      `"'@x, y",-4611686018427387905,0.5,1,0.5`,
      ",0,1,1,1",
      "",
    ]);
  });

  it("have the line and span of a warning or a refusal", async () => {
    const [warning] = (await server.post(PROGRAMS, { program: "\\é\\\r\noutput 1 / 0" })).warnings;
    assert.deepEqual([warning.code, warning.line, warning.span], ["division_by_zero", 2, { start: 12, end: 17 }]);
    for (const [last, code] of [["output X", "bad_program"], ["output 9^99", "overflow"], ["output d(9^9)", "too_costly"]]) {
      const { line, span, pointer } = await server.refused(PROGRAMS, { program: `\n\n${last}` }, 422, code);
      assert.deepEqual([line, span.start, pointer], [3, 9, "/program"]);
    }
  });

  it("are not taken as expressions, and the refusal says where they go", async () => {
    for (const path of ["/v1/dice/estimate", "/v1/dice/roll", JOBS]) {
      const { detail } = await server.refused(path, { expression: "X: 2\noutput Xd6" }, 422, "bad_expression");
      assert.ok(detail.includes(PROGRAMS), detail);
    }
  });

  it("are offered a job only if one would help, and keep to the limit on a reply", async (t) => {
    const small = await startServer(t, { flags: ["--call-exact-steps", 1e6, "--reply-bytes", 100000] });
    for (const [program, advice] of [
      [LONG, JOBS],
      [LONG.replace("22d12", "99d99"), null],
      ["output d5000", "`outcomes` to false"],
    ]) {
      const { detail } = await small.refused(PROGRAMS, { program }, 422, "too_costly");
      assert.ok(advice ? detail.includes(advice) : !detail.includes(JOBS), detail);
    }
    await small.refused(`${PROGRAMS}?format=csv`, { program: "output d9000" }, 422, "too_costly");
    await small.post(PROGRAMS, { program: "output d5000", outcomes: false });
  });

  it("are a job's one field beyond those of an estimate", () => {
    const fields = (name) => Object.keys(contract.document.components.schemas[name].properties).sort();
    assert.deepEqual(fields("DiceJobRequest"), [...fields("DiceEstimateRequest"), "program"].sort());
  });
});

describe("parlor dice", () => {
  const server = sharedServer();
  const program = 'output d2 named "coin\u001b" output d{} output 1 / 0';

  it("prints a table with bars, from words with or without quotes", async () => {
    const { stdout } = await parlor(["dice", "2d2", "-", "3"]);
    assert.match(stdout, /^2d2 - 3: mean 0\.00, standard deviation 0\.71\n/i);
    assert.deepEqual(stdout.split("\n").slice(1, 4), [
      "value    chance  at least",
      `   -1    25.00%   100.00%  ${"█".repeat(20)}`,
      `    0    50.00%    75.00%  ${"█".repeat(40)}`,
    ]);
    assert.match((await parlor(["dice", "9d6"])).stdout, /\n +10 +<0\.01% +>99\.99%\n/);
  });

  it("prints a program's outputs, and its warnings apart", async () => {
    const { status, stdout, stderr } = await parlor(["dice", "--program", "-"], { input: program });
    assert.equal(status, 0);
    assert.match(stdout, /^coin\?: mean 1\.50[^]*\n\noutput 2: no outcomes\n\noutput 3: /);
    assert.match(stderr, /^parlor: line 1: warning: .*divide by 0.*\n.*\n +\^{5}\n$/);
    assert.equal((await parlor(["dice", program])).stdout, stdout);
  });

  it("gives what the API gives", async () => {
    for (const [words, path, body] of [
      [["--program", "-"], PROGRAMS, { program }],
      [["4d6kh3"], "/v1/dice/estimate", { expression: "4d6kh3" }],
      [["4d6kh3", "--roll", "--seed", "s"], "/v1/dice/roll", { expression: "4d6kh3", seed: "s" }],
    ]) {
      const printed = async (...more) => (await parlor(["dice", ...words, ...more], { input: program })).stdout;
      const reply = await server.post(path, body);
      assert.deepEqual(JSON.parse(await printed("--json")), reply);
      if (body.seed) assert.equal(await printed(), `${reply.text}\n`);
      else assert.equal(await printed("--csv"), (await server.send("POST", `${path}?format=csv`, { body })).text);
    }
  });

  it("points at a mistake, past tabs and wide letters", async () => {
    const file = join(scratchFolder(), "typo.txt");
    writeFileSync(file, 'output 1\r\n\toutput 2 named "骰" %\r\n');
    const { status, stdout, stderr } = await parlor(["dice", "--program", file]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.ok(stderr.startsWith(`parlor: ${file}, line 2: `), stderr);
    assert.deepEqual(stderr.split("\n").slice(1), ['   output 2 named "骰" %', `${" ".repeat(23)}^`, ""]);
    const refusal = await parlor(["dice", "--json", `${"1 + ".repeat(99)}$`]);
    assert.deepEqual([refusal.status, JSON.parse(refusal.stdout).code], [1, "bad_expression"]);
    const [, line, marks] = refusal.stderr.split("\n");
    assert.ok(line.length < 80 && line[marks.indexOf("^")] === "$", refusal.stderr);
  });

  it("refuses flags that do not go together", async () => {
    for (const words of [[], ["d6", "--program", "-"], ["d6", "--json", "--csv"], ["output 1", "--roll"]]) {
      assert.equal((await parlor(["dice", ...words])).status, 2, words.join(" "));
    }
  });

  it("shows progress on a terminal", async () => {
    const slow = `${binary} dice '${LONG.replace("22d12", "30d12")}'`;
    const words = ["--quiet", "--command", `timeout 2 ${slow} || true`, "/dev/null"];
    assert.match((await promisify(execFile)("script", words)).stdout, /\rWorking: +\d+%/);
  });
});
