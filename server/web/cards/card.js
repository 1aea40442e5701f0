// How a playing card looks and what it is called.
import { html } from "../base/dom.js";
import { listed } from "../base/words.js";

/** @import { Hand } from "./types.js" */

export const RANKS = [..."23456789TJQKA"];

/** @type {Record<string, {sign: string, name: string}>} */
export const SUITS = {
  C: { sign: "♣", name: "clubs" },
  D: { sign: "♦", name: "diamonds" },
  H: { sign: "♥", name: "hearts" },
  S: { sign: "♠", name: "spades" },
};

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

/** Asks for a sign as text; phones would otherwise draw it as an emoji. */
const AS_TEXT = "\uFE0E";

/** @param {string} card */
export function cardName([rank, suit]) {
  return `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit].name}`;
}

/** @param {string} card */
export function drawCard([rank, suit]) {
  return html("span", { class: `card ${SUITS[suit].name}`, "aria-hidden": true },
    html("b", {}, rank === "T" ? "10" : rank),
    html("i", {}, SUITS[suit].sign + AS_TEXT));
}

/**
 * Low to high, which is how the five numbers read it.
 * @param {Hand} cards @param {number} [size] Cards that it lacks of this many lie face down.
 */
export function drawHand(cards, size = cards.length) {
  const hand = [...cards].sort(([first], [second]) => RANKS.indexOf(first) - RANKS.indexOf(second));
  return html("span", { class: "hand", role: "img", "aria-label": listed(hand.map(cardName)) || "Cards face down" },
    Array.from({ length: size }, (_, at) => (hand[at] ? drawCard(hand[at]) : html("span", { class: "card back" }))));
}
