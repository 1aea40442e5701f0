// Practice matches: rounds, scores and records.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { MATCHES, mean, playRounds, round } from "./support/arena.js";
import { assertCaught, verify } from "./support/binary.js";
import { feedback } from "./support/cards.js";
import { sharedServer } from "./support/server.js";

describe("matches", () => {
  const server = sharedServer();

  /** A match, and its answers as a twin from the same seed reveals them. */
  async function openKnown(options) {
    const twin = await server.open(MATCHES, options);
    return [await server.open(MATCHES, options), (await twin.move("resign")).reveal.answers];
  }

  it("has a hundred games of two cards unless told otherwise", async () => {
    const { cards, games, ranked, player, deadline, open, histories } = (await server.open(MATCHES)).first;
    assert.deepEqual([cards, games, ranked, player, deadline], [2, 100, false, null, null]);
    assert.deepEqual(open, [...Array(100).keys()]);
    assert.deepEqual(histories, Array(100).fill([]));
  });

  it("deals the same hands from a seed in every release", async () => {
    const [, answers] = await openKnown({ cards: 2, games: 4, seed: "fixed" });
    assert.deepEqual(answers.map((hand) => hand.join(" ")), ["2D 8H", "QC 7H", "7D TH", "9H TS"]);
  });

  it("scores each game by its guesses", async () => {
    const [match, answers] = await openKnown({ cards: 3, games: 3, seed: "scores" });
    const miss = ["2C", "3C", "4C"];
    const play = (hands) =>
      match.move("rounds", { guesses: Object.entries(hands).map(([game, guess]) => ({ game: Number(game), guess })) });

    const first = await play({ 0: miss, 1: answers[1], 2: miss });
    assert.deepEqual([first.status, first.open, first.score], ["active", [0, 2], undefined]);
    assert.deepEqual(first.results[2], { game: 2, feedback: feedback(answers[2], miss) });
    await play({ 0: miss, 2: miss });
    const last = await play({ 0: answers[0], 2: answers[2] });

    const histogram = [{ guesses: 1, games: 1 }, { guesses: 3, games: 2 }];
    assert.deepEqual([last.status, last.open], ["finished", []]);
    assert.deepEqual(last.score, { mean: 7 / 3, worst: 3, solved: 3, histogram });
    assert.equal(last.reveal.secret, answers.map((hand) => hand.join(" ")).join(","));
    const view = await match.view();
    assert.deepEqual(view.score, last.score);
    assert.deepEqual(view.histories.map((steps) => steps.map(({ guess }) => guess)), [
      [miss, miss, answers[0]],
      [answers[1]],
      [miss, miss, answers[2]],
    ]);
  });

  it("scores 21 for a game that twenty rounds leave unsolved", async () => {
    const match = await server.open(MATCHES, { cards: 1, games: 200, seed: "long" });
    const scores = await playRounds(match, 20);
    assert.ok(scores.includes(20) && scores.includes(21));
    const { status, score, open } = await match.view();
    assert.deepEqual([status, open, score.mean, score.worst], ["finished", [], mean(scores), 21]);
    assert.equal(score.solved, scores.filter((each) => each < 21).length);
    await match.refused("rounds", { guesses: [] }, 409, "session_over");
  });

  it("refuses a whole round for one fault, and points at it", async () => {
    const [match, answers] = await openKnown({ games: 3, seed: "faults" });
    const guess = ["2C", "3C"];
    await match.move("rounds", { guesses: [0, 1, 2].map((game) => ({ game, guess: game ? guess : answers[0] })) });
    const before = await match.view();
    const good = { game: 2, guess };
    for (const [guesses, code, pointer, says] of [
      [[good, { game: 1, guess: ["2C", "2c"] }], "bad_hand", "/guesses/1/guess/1", /twice/],
      [[good, { game: 1, guess: ["2C"] }], "bad_hand", "/guesses/1/guess", /needs 2/],
      [[{ game: 1, guess: "2C 1X" }, good], "bad_hand", "/guesses/0/guess", /1X/],
      [[good, { game: 3, guess }], "bad_request", "/guesses/1/game", /0 to 2/],
      [[good, good], "bad_request", "/guesses/1/game", /Game 2 has two/],
      [[good], "bad_request", "/guesses", /Game 1 is open/],
      [[good, { game: 1, guess }, { game: 0, guess }], "bad_request", "/guesses", /Game 0 is over/],
      [[good, { game: 1 }], "bad_request", "/guesses/1/guess", /missing/],
    ]) {
      const problem = await match.refused("rounds", { guesses }, code === "bad_hand" ? 422 : 400, code);
      assert.equal(problem.pointer, pointer);
      assert.match(problem.detail, says);
    }
    assert.deepEqual(await match.view(), before);
  });

  it("knows a retry in another order and spelling", async () => {
    const match = await server.open(MATCHES, { games: 2 });
    const reply = await round(match, [0, 1], ["2C", "TS"], { turn: 0 });
    assert.deepEqual(await round(match, [1, 0], "10♠, 2c", { turn: 0 }), reply);
    assert.equal((await match.view()).turn, 1);
  });

  it("leaves a record in which a forgery shows", async () => {
    const match = await server.open(MATCHES, { cards: 1, games: 30, seed: "record" });
    await playRounds(match, 2);
    await match.move("resign");
    const record = await match.record();
    assert.equal((await verify(record)).status, 0);
    await assertCaught(record, (r) => (r.events[1].reply.results[3].feedback.correct_suits ^= 1), /turn 2/);
    await assertCaught(record, (r) => r.events[0].request.guesses.pop(), /turn 1/);
    await assertCaught(record, (r) => (r.events[2].reply.score.mean = 3), /turn 3/);
    await assertCaught(record, (r) => (r.options.games = 29), /turn 0/);
    await assertCaught(record, (r) => (r.options.ranked = true), /turn 0/);
  });
});
