// The 52 cards, to pick a hand from. Picking one too many puts back the first one picked.
import { html, spoken } from "../base/dom.js";
import { moveByArrows } from "../ui/arrows.js";
import { cardName, drawCard, RANKS, SUITS } from "./card.js";

/** @import { Hand } from "./types.js" */

const CARDS = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));

export class Deck {
  /** @type {Hand} */
  hand = [];
  #buttons;
  #onChange;

  /** @param {number} size @param {() => void} onChange */
  constructor(size, onChange) {
    this.#onChange = onChange;
    /** @param {string} card */
    const toggle = (card) =>
      this.pick(this.hand.includes(card) ? this.hand.filter((held) => held !== card) : [...this.hand, card].slice(-size));
    this.#buttons = CARDS.map((card) =>
      html("button", { "aria-pressed": false, onclick: () => toggle(card) }, drawCard(card), spoken(cardName(card))));
    moveByArrows(this.#buttons);
    this.element = html("div", { class: "deck", "data-rapid": true, role: "group", "aria-label": "The deck" },
      Object.keys(SUITS).map((_, suit) =>
        html("div", { class: "suit" }, this.#buttons.slice(suit * RANKS.length, (suit + 1) * RANKS.length))));
  }

  /** @param {Hand} hand */
  pick(hand) {
    this.hand = hand;
    this.#buttons.forEach((button, at) => (button.ariaPressed = String(hand.includes(CARDS[at]))));
    this.#onChange();
  }
}
