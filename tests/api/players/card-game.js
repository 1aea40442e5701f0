import { DECK } from "../support/cards.js";

export const base = "/v1/cards/games";
export const contestKind = "card_game";

export function options(random) {
  const cards = 1 + random.below(5);
  return random.below(3) ? { cards } : { answer: random.sample(DECK, cards) };
}

export function move(view, random) {
  const size = random.below(8) ? view.cards : random.below(7);
  return ["guesses", { guess: random.sample(DECK, size) }];
}

export function giveaways({ secret, answer }) {
  return [JSON.stringify(secret), JSON.stringify(answer)];
}
