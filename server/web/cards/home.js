// The card games' front page.
import { go } from "../base/address.js";
import { bookmarks } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { counted } from "../base/words.js";
import { choice, numberOptions } from "../ui/choice.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { way } from "../ui/way.js";
import { drawHand } from "./card.js";
import { measureList } from "./feedback.js";
import { GAMES, GUESSERS, start } from "./sessions.js";

const SHOWN = ["QH", "7C", "AD", "4S"];
const MOST_CONTINUED = 3;

export function render() {
  const notice = new Notice();
  const fan = html("div", { class: "felt fan", "aria-hidden": true });
  const unfinished = bookmarks().flatMap(({ id, kind, status, token, notes }) => {
    const game = [GAMES, GUESSERS].find((each) => each.kind === kind);
    if (!game || !token || status !== "active") return [];
    return { detail: notes?.cards ? `${game.title}: ${counted(notes.cards, "card")}` : game.title, to: `${game.page}/${id}` };
  });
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
      html("div", { class: "labelled" },
        html("span", { class: "eyebrow", "aria-hidden": true }, "Cards"),
        choice({ label: "Cards in the hand", options: numberOptions(1, 5), chosen: cards, onChoose: chooseSize })),
      way({ picture: icon("guess"), title: "You guess", detail: "The house deals a hand; you find it.", to: () => notice.attempt(() => start(GAMES, cards)) }),
      notice.element,
      way({ picture: icon("hint"), title: "The house guesses", detail: "Think of a hand and watch it be found.", to: () => go(`/cards/think/${cards}`) }),
      way({ picture: icon("flag"), title: "Leaderboard", detail: "Players' programs against the house.", to: "/cards/leaderboard" })),
    html("section", { class: "stack" }, html("h2", { class: "eyebrow" }, "The five numbers"), measureList()));
}
