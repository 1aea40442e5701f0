// The card games' front page.
import { go } from "../base/address.js";
import { bookmarks, isMine } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { KINDS } from "../base/kinds.js";
import { recall, remember } from "../base/storage.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { way } from "../ui/way.js";
import { drawHand } from "./card.js";
import { measureList } from "./feedback.js";
import { cardTitle, GAMES, pricedSize, sizeChoice, start } from "./sessions.js";

const SHOWN = ["QH", "7C", "AD", "4S"];
const MOST_CONTINUED = 3;

export function render() {
  const notice = new Notice();
  const fan = html("div", { class: "felt fan", "aria-hidden": true });
  const unfinished = bookmarks()
    .filter((game) => ["card_game", "card_guesser"].includes(`${game.kind}`) && game.status === "active" && isMine(game))
    .map((game) => ({ detail: cardTitle(game), to: `${KINDS[`${game.kind}`].page}/${game.id}` }));
  let cards = recall("cards", 2);

  /** @param {number} size */
  function chooseSize(size) {
    remember("cards", (cards = size));
    fill(fan, drawHand(SHOWN.slice(0, size - 1), size));
  }
  chooseSize(cards);

  return html("div", { class: "sheet cards-home" },
    html("div", { class: "stack" },
      html("h1", {}, "Guess the hand"),
      html("p", { class: "lead" }, "A few cards lie face down. Each guess earns five numbers that lead you to them."),
      fan),
    html("div", { class: "starts stack" },
      unfinished.slice(0, MOST_CONTINUED).map((game, at) => way({ picture: icon("undo"), title: "Continue", ...game, primary: at === 0 })),
      sizeChoice(false, cards, chooseSize),
      way({ picture: icon("guess"), title: "You guess", detail: "The house deals a hand; you find it.", to: () => notice.attempt(() => start(GAMES, { cards })) }),
      way({
        picture: icon("guess"),
        title: "Guess at a price",
        detail: "Two or three cards, and every card costs.",
        to: () => notice.attempt(() => start(GAMES, { cards: pricedSize(cards), priced: true })),
      }),
      notice.element,
      way({ picture: icon("hint"), title: "The house guesses", detail: "Think of a hand and watch it be found.", to: () => go(`/cards/think/${cards}`) }),
      way({ picture: icon("flag"), title: "This month's board", detail: "Players' programs, on a new deck each month.", to: "/cards/season" }),
      way({ picture: icon("people"), title: "Make a contest", detail: "For friends, or for a class and its programs.", to: "/contest/new?kind=card_game" })),
    html("section", { class: "stack" }, html("h2", { class: "eyebrow" }, "The five numbers"), measureList()));
}
