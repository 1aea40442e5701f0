import { DECK } from "../support/cards.js";

export const base = "/v1/cards/matches";

// With one card, random guesses solve some games and leave others open.
export function options(random) {
  return { cards: random.below(2) ? 1 : 2 + random.below(4), games: 1 + random.below(12) };
}

export function move(view, random) {
  const games = random.below(6) ? view.open : random.sample([0, 1, 2, 3], 2);
  const size = () => (random.below(60) ? view.cards : random.below(7));
  return ["rounds", { guesses: games.map((game) => ({ game, guess: random.sample(DECK, size()) })) }];
}

export function giveaways({ secret, answers }, view) {
  const guessed = JSON.stringify(view.histories);
  const hidden = view.open.map((game) => JSON.stringify(answers[game]));
  return [JSON.stringify(secret), ...hidden.filter((answer) => view.cards > 1 && !guessed.includes(answer))];
}
