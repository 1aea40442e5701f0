// The 52 cards, to pick a hand from. Picking one too many puts back the first one picked.
import { fill, html, spoken } from "../base/dom.js";
import { moveByArrows } from "../ui/arrows.js";
import { cardName, CARDS, drawCard, drawHand, RANKS, SUITS } from "./card.js";

/** @import { Hand, Prices } from "./types.js" */

/** @param {HTMLElement[]} cards In deck order. @param {Prices} [prices] @param {object} [attributes] */
function layOut(cards, prices, attributes = {}) {
  return html("div", { class: prices ? "deck priced" : "deck", role: "group", "aria-label": "The deck", ...attributes },
    Object.keys(SUITS).map((_, suit) => html("div", { class: "suit" }, cards.slice(suit * RANKS.length, (suit + 1) * RANKS.length))));
}

/** A deck that is only to be looked at. @param {Prices} prices */
export function drawPricedDeck(prices) {
  return layOut(CARDS.map((card) => html("span", { role: "img", "aria-label": cardName(card, prices) }, drawCard(card, prices))), prices);
}

export class Deck {
  /** @type {Hand} */
  hand = [];
  #held = html("div", { class: "held" });
  #size;
  #buttons;
  #onChange;

  /** @param {number} size @param {HTMLElement} submit The owner's button. @param {() => void} onChange @param {Prices} [prices] */
  constructor(size, submit, onChange, prices) {
    this.#size = size;
    this.#onChange = onChange;
    /** @param {string} card */
    const toggle = (card) =>
      this.pick(this.hand.includes(card) ? this.hand.filter((held) => held !== card) : [...this.hand, card].slice(-size));
    this.#buttons = CARDS.map((card) =>
      html("button", { "aria-pressed": false, onclick: () => toggle(card) }, drawCard(card, prices), spoken(cardName(card, prices))));
    moveByArrows(this.#buttons);
    this.element = layOut(this.#buttons, prices, { "data-rapid": true });
    /** The hand so far, beside the button. */
    this.row = html("div", { class: "hand-row" }, this.#held, submit);
  }

  /** @param {Hand} hand */
  pick(hand) {
    this.hand = hand;
    this.#buttons.forEach((button, at) => (button.ariaPressed = String(hand.includes(CARDS[at]))));
    fill(this.#held, drawHand(hand, this.#size));
    this.#onChange();
  }
}
