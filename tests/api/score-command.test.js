// `parlor score`, on files and on programs.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { fileURLToPath } from "node:url";

import { binary, parlor, scratchFolder } from "./support/binary.js";
import { DECK, houseCost, houseTree } from "./support/cards.js";

const EXAMPLE = fileURLToPath(new URL("../../docs/examples/strategy.py", import.meta.url));

const scoreOf = async (words, input) => {
  const { status, stdout, stderr } = await parlor(["score", "--json", ...words], { input });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
};

describe("parlor score", { concurrency: 4 }, () => {
  it("scores the house's tree, beside the house", async () => {
    const tree = await houseTree(2, "classic");
    const score = await scoreOf(["-"], tree);
    assert.deepEqual([score.cards, score.answers, score.total, score.mean, score.worst], [2, 1326, 4732, 4732 / 1326, 5]);
    assert.equal(score.sha256, createHash("sha256").update(tree).digest("hex"));
    const lengths = (await parlor(["strategy", "--strategy", "classic"])).stdout.trim().split("\n").map((game) => game.split("|").length);
    const histogram = [1, 2, 3, 4, 5].map((guesses) => ({ guesses, games: lengths.filter((n) => n === guesses).length }));
    assert.deepEqual(score.histogram, histogram);
    assert.deepEqual(await scoreOf(["-"], `\uFEFF${tree.replaceAll("\n", "\r\n")}`), score);

    const { stdout } = await parlor(["score", "-"], { input: tree });
    assert.match(stdout, /yours +4732 +3.5686 +5\nhouse best +4697 +3.5422 +5 +proved optimal\nhouse classic +4732 +3.5686 +5\n/);
  });

  it("gives the cost on a priced deck, beside the house's, and tells a program the prices", async () => {
    const prices = DECK.map((_, at) => 1 + ((at * 5) % 9));
    const [list, season] = ["list", "season"].map((name) => join(scratchFolder(), name));
    writeFileSync(list, JSON.stringify(prices));
    writeFileSync(season, `\uFEFF${JSON.stringify({ season: "2027-01", prices }, null, 2).replace(/(\d),/g, "$1.0,").replaceAll("\n", "\r\n")}`);
    const [tree, best, thrifty] = await Promise.all([houseTree(2, "best"), houseCost(2, "best", prices), houseCost(2, "thrifty", prices)]);
    const score = await scoreOf(["--prices", list, "-"], tree);
    assert.deepEqual([score.total, score.cost, score.mean_cost], [4697, best, best / 1326]);
    const { stdout } = await parlor(["score", "--prices", season, "-"], { input: tree });
    assert.match(stdout, new RegExp(`yours .* ${best} .*\\nhouse best .* ${best} .*\\n.*\\nhouse thrifty .* ${thrifty} `));

    const saved = join(scratchFolder(), "tree");
    await scoreOf(["--save", saved, "--", "python3", EXAMPLE]);
    const [blind, heeding] = [await scoreOf(["--prices", list, saved]), await scoreOf(["--prices", "-", "--", "python3", EXAMPLE], JSON.stringify(prices))];
    assert.ok(heeding.cost < 0.9 * blind.cost, `${heeding.cost} against ${blind.cost}`);
  });

  it("names the fault in a deck", async () => {
    const prices = DECK.map(() => 5);
    for (const [words, deck, status, says] of [
      [[], prices.slice(1), 1, /must list 52 numbers.* This has 51/],
      [[], [...prices.slice(0, 13), 10, ...prices.slice(14)], 1, /price of 2D must be a whole number from 1 to 9/],
      [[], { code: "not_found" }, 1, /holds no prices/],
      [["--cards", 4], prices, 2, /2 or 3 cards, not 4/],
      [["--strategy", "best"], prices, 2, /thrifty and --prices go together/],
    ]) {
      const result = await parlor(["strategy", "--strategy", "thrifty", "--prices", "-", ...words], { input: JSON.stringify(deck) });
      assert.deepEqual([result.status, result.stdout], [status, ""]);
      assert.match(result.stderr, says);
    }
    assert.match((await parlor(["score", "--prices", "-", "-"])).stderr, /cannot both be on standard input/);
  });

  it("names the fault in a file, and exits with 1", async () => {
    const huge = join(scratchFolder(), "huge");
    writeFileSync(huge, "");
    truncateSync(huge, 1 << 30);
    for (const [path, input, says] of [
      ["-", "# mine\n5C JD\n2C \x1b[2J", /Line 3: "\?\[2J" is not a card.* after 5C JD \(0,0,0,0,0\)\.\n$/],
      ["-", "5C JD", /ends after 1 guess,/],
      ["-", "2C 3C\n".repeat(30), /Line 20: .*twentieth/],
      ["-", "", /It is empty/],
      ["-", Buffer.from("\uFEFF5C JD", "utf16le"), /It is not UTF-8/],
      ["-", Buffer.from("5C JD", "utf16le"), /It is not UTF-8/],
      ["no-such-tree", "", /no-such-tree: It cannot be opened/],
      [huge, "", /over the limit of 48 MiB/],
    ]) {
      const { status, stdout, stderr } = await parlor(["score", path], { input });
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, says);
    }
    for (const words of [[], ["--"], ["--save", "x", "-"], ["tree", "--", "true"]]) {
      assert.equal((await parlor(["score", ...words])).status, 2);
    }
  });

  it("asks a program, and saves its tree", async () => {
    const saved = join(scratchFolder(), "tree");
    const score = await scoreOf(["--save", saved, "--", "python3", EXAMPLE]);
    assert.deepEqual(await scoreOf([saved]), score);
    assert.equal(score.sha256, createHash("sha256").update(readFileSync(saved)).digest("hex"));
  });

  it("sends a history as a game's view has it, and leaves standard error alone", async () => {
    const script = 'read -r a; echo 8C; read -r b; echo "$a$b" >&2';
    const { stderr } = await parlor(["score", "--cards", 1, "--", "sh", "-c", script]);
    const feedback = { correct_cards: 0, lower_ranks: 0, correct_ranks: 0, higher_ranks: 1, correct_suits: 0 };
    const lines = [[], [{ guess: ["8C"], feedback }]].map((history) => JSON.stringify({ cards: 1, history }));
    assert.equal(stderr.split("\n")[0], lines.join(""));
  });

  // The reply comes only once standard error is closed, so a `sleep` left running would hang these.
  for (const [script, says] of [
    ["sleep 600 & echo 8C; exit 3", /exited with status 3 .* after 8C \(0,0,0,1,0\)/],
    ["kill -KILL $$", /ended by a signal/],
    ["exec >&-; sleep 600", /closed its output/],
    ["echo hello; sleep 600", /printed "hello" where a hand was due.* the opening/],
    ["printf 8C; sleep 600", /no line for 1 s.*flush/],
    ["printf '8\\000C\\n'; sleep 600", /zero byte/],
    ["cat /dev/zero", /4096 bytes with no line feed/],
    ["yes 2C", /twentieth/],
  ]) {
    it(`reports and ends a program that does \`${script}\``, { timeout: 60_000 }, async () => {
      const folder = scratchFolder();
      const saved = join(folder, "tree");
      writeFileSync(saved, "older");
      const { status, stderr } = await parlor(["score", "--cards", 1, "--seconds", 1, "--save", saved, "--", "sh", "-c", script]);
      assert.match(stderr, says);
      assert.deepEqual([status, readdirSync(folder), readFileSync(saved, "utf8")], [1, ["tree"], "older"]);
    });
  }

  it("keeps the score of a program that will not go", { timeout: 60_000 }, async () => {
    const script = `printf '${await houseTree(1, "best")}bye'; sleep 600`;
    const { status, stdout, stderr } = await parlor(["score", "--cards", 1, "--seconds", 1, "--json", "--", "sh", "-c", script]);
    assert.deepEqual([status, JSON.parse(stdout).total], [0, 180]);
    assert.match(stderr, /went on printing/);
  });

  it("refuses before it starts, if it cannot start or cannot save", async () => {
    assert.match((await parlor(["score", "--", "no-such-program"])).stderr, /cannot be started: No such file/);
    const { status, stderr } = await parlor(["score", "--save", "no/such/folder", "--", "sh", "-c", "echo began >&2"]);
    assert.deepEqual([status, stderr], [1, "parlor: no/such/folder: It cannot be written: No such file or directory.\n"]);
  });

  it("takes the program with it when interrupted", { timeout: 60_000 }, async () => {
    const child = spawn(binary, ["score", "--seconds", "600", "--", "sh", "-c", "sleep 600 & echo began >&2; wait"]);
    await once(child.stderr, "data");
    child.kill("SIGINT");
    assert.deepEqual(await once(child, "close"), [null, "SIGINT"]);
  });
});
