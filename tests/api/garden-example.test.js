// The manual's harness for scoring a program or a language model.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";

import { scratchFolder, verify } from "./support/binary.js";
import { sharedServer, startServer } from "./support/server.js";

const EXAMPLES = "docs/examples/garden";
const PLAYER = `python3 ${EXAMPLES}/player.py`;

describe("the garden benchmark example", { concurrency: 2 }, () => {
  const shared = sharedServer();

  /** A player that runs a shell script in the output folder. */
  function bench({ script, server = shared } = {}) {
    const folder = scratchFolder();
    const command = script ? `sh -c 'cd "$0" && ${script}' '${folder}'` : PLAYER;
    const run = async (...flags) => {
      const words = ["-B", `${EXAMPLES}/benchmark.py`, command, "--server", server.url, "--output", folder, "--games", 1, ...flags];
      return (await promisify(execFile)("python3", words.map(String))).stdout.split("\n")[2];
    };
    const read = (name) => readFileSync(join(folder, name), "utf8");
    return { run, read, write: (name, text) => writeFileSync(join(folder, name), text), game: (name) => JSON.parse(read(`${name}.json`)) };
  }

  it("scores wins against par, with an interval, and keeps their records", async () => {
    const { run, game } = bench();
    const row = await run("--level", 1, "--games", 3, "--parallel", 3);
    const games = [1, 2, 3].map((seed) => game(`classic-1-seed-${seed}`));
    const points = games.map(({ score }) => 1400 / (7 + score.strokes));
    const mean = (points[0] + points[1] + points[2]) / 3;
    const margin = 4.3 * Math.sqrt(points.reduce((sum, each) => sum + (each - mean) ** 2, 0) / 2 / 3);
    const [, title, score, interval, bits, won] = row.split(/ ?\| ?/);
    assert.deepEqual([title, Number(score), won], ["All", Math.round(mean), "3 of 3"]);
    assert.equal(interval, `${Math.round(mean - margin)} to ${Math.round(mean + margin)}`);
    assert.ok(bits > 0.3 && bits < 3, bits);
    assert.equal(games[0].record.secret, (await shared.post("/v1/garden/rules", { level: 1, seed: 1 })).rule);
    assert.equal(games[0].transcript.length, games[0].record.events.length);
    assert.equal((await verify(games[0].record)).status, 0);
  });

  it("counts a game that is given up below any win", async () => {
    const { run, game, write } = bench();
    const scoreOf = async () => Number((await run("--level", 1, "--games", 2)).split("|")[2]);
    const [first, second] = [await scoreOf(), game("classic-1-seed-2")];
    write("classic-1-seed-2.json", JSON.stringify({ ...second, score: { strokes: 200 } }));
    const slow = await scoreOf();
    write("classic-1-seed-2.json", JSON.stringify({ ...second, status: "resigned" }));
    assert.ok(first > slow && slow > (await scoreOf()));
  });

  it("finds the last move in a chatty reply, passes a refusal back, and resigns in the end", async () => {
    const { run, read, write, game } = bench({ script: "cat >prompt && cat reply" });
    write("reply", 'Not {"hint": true}, nor {this}, but\n```json\n{\n"reasoning": "why not", "rule": "odd Water"\n}\n```\n{}');
    assert.equal(await run("--rulebook", "full", "--level", 5, "--replies", 2), "| All | 0 | - | - | 0 of 1 | 0 | 2 |");
    const { status, record, url } = game("full-5-seed-1");
    assert.deepEqual([status, record.options.rulebook], ["resigned", "full"]);
    assert.match(read("prompt"), /asmany[^]*Garden 1: black[^]*refused\. Guessing opens after 5/);
    assert.ok(![record.secret, url.slice(-32)].some((text) => read("prompt").includes(text)));
  });

  it("records a crash or a time-out and goes on, and a later run plays only what is missing", async () => {
    const { run, read, write, game } = bench({ script: "echo >>runs && . ./behaviour" });
    const flags = ["--level", 1, "--replies", 1, "--timeout", 2];
    write("behaviour", "exit 3");
    assert.match(await run(...flags, "--games", 2), /^\| All \| 0 \| 0 to 0 \| - \| 0 of 2 \| 2 \|/);
    write("behaviour", "sleep 600");
    assert.match(await run(...flags, "--games", 3), /0 of 3 \| 3 \|/);
    assert.match(game("classic-1-seed-2").failure, /status 3/);
    assert.match(game("classic-1-seed-3").failure, /no reply in 2 s/);
    write("behaviour", `echo '{"hint": true}'`);
    assert.match(await run(...flags, "--games", 3, "--retry-failed"), /0 of 3 \| 0 \|/);
    assert.equal(read("runs").length, 6);
    await assert.rejects(run("--replies", 9), { code: 1, stderr: /other settings/ });
  });

  it("waits out a rate limit", async (t) => {
    const server = await startServer(t, { flags: ["--rate-limit", 1] });
    const { run } = bench({ server, script: 'echo {\\"hint\\": true}' });
    assert.equal(await run("--level", 1, "--replies", 4), "| All | 0 | - | - | 0 of 1 | 0 | 0 |");
    assert.ok(server.events().some(({ status }) => status === 429));
  });
});
