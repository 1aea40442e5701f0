import { DECK, feedback } from "../support/cards.js";
import { Random } from "../support/random.js";

export const base = "/v1/cards/guessers";

export function options(random) {
  return { cards: 1 + random.below(5), strategy: random.pick(["best", "classic"]) };
}

/** Mostly the truth about a hand that the seed fixes, and now and then any five numbers or an undo. */
export function move(view, random) {
  if (random.below(6) === 0) return ["undo", random.pick([{}, { to: random.below(3) }])];
  const answer = new Random(view.seed).sample(DECK, view.cards);
  const slip = Array.from({ length: 5 }, () => random.below(view.cards + 2));
  return ["feedback", { feedback: random.below(4) ? feedback(answer, view.guess) : slip }];
}

export const giveaways = () => [];
