// The player thinks of a hand, and either keeps it secret or lays it out for the numbers to be worked out.
import { go } from "../base/address.js";
import { html } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { counted } from "../base/words.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { way } from "../ui/way.js";
import { Deck } from "./deck.js";
import { GUESSERS, start } from "./sessions.js";

/** @param {import("../base/address.js").Visit} visit */
export function render({ parts }) {
  const size = Number(parts[0]);
  const notice = new Notice();
  /** @type {HTMLButtonElement} */
  const watch = html("button", { class: "button primary", onclick: () => go(`/cards/watch/${deck.hand.join("-")}`) }, "Find it");
  const deck = new Deck(size, watch, () => {
    remember("laid-out", deck.hand);
    watch.disabled = deck.hand.length < size;
  });
  deck.pick(recall("laid-out", []).slice(-size));

  return html("div", { class: "sheet think" },
    html("h1", {}, `Think of ${counted(size, "card")}`),
    way({
      picture: icon("hint"),
      title: "Keep it in your head",
      detail: "You answer each guess with the five numbers.",
      to: () => notice.attempt(() => start(GUESSERS, { cards: size })),
    }),
    notice.element,
    html("div", { class: "play" },
      html("p", { class: "muted" }, "Or pick it here and watch. The house goes only by the numbers."),
      deck.element,
      deck.row));
}
