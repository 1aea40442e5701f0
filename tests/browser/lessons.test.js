// The words of a garden game's review, which need no browser.
import assert from "node:assert/strict";
import { it } from "node:test";

import { moments, summary } from "../../server/web/garden/lessons.js";

/** A game of right predictions, after each of which so many secrets fitted: a number, or that and what a better garden would have left. */
function game(counts, guesses = []) {
  const built = counts.slice(1).map((_, at) => ({ index: at + 2, turn: at + 1, by: "student", correct: true, flag: "white", garden: [] }));
  const opening = [0, 1].map((index) => ({ index, turn: 0, by: "master", flag: "white", garden: [] }));
  const steps = counts.map((count, turn) => {
    const [fitting, left = null] = [count].flat();
    return { turn, fitting, estimated: false, rival: "odd Stone", rival_sentence: "A garden follows the rule when it is odd.", better: left && [], better_fitting: left };
  });
  return [{ table: [...opening, ...built], guesses }, steps];
}

const titles = (...given) => moments(...game(...given)).map(({ title }) => title);

it("says when the rule was pinned down, and by which garden most was learnt", () => {
  assert.equal(summary(...game([40, 30, 3, 1, 1])),
    "Garden 5 pinned the rule down: from then on, no other secret of this level fitted. Garden 4 was the best one built: of 30 secrets it left 3.");
  assert.equal(summary(...game([40, 40])), "The rule was never pinned down: at the end 40 of this level's secrets still fitted.");
});

it("never prefers a garden that would have left more secrets, or hardly fewer", () => {
  assert.deepEqual(titles([40, [1, 20]]), []);
  assert.deepEqual(titles([40, [36, 30]]), []);
  assert.deepEqual(titles([40, [40, 20], [36, 18]]), ["Garden 3 taught nothing new", "Garden 4 taught little"]);
});

it("does not blame the gardens that had to be built to earn a guess", () => {
  assert.deepEqual(titles([4, 1, 1, 1, 1, 1]), []);
  assert.deepEqual(titles([4, 1, 1, 1, 1, 1, 1, 1]), ["The rule could have been guessed after garden 7"]);
});

it("keeps to the three moments that cost most, in the order of the game", () => {
  const guesses = [8, 9].map((turn) => ({ turn, correct: false, refuted_by: [0] }));
  assert.deepEqual(titles([40, [40, 20], [40, 10], 40, 40, 40], guesses),
    ["Garden 4 taught nothing new", "Guess 1 was already ruled out", "Guess 2 was already ruled out"]);
});
