// The two kinds of card session: where each lives in the API and among the pages.
import { go } from "../base/address.js";
import { Session } from "../base/session.js";

export const GAMES = { kind: "card_game", base: "/v1/cards/games", page: "/cards/game", title: "You guess" };
export const GUESSERS = { kind: "card_guesser", base: "/v1/cards/guessers", page: "/cards/guesser", title: "The house guesses" };

/** @param {{base: string, page: string}} kind @param {number} cards */
export async function start({ base, page }, cards) {
  const { view } = await Session.create(base, { cards });
  go(`${page}/${view.id}`);
}
