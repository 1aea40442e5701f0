// How a playing card looks and what it is called.
import { html } from "../base/dom.js";
import { listed } from "../base/words.js";

/** @import { Hand, Prices } from "./types.js" */

export const RANKS = [..."23456789TJQKA"];

/** @type {Record<string, {sign: string, name: string}>} */
export const SUITS = {
  C: { sign: "♣", name: "clubs" },
  D: { sign: "♦", name: "diamonds" },
  H: { sign: "♥", name: "hearts" },
  S: { sign: "♠", name: "spades" },
};

/** In deck order, which is that of a list of prices. */
export const CARDS = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

const PRICE_BANDS = ["cheap", "middling", "dear"];

/** Asks for a sign as text; phones would otherwise draw it as an emoji. */
const AS_TEXT = "\uFE0E";

/** @param {Hand} hand @param {Prices} prices */
export function priceOf(hand, prices) {
  return hand.reduce((sum, card) => sum + prices[CARDS.indexOf(card)], 0);
}

/** @param {string} card @param {Prices} [prices] */
export function cardName(card, prices) {
  const [rank, suit] = card;
  return `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit].name}${prices ? `, price ${priceOf([card], prices)}` : ""}`;
}

/** @param {string} card @param {Prices} [prices] */
export function drawCard(card, prices) {
  const [rank, suit] = card;
  const price = prices && priceOf([card], prices);
  return html("span", { class: `card ${SUITS[suit].name}`, "aria-hidden": true },
    html("b", {}, rank === "T" ? "10" : rank),
    html("i", {}, SUITS[suit].sign + AS_TEXT),
    price && html("span", { class: `price ${PRICE_BANDS[Math.floor((price - 1) / 3)]}` }, price));
}

/**
 * Low to high, which is how the five numbers read it.
 * @param {Hand} cards @param {number} [size] Cards that it lacks of this many lie face down.
 */
export function drawHand(cards, size = cards.length) {
  const hand = [...cards].sort(([first], [second]) => RANKS.indexOf(first) - RANKS.indexOf(second));
  return html("span", { class: "hand", role: "img", "aria-label": listed(hand.map((card) => cardName(card))) || "Cards face down" },
    Array.from({ length: size }, (_, at) => (hand[at] ? drawCard(hand[at]) : html("span", { class: "card back" }))));
}
