// Card games, guessers, and their records.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { describe, it } from "node:test";

import { assertCaught, verify } from "./support/binary.js";
import { feedback } from "./support/cards.js";
import { sharedServer } from "./support/server.js";

const GAMES = "/v1/cards/games";
const GUESSERS = "/v1/cards/guessers";

describe("card sessions", () => {
  const server = sharedServer();

  /** Sets a guesser against a game, and gives both once they are over. */
  async function duel(cards, strategy) {
    const game = await server.open(GAMES, { cards, seed: `duel ${cards}` });
    const guesser = await server.open(GUESSERS, { cards, strategy });
    for (let step = guesser.first; step.status === "active"; ) {
      const played = await game.move("guesses", { guess: step.guess });
      step = await guesser.move("feedback", { feedback: played.feedback });
    }
    return [game, guesser];
  }

  it("has the guesser win a game of each size", async () => {
    for (const cards of [1, 2, 3, 4, 5]) {
      const [game, guesser] = await Promise.all((await duel(cards, "best")).map((s) => s.view()));
      assert.deepEqual([game.status, guesser.status], ["won", "solved"]);
      assert.deepEqual([guesser.guess, guesser.candidates], [game.reveal.answer, 1]);
      assert.deepEqual(guesser.history, game.history);
      assert.equal(game.guesses_left, 20 - game.history.length);
      for (const step of game.history) {
        assert.deepEqual(step.feedback, feedback(game.reveal.answer, step.guess));
      }
    }
  });

  it("deals the same hand from a seed for ever", async () => {
    const game = await server.open(GAMES, { cards: 5, seed: "cards" });
    assert.equal((await game.move("resign")).reveal.secret, "2C 8C JC AC 5D");
  });

  it("is lost after 20 wrong guesses, and may be won with the twentieth", async () => {
    for (const [guess, status] of [["2C 4C", "lost"], ["ks as", "won"]]) {
      const game = await server.open(GAMES, { answer: "A♠ K♠" });
      for (let left = 19; left > 0; left--) {
        const reply = await game.move("guesses", { guess: "2C 3C" });
        assert.deepEqual([reply.status, reply.guesses_left], ["active", left]);
      }
      await game.refused("guesses", { guess: "2C" }, 422, "bad_hand");
      const last = await game.move("guesses", { guess });
      assert.deepEqual([last.status, last.guesses_left, last.reveal.secret], [status, 0, "KS AS"]);
      await game.refused("guesses", { guess }, 409, "session_over");
      assert.equal((await verify(await game.record())).status, 0);
    }
  });

  it("takes its size from an answer of your own", async () => {
    assert.equal((await server.open(GAMES, { answer: "2C 3C 4C" })).first.cards, 3);
    assert.equal((await server.open(GAMES, { answer: "2C", cards: 1 })).first.cards, 1);
    await server.refused(GAMES, { answer: "2C", cards: 2 }, 400, "bad_request");
    await server.refused(GAMES, { answer: "2C 2C" }, 422, "bad_hand");
  });

  it("knows a retry however it is spelled", async () => {
    const game = await server.open(GAMES, { answer: "2C 3C" });
    const reply = await game.move("guesses", { guess: ["TS", "4C"], turn: 0 });
    assert.deepEqual(await game.move("guesses", { guess: "4c 10s", turn: 0 }), reply);
    const guesser = await server.open(GUESSERS);
    const given = feedback(["2C", "3C"], guesser.first.guess);
    const next = await guesser.move("feedback", { feedback: given, turn: 0 });
    const listed = `{"turn": 0, "feedback": [${Object.values(given).map((n) => `${n}.0`)}]}`;
    assert.deepEqual(await guesser.move("feedback", listed), next);
  });

  it("lets a slip in feedback be corrected", async () => {
    const guesser = await server.open(GUESSERS, { strategy: "classic" });
    const good = feedback(["2C", "3C"], guesser.first.guess);
    const slips = [
      [[2, 0, 0, 0, 0], "/feedback", /also counts as a correct rank/],
      [[0, 0, 0, 0], "/feedback", /five numbers/],
      ["none", "/feedback", /five numbers/],
      [7, "/feedback", /five numbers/],
      [[0, 0, 0.5, 0, 0], "/feedback/2", /`correct_ranks`.* whole number from 0 to 2/],
      [[0, -1, 0, 0, 0], "/feedback/1", /`lower_ranks`/],
      [{ ...good, higher_ranks: 2 ** 32 }, "/feedback/higher_ranks", /from 0 to 2/],
      [{ ...good, correct_suits: undefined }, "/feedback/correct_suits", /is missing/],
      [{ ...good, low_ranks: 1 }, "/feedback", /`low_ranks`. The nearest is `lower_ranks`/],
    ];
    const before = await guesser.view();
    for (const [slip, pointer, says] of slips) {
      const problem = await guesser.refused("feedback", { feedback: slip }, 422, "impossible_feedback");
      assert.equal(problem.pointer, pointer);
      assert.match(problem.detail, says);
    }
    assert.deepEqual(await guesser.view(), before);
    await guesser.move("feedback", { feedback: good });
    const late = await guesser.refused("feedback", { feedback: [0, 0, 0, 2, 0] }, 422, "impossible_feedback");
    assert.match(late.detail, /guess 2 .* contradicts the feedback before it/);
  });

  it("reads hands and feedback as the original program prints them", async () => {
    const game = await server.open(GAMES, { answer: "[3C,4H]" });
    assert.equal((await game.move("guesses", { guess: "[4H,3C]" })).status, "won");
    const guesser = await server.open(GUESSERS);
    const given = Object.values(feedback(["3C", "4H"], guesser.first.guess));
    const next = await guesser.move("feedback", { feedback: `(${given})`, turn: 0 });
    for (const same of [given, given.join(" ")]) {
      assert.deepEqual(await guesser.move("feedback", { feedback: same, turn: 0 }), next);
    }
  });

  it("takes feedback back, to the guess that it made there", async () => {
    const guesser = await server.open(GUESSERS, { cards: 3 });
    const tell = (answer, { guess }) => guesser.move("feedback", { feedback: feedback(answer, guess) });
    const [wrong, right] = [["2C", "KD", "AS"], ["3C", "4H", "9H"]];
    await guesser.refused("undo", {}, 409, "nothing_to_undo");
    const second = await tell(wrong, guesser.first);
    const before = await guesser.view();
    await tell(wrong, second);
    const back = await guesser.move("undo", { turn: 2 });
    assert.deepEqual(back, { ...second, turn: 3 });
    assert.deepEqual(await guesser.move("undo", { turn: 2 }), back);
    const after = await guesser.view();
    assert.deepEqual(after, { ...before, turn: 3, expires_at: after.expires_at });
    for (const to of [1, 21]) await guesser.refused("undo", { to }, 409, "nothing_to_undo");
    await guesser.refused("undo", { to: -1 }, 400, "bad_request");

    await tell(wrong, second);
    let step = await guesser.move("undo", { to: 0 });
    assert.deepEqual([step.guess, step.candidates], [guesser.first.guess, 22100]);
    while (step.status === "active") step = await tell(right, step);
    assert.deepEqual(step.guess, right);
    await guesser.refused("undo", {}, 409, "session_over");

    const record = await guesser.record();
    for (const each of [record, { ...record, engine: "another" }]) {
      assert.equal((await verify(each)).status, 0);
      await assertCaught(each, (r) => (r.events[2].reply.guess = ["2C", "3C", "4C"]), /turn 3.*`guess`/);
      for (const to of [0, 2, -1, "1"]) await assertCaught(each, (r) => (r.events[2].request.to = to), /turn 3/);
    }
  });

  it("takes nothing back from turn 500 on, and can still be solved", async () => {
    const guesser = await server.open(GUESSERS, { cards: 1 });
    const tell = ({ guess }) => guesser.move("feedback", { feedback: feedback(["AS"], guess) });
    let step = await tell(guesser.first);
    while (step.turn < 499) {
      await tell(step);
      step = await guesser.move("undo");
    }
    step = await tell(await guesser.move("undo"));
    await guesser.refused("undo", {}, 409, "no_more_undos");
    while (step.status === "active") step = await tell(step);
    assert.deepEqual(step.guess, ["AS"]);
  });

  it("finds the slips in any history", async () => {
    const answer = ["3C", "4H"];
    const history = [["2C", "5H"], ["KD", "AS"], ["3C", "4H"]].map((guess) => ({ guess, feedback: feedback(answer, guess) }));
    assert.deepEqual(await server.post("/v1/cards/check", { answer, history }), { slips: [] });
    const told = history.map((step, index) => (index ? { ...step, feedback: "2 2 0 2 0" } : step));
    assert.deepEqual(await server.post("/v1/cards/check", { answer, history: told }), {
      slips: [1, 2].map((index) => ({ index, feedback: history[index].feedback })),
    });
    const { pointer } = await server.refused("/v1/cards/check", { answer: "3C", history }, 422, "bad_hand");
    assert.equal(pointer, "/history/0/guess");
  });

  it("catches a forged game, whatever engine played it", async () => {
    const [game] = await duel(3, "classic");
    const record = await game.record();
    const redeal = (forged) => {
      forged.secret = "2C 3C 4C";
      forged.commitment = createHash("sha256").update(`${forged.seed}:2C 3C 4C`).digest("hex");
    };
    for (const each of [record, { ...record, engine: "another" }]) {
      await assertCaught(each, redeal, /turn 0.*`secret`/);
      await assertCaught(each, (r) => (r.events[1].reply.feedback.lower_ranks ^= 1), /turn 2.*`feedback`/);
      await assertCaught(each, (r) => (r.events.at(-1).reply.status = "lost"), /`status`/);
      await assertCaught(each, (r) => (r.options.cards = 2 ** 32 + 3), /turn 0/);
    }
  });

  it("catches a forged guesser, and allows another engine its own guesses", async () => {
    const [, guesser] = await duel(3, "best");
    const record = await guesser.record();
    const relabelled = { ...record, options: { cards: 3, strategy: "classic" } };
    await assertCaught(relabelled, () => {}, /turn 0/);
    assert.equal((await verify({ ...relabelled, engine: "another" })).status, 0);
    for (const each of [record, { ...record, engine: "another" }]) {
      await assertCaught(each, (r) => r.opening.candidates--, /turn 0.*`candidates`/);
      await assertCaught(each, (r) => r.events[0].reply.candidates++, /turn 1.*`candidates`/);
      await assertCaught(each, (r) => (r.events[0].reply.status = "solved"), /turn 1.*`status`/);
      await assertCaught(each, (r) => (r.events[0].reply.guess = [7]), /turn 1/);
      await assertCaught(each, (r) => (r.events.at(-1).reply.guess = "2C 3C 4C"), /`guess`/);
    }
  });
});
