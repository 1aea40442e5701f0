// Setting up the card games, starting them and naming them.
import { go } from "../base/address.js";
import { KINDS } from "../base/kinds.js";
import { Session } from "../base/session.js";
import { counted } from "../base/words.js";
import { labelledChoice, numberOptions } from "../ui/choice.js";

export const { card_game: GAMES, card_guesser: GUESSERS, card_match: MATCHES } = KINDS;

/** The sizes of hand that are played with prices. */
const PRICED = { least: 2, most: 3 };

/** The nearest of those. @param {number} cards */
export const pricedSize = (cards) => Math.min(Math.max(cards, PRICED.least), PRICED.most);

/** @param {boolean} isPriced @param {number} chosen @param {(cards: number) => void} onChoose */
export function sizeChoice(isPriced, chosen, onChoose) {
  const options = isPriced ? numberOptions(PRICED.least, PRICED.most) : numberOptions(1, 5);
  return labelledChoice("Cards", { label: "Cards in the hand", options, chosen, onChoose });
}

/** @type {Record<string, string>} */
const TITLES = { card_game: "You guess", card_guesser: "The house guesses", card_match: "A program's match" };

/** @param {import("../base/bookmarks.js").Bookmark} game */
export function cardTitle({ kind = "", notes }) {
  const title = notes?.contest ? "A contest" : TITLES[kind];
  return notes?.cards ? `${title}: ${counted(notes.cards, notes.priced ? "priced card" : "card")}` : title;
}

/** @param {{base: string, page: string}} kind @param {{cards: number, priced?: boolean}} options */
export async function start({ base, page }, options) {
  const { view } = await Session.start(base, options);
  go(`${page}/${view.id}`);
}
