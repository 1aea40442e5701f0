// Games of Karensansui: their moves, the text view and the daily garden.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { verify } from "./support/binary.js";
import { GAMES, drawing, garden, openUnlocked, unlock } from "./support/garden.js";
import { sharedServer, startServer } from "./support/server.js";

const SECRET = "atleast 2 Stone";
const TWO_STONES = garden({ 1: "small grey stone", 14: "large black stone" });

function counters({ correct_predictions, predictions_needed, can_guess, hints_left, moves_left }) {
  return [correct_predictions, predictions_needed, can_guess, hints_left, moves_left];
}

describe("garden games", () => {
  const server = sharedServer();

  const unlocked = (host = server) => openUnlocked(host, SECRET);

  it("opens with a white garden and a black one, at level 2 unless told", async () => {
    const { first } = await server.open(GAMES);
    assert.deepEqual([first.level, first.daily, first.guesses, first.hints], [2, null, [], []]);
    assert.deepEqual(counters(first), [0, 5, false, 4, 500]);
    assert.deepEqual(
      first.table.map(({ index, turn, flag, by }) => [index, turn, flag, by]),
      [[0, 0, "white", "master"], [1, 0, "black", "master"]],
    );
    assert.deepEqual([first.rulebook, first.par], ["classic", 7]);
    const own = (await server.open(GAMES, { rule: SECRET })).first;
    assert.deepEqual([own.level, own.rulebook, own.par], [null, null, null]);
  });

  it("refuses options that conflict, and a rule with nothing to find out", async () => {
    for (const [options, pointer] of [
      [{ rule: SECRET, level: 1 }, "/level"],
      [{ rule: SECRET, rulebook: "classic" }, "/rulebook"],
      [{ rule: SECRET, daily: "today" }, "/daily"],
      [{ daily: "today", seed: 1 }, "/seed"],
      [{ level: 0 }, "/level"],
    ]) {
      assert.equal((await server.refused(GAMES, options, 400, "bad_request")).pointer, pointer);
    }
    for (const [rule, says] of [["atmost 16 Water", /^Every/], ["atleast 9 Small and atleast 8 Large", /^No/]]) {
      assert.match((await server.refused(GAMES, { rule }, 422, "trivial_rule")).detail, says);
    }
  });

  it("opens guessing at the fifth right prediction, in a row or not", async () => {
    const game = await server.open(GAMES, { rule: SECRET });
    const predictions = ["black", "white", "Black", "BLACK", "white", "black", "black"];
    let right = 0;
    for (const [square, prediction] of predictions.entries()) {
      await game.refused("guesses", { rule: SECRET }, 409, "guess_locked");
      const reply = await game.move("gardens", { garden: garden({ [square]: "water" }), prediction });
      right += prediction !== "white";
      assert.deepEqual([reply.index, reply.flag, reply.correct], [square + 2, "black", prediction !== "white"]);
      assert.deepEqual(counters(reply), [right, 5 - right, right === 5, 4, 499 - square]);
    }
    assert.deepEqual((await game.view()).table[3], {
      index: 3,
      turn: 2,
      garden: garden({ 1: "water" }),
      flag: "black",
      by: "student",
      prediction: "white",
      correct: false,
    });
  });

  it("gives nothing for a garden on the table, however it is written", async () => {
    const game = await server.open(GAMES, { rule: SECRET });
    const first = await game.move("gardens", { garden: TWO_STONES, prediction: "white" });
    const again = { garden: drawing(TWO_STONES), prediction: "white" };
    assert.match((await game.refused("gardens", again, 409, "garden_on_table")).detail, /number 2/);
    const opening = { garden: game.first.table[0].garden, prediction: "white" };
    await game.refused("gardens", opening, 409, "garden_on_table");
    assert.deepEqual(await game.move("gardens", { ...again, turn: 0 }), first, "a retry is not refused");
    assert.deepEqual(counters(await game.view()), [1, 4, false, 4, 499]);
  });

  it("answers a wrong guess with a new garden, and lists the old ones against it", async () => {
    const game = await unlocked();
    const before = (await game.view()).table;
    const reply = await game.move("guesses", { rule: "at least 1 rock" });
    const stones = (rows) => rows.flat().filter((square) => square.endsWith("stone")).length;
    const { index, garden: shown, flag } = reply.counterexample;
    assert.deepEqual([reply.rule, reply.correct, reply.status], ["atleast 1 Stone", false, "active"]);
    assert.deepEqual([index, stones(shown), flag], [7, 1, "black"]);
    const against = before.filter((entry) => stones(entry.garden) === 1).map((entry) => entry.index);
    assert.ok(against.length > 0);
    assert.deepEqual(reply.refuted_by, against);

    const { table, guesses } = await game.view();
    assert.deepEqual(table[7], { ...reply.counterexample, turn: 6, by: "master" });
    assert.deepEqual(guesses.map((guess) => ({ ...guess, status: "active" })), [{ ...reply, sentence: "A garden follows the rule when there is at least 1 stone." }]);
  });

  it("is won by any wording, and then has a score and a sentence", async () => {
    const game = await unlocked();
    await game.move("hints");
    await game.move("guesses", { rule: "atleast 1 Stone" });
    await game.move("guesses", { rule: "rock left of rock or Stone above Stone" });
    const view = await game.view();
    assert.deepEqual([view.status, view.can_guess], ["won", false]);
    assert.deepEqual(view.score, { gardens: 5, guesses: 2, hints: 1, strokes: 10 });
    assert.deepEqual([view.guesses[1].counterexample, view.guesses[1].refuted_by], [null, []]);
    assert.equal(view.reveal.rule, SECRET);
    assert.equal(view.reveal.sentence, "A garden follows the rule when there are at least 2 stones.");
    await game.refused("hints", {}, 409, "session_over");
  });

  it("gives its hints in order, from the shape to the properties", async () => {
    const game = await server.open(GAMES, { rule: "exactly 2 Plant and not Water above Large" });
    for (let left = 3; left >= 0; left--) assert.equal((await game.move("hints")).hints_left, left);
    await game.refused("hints", {}, 409, "no_more_hints");
    assert.deepEqual((await game.view()).hints.map(({ turn, text }) => `${turn}: ${text}`), [
      '1: The rule has 2 conditions, joined by "and". It uses "not".',
      "2: The rule looks only at how many there are of something and which column or row things are in.",
      "3: The rule speaks only of size, type (Buddha, Plant or Stone) and squares without a feature (Water or Empty).",
      "4: The rule names Large, Plant and Water, and no other property.",
    ]);
    assert.deepEqual((await game.move("resign")).score, { gardens: 0, guesses: 0, hints: 4, strokes: 12 });
  });

  it("spends no turn on a guess that the solver cannot settle", async (t) => {
    const host = await startServer(t, { flags: ["--solver-conflicts", 1] });
    const game = await unlocked(host);
    const before = await game.view();
    const rule = `${SECRET} or (atleast 6 Black and atleast 6 White and atleast 5 Grey)`;
    await game.refused("guesses", { rule, turn: 5 }, 422, "undecided");
    assert.deepEqual(await game.view(), before);

    await host.restart([]);
    assert.deepEqual(await game.view(), before);
    assert.equal((await game.move("guesses", { rule, turn: 5 })).status, "won");
  });

  it("draws the table as text, and shows the rule only at the end", async () => {
    const game = await unlocked();
    const text = async () => (await server.send("GET", `${game.path}?format=text`)).text;
    const [white, black] = game.first.table.map((entry) => drawing(entry.garden));
    const opening = `Garden 0: white, shown by the Master\n${white}\nGarden 1: black, shown by the Master\n${black}\n`;
    assert.ok((await text()).startsWith(`${opening}Garden 2: black, built by the Student, who predicted rightly\n`));

    const { text: hint } = await game.move("hints");
    await game.move("guesses", { rule: "atleast 1 Water" });
    assert.deepEqual([game.first.strokes, (await game.view()).strokes], [0, 10]);
    const standing = "Strokes: 10. You may guess the rule. Hints left: 3. Moves left: 493.\n";
    assert.ok((await text()).endsWith(`Hint: ${hint}\nGuess: atleast 1 Water. Wrong: see garden 7.\n${standing}`));
    const accepted = await server.send("GET", game.path, { headers: { Accept: "text/plain" } });
    assert.equal(accepted.text, await text());

    await game.move("resign");
    assert.match(await text(), /Status: resigned\. Gardens: 5\. Guesses: 1\. Hints: 1\. Strokes: 10\.\nRule: atleast 2 Stone\n/);
  });

  it("deals the engine's stored games", async () => {
    const stored = readFileSync(new URL("../engine/garden/playthrough.txt", import.meta.url), "utf8");
    const guess = /^guess (.*)$/m.exec(stored)[1];
    const games = [...stored.matchAll(/^level (\d), seed (1): (.*)\n((?: {2}\w+ \|.*\n)+)/gm)];
    assert.equal(games.length, 5);
    const initials = (square) => (square === "empty" ? "." : square.replaceAll(/(\w)\w* ?/g, "$1"));
    const line = ({ flag, garden: rows }) =>
      `  ${flag} | ${rows.map((row) => row.map(initials).join(" ")).join(" | ")}\n`;
    for (const [, level, seed, rule, shown] of games) {
      const options = { level: Number(level), seed };
      assert.equal((await server.post("/v1/garden/rules", options)).rule, rule);
      const game = await server.open(GAMES, options);
      await unlock(game, rule);
      const { counterexample } = await game.move("guesses", { rule: guess });
      assert.equal([...game.first.table, counterexample].map(line).join(""), shown);
      assert.equal((await game.move("resign")).reveal.rule, rule);
    }
  });

  describe("the daily garden", () => {
    const commitment = async (options, host = server) => (await host.open(GAMES, options)).first.commitment;

    it("is one game for each date, level and store", async (t) => {
      const host = await startServer(t);
      const day = { daily: "2024-02-29", level: 3 };
      const first = await commitment(day, host);
      await host.restart();
      assert.equal(await commitment({ ...day, daily: " 2024-02-29\n" }, host), first);
      const others = [
        await commitment({ ...day, daily: "2024-03-01" }, host),
        await commitment({ ...day, level: 4 }, host),
        await commitment(day),
      ];
      assert.equal(new Set([first, ...others]).size, 4);
    });

    it("binds `today` to its date, in the record too", async () => {
      const today = () => new Date().toISOString().slice(0, 10);
      const before = today();
      const game = await server.open(GAMES, { daily: "Today" });
      const { daily } = game.first;
      assert.ok([before, today()].includes(daily));
      assert.equal(await commitment({ daily, level: 2 }), game.first.commitment);
      await game.move("resign");
      const record = await game.record();
      assert.deepEqual(record.options, { level: 2, rulebook: "classic", daily });
      assert.equal((await verify(record)).status, 0);
    });

    it("refuses a day to come, and what is no date or could be two", async () => {
      for (const daily of ["2999-01-01", "2023-02-29", "2024-1-5", "01/05/2024", "2024-01-05T00:00Z", "tomorrow", ""]) {
        const problem = await server.refused(GAMES, { daily }, 400, "bad_request");
        assert.equal(problem.pointer, "/daily");
        assert.match(problem.detail, daily === "2999-01-01" ? /not open yet/ : /written like \d{4}-/);
      }
    });
  });
});
