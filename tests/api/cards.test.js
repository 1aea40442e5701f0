// The card calls that need no session, and `parlor strategy`.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { parlor } from "./support/binary.js";
import { DECK, feedback, inDeckOrder } from "./support/cards.js";
import { Random } from "./support/random.js";
import { sharedServer } from "./support/server.js";

const [FEEDBACK, ADVICE, SOLVE] = ["feedback", "advice", "solve"].map((call) => `/v1/cards/${call}`);
const SIZES = [1, 2, 3, 4, 5];
const STRATEGIES = ["best", "classic"];
const PAIRS = DECK.flatMap((first, at) => DECK.slice(at + 1).map((second) => [first, second]));

const step = (answer, guess) => ({ guess, feedback: feedback(answer, guess) });

describe("cards", () => {
  const server = sharedServer();

  it("plays a priced deck thriftily, in advice, in a solution and in `parlor strategy`", async () => {
    const prices = DECK.map((_, at) => 1 + ((at * 7) % 9));
    const { history } = await server.post(SOLVE, { answer: "7H QS", prices });
    for (const [at, { guess }] of history.entries()) {
      assert.deepEqual((await server.post(ADVICE, { history: history.slice(0, at), prices, strategy: "thrifty" })).guess, guess);
    }
    const { stdout } = await parlor(["strategy", "--strategy", "thrifty", "--prices", "-"], { input: JSON.stringify(prices) });
    assert.ok(stdout.split("\n").includes(history.map(({ guess }) => guess.join(" ")).join("|")));
    for (const wrong of [{ strategy: "thrifty" }, { strategy: "best", prices }, { prices: prices.slice(1) }, { prices, answer: "2C" }]) {
      await server.refused(SOLVE, { answer: "7H QS", ...wrong }, 400, "bad_request");
    }
  });

  it("gives feedback by the rules", async () => {
    const random = new Random("feedback");
    for (let round = 0; round < 100; round++) {
      const few = random.sample(DECK, 9);
      const [answer, guess] = [0, 1].map(() => random.sample(few, 1 + (round % 5)));
      assert.deepEqual(await server.post(FEEDBACK, { answer, guess }), {
        feedback: feedback(answer, guess),
      });
    }
  });

  it("reads a hand as people write it", async () => {
    for (const guess of [["ts", "4c"], ["10♠\uFE0F", " 4♧ "], "10s,4C", "\uFEFF4♣\u00A0T♤\n"]) {
      const reply = await server.post(FEEDBACK, { answer: ["4C", "TS"], guess });
      assert.equal(reply.feedback.correct_cards, 2);
    }
  });

  it("points at what is wrong with a hand", async () => {
    const faults = [
      [["4C", "4c"], "/guess/1", /4C is in the hand twice/],
      ["4C 4♣", "/guess", /4C is in the hand twice/],
      [["4C", "1S"], "/guess/1", /"1S" is not a card/],
      [["4C", 10], "/guess/1", /one card/],
      [["4C", null], "/guess/1", /one card/],
      [["4C TS"], "/guess/0", /one card/],
      [["4C"], "/guess", /needs 2 cards, and it has 1/],
      [[], "/guess", /needs 2 cards, and it has 0/],
      [DECK, "/guess", /needs 2 cards, and it has 52/],
      [{ rank: 4 }, "/guess", /list of cards/],
      [7, "/guess", /list of cards/],
    ];
    for (const [guess, pointer, says] of faults) {
      const problem = await server.refused(FEEDBACK, { answer: "2C 3C", guess }, 422, "bad_hand");
      assert.equal(problem.pointer, pointer);
      assert.match(problem.detail, says);
    }
    for (const answer of [[], "", DECK.slice(0, 6)]) {
      assert.equal((await server.refused(SOLVE, { answer }, 422, "bad_hand")).pointer, "/answer");
    }
    await server.refused(FEEDBACK, { answer: "2C" }, 400, "bad_request");
  });

  it("opens for two cards by `best` unless told otherwise", async () => {
    assert.deepEqual(await server.post(ADVICE, ""), { guess: ["5C", "JD"], candidates: 1326 });
    assert.deepEqual((await server.post(ADVICE, { strategy: "Classic" })).guess, ["6D", "TH"]);
    assert.equal((await server.post(ADVICE, { cards: 5, history: [] })).candidates, 2598960);
  });

  it("counts the answers that fit any guesses", async () => {
    const random = new Random("advice");
    for (let round = 0; round < 10; round++) {
      const answer = random.pick(PAIRS);
      const history = [0, 1].map(() => step(answer, random.pick(PAIRS)));
      const fits = (hand) => history.every((was) => isDeepStrictEqual(step(hand, was.guess), was));
      assert.equal((await server.post(ADVICE, { history })).candidates, PAIRS.filter(fits).length);
    }
  });

  it("solves just as it advises", async () => {
    const random = new Random("solve");
    for (const [cards, strategy] of SIZES.flatMap((n) => STRATEGIES.map((name) => [n, name]))) {
      const answer = inDeckOrder(random.sample(DECK, cards));
      const { history } = await server.post(SOLVE, { answer, strategy });
      assert.deepEqual(history.at(-1), { ...step(answer, answer), candidates: 1 });
      for (const [made, played] of history.entries()) {
        assert.deepEqual(played.feedback, feedback(answer, played.guess));
        const advice = await server.post(ADVICE, { strategy, history: history.slice(0, made + 1) });
        const next = history[made + 1] ?? played;
        assert.deepEqual(advice, { guess: next.guess, candidates: played.candidates });
      }
    }
  });

  it("points at the step of a history that is wrong", async () => {
    const first = { guess: "6D TH", feedback: [0, 2, 0, 0, 0] };
    const faults = [
      [{ guess: "8C 9C", feedback: [0, 0, 0, 2, 0] }, "impossible_feedback", "feedback"],
      [{ guess: "8C 9C", feedback: [0, 3, 0, 0, 0] }, "impossible_feedback", "feedback/1"],
      [{ guess: "8C", feedback: [0, 1, 0, 0, 0] }, "bad_hand", "guess"],
    ];
    for (const [second, code, field] of faults) {
      const problem = await server.refused(ADVICE, { history: [first, second, first] }, 422, code);
      assert.equal(problem.pointer, `/history/1/${field}`);
    }
    await server.refused(ADVICE, { cards: 3, history: [first] }, 422, "bad_hand");
    await server.post(ADVICE, { history: Array(20).fill(first) });
    await server.refused(ADVICE, { history: Array(21).fill(first) }, 400, "bad_request");
  });

  it("prints the play that it serves, a line for each answer", async () => {
    for (const [strategy, total] of [["best", 4697], ["classic", 4732]]) {
      const { status, stdout } = await parlor(["strategy", "--cards", 2, "--strategy", strategy]);
      assert.equal(status, 0);
      const games = stdout.trimEnd().split("\n").map((line) => line.split("|"));
      assert.equal(games.flat().length, total);
      const answers = games.map((game) => game.at(-1));
      assert.deepEqual(answers.sort(), PAIRS.map((pair) => pair.join(" ")).sort());
      for (const game of new Random(strategy).sample(games, 10)) {
        const { history } = await server.post(SOLVE, { answer: game.at(-1), strategy });
        assert.deepEqual(history.map(({ guess }) => guess.join(" ")), game);
      }
    }
  });

  it("prints nothing for a size or a strategy that there is not", async () => {
    for (const [flag, value, says] of [["--cards", 6, /1 to 5/], ["--strategy", "x", /best or classic/]]) {
      const { status, stdout, stderr } = await parlor(["strategy", flag, value]);
      assert.deepEqual([status, stdout], [2, ""]);
      assert.match(stderr, says);
    }
  });
});
