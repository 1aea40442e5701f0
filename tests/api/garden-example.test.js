// The manual's harness for scoring a program or a language model.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";

import { scratchFolder } from "./support/binary.js";
import { sharedServer } from "./support/server.js";

const EXAMPLES = "docs/examples/garden";

describe("the garden benchmark example", () => {
  const server = sharedServer();

  async function benchmark(command, ...flags) {
    const words = [`${EXAMPLES}/benchmark.py`, command, "--server", server.url, "--games", 1, ...flags];
    const { stdout, stderr } = await promisify(execFile)("python3", words.map(String));
    return { row: stdout.split("\n")[2], game: await server.get(/\/v1\/garden\/\S+/.exec(stderr)[0]) };
  }

  it("scores the example player's win against par", async () => {
    const { row, game } = await benchmark(`python3 ${EXAMPLES}/player.py`, "--level", 2);
    const { gardens, guesses } = game.score;
    const over = `${gardens < 7 ? "" : "+"}${gardens - 7}`;
    assert.equal(row, `| 2 | 1 of 1 | ${gardens} | ${over} | ${guesses} | 0 | 0 |`);
    assert.equal(game.reveal.rule, (await server.post("/v1/garden/rules", { level: 2, seed: 1 })).rule);
  });

  it("finds the last move in a chatty reply, passes a refusal back, and resigns in the end", async () => {
    const folder = scratchFolder();
    const reply = 'Not {"hint": true}, nor {this}, but\n```json\n{\n"rule": "atleast 1 Water"\n}\n```\n{}';
    writeFileSync(join(folder, "reply"), reply);
    const command = `sh -c 'cd "$0" && cat >prompt && cat reply' '${folder}'`;
    const { row, game } = await benchmark(command, "--level", 5, "--replies", 2);
    assert.deepEqual([row, game.status], ["| 5 | 0 of 1 | - | - | - | - | 2 |", "resigned"]);
    const prompt = readFileSync(join(folder, "prompt"), "utf8");
    assert.match(prompt, /Garden 1: black[^]*refused\. Guessing opens after 5/);
    assert.ok(!prompt.includes(game.reveal.rule) && !prompt.includes(game.id));
  });

  it("stops, and says so, if the player fails", async () => {
    await assert.rejects(benchmark("false"), { code: 1, stderr: /stopped: .*non-zero exit status 1/ });
  });

  it("has the par that the manual gives", () => {
    const manual = readFileSync("docs/garden-master.md", "utf8");
    const par = [...manual.matchAll(/^\| (\d) \| 200 of 200 \| (\d+) /gm)].map(([, level, n]) => `${level}: ${n}`);
    assert.ok(readFileSync(`${EXAMPLES}/benchmark.py`, "utf8").includes(`PAR = {${par.join(", ")}}`));
  });
});
