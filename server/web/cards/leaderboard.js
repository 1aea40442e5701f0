// The ranking of the programs that play matches, with the house's own means beside it.
import { call } from "../base/api.js";
import { fill, html } from "../base/dom.js";
import { recall } from "../base/storage.js";
import { Latest } from "../base/time.js";
import { number } from "../base/words.js";
import { choice, numberOptions } from "../ui/choice.js";
import { describeFailure, Notice } from "../ui/notice.js";

/** @import { Leaderboard } from "./types.js" */

const PAGE = 50;

/** @param {Leaderboard["players"]} players */
function playerTable(players) {
  return html("table", { class: "figures ranking" },
    html("thead", {}, html("tr", {},
      html("th", { scope: "col", class: "words" }, "Rank"),
      html("th", { scope: "col", class: "words" }, "Player"),
      html("th", { scope: "col" }, "Mean guesses"),
      html("th", { scope: "col" }, "Games"))),
    html("tbody", {}, players.map(({ rank, name, mean, margin, games, provisional }) =>
      html("tr", {},
        html("td", { class: "words" }, rank),
        html("th", { scope: "row", class: "words" }, html("bdi", {}, name), " ", provisional && html("small", {}, "provisional")),
        html("td", {}, mean.toFixed(3), " ", html("small", {}, `± ${margin.toFixed(3)}`)),
        html("td", {}, number(games))))));
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ signal }) {
  const notice = new Notice();
  const latest = new Latest(signal);
  const board = html("div", { class: "stack" });

  /** @param {number} cards @param {number} offset */
  async function show(cards, offset = 0) {
    const asking = latest.restart();
    /** @param {string} name @param {number} to */
    const turnTo = (name, to) => html("button", { class: "button", onclick: () => show(cards, to) }, name);
    try {
      /** @type {Leaderboard} */
      const { players, player_count: total, house } =
        await call(`/v1/cards/leaderboard?cards=${cards}&limit=${PAGE}&offset=${offset}`, { signal: asking });
      notice.say("");
      fill(board,
        html("ul", { class: "felt house", "aria-label": "The house's mean guesses" }, house.map(({ strategy, mean }) =>
          html("li", {}, html("b", {}, mean.toFixed(3)), ` the house's ${strategy}`))),
        players.length ? playerTable(players) : html("p", { class: "remark" }, "No one has played a ranked match of this size yet."),
        html("div", { class: "row even" },
          offset > 0 && turnTo("Previous", offset - PAGE),
          offset + PAGE < total && turnTo("Next", offset + PAGE)));
    } catch (failure) {
      if (!asking.aborted) notice.say(describeFailure(failure));
    }
  }

  const cards = recall("cards", 2);
  await show(cards);
  return html("div", { class: "sheet" },
    html("h1", {}, "Leaderboard"),
    html("div", { class: "labelled" },
      html("span", { class: "eyebrow", "aria-hidden": true }, "Cards"),
      choice({ label: "Cards in the hand", options: numberOptions(1, 5), chosen: cards, onChoose: show })),
    notice.element,
    board,
    html("p", { class: "muted" },
      "Programs enter by playing ranked matches through ", html("a", { href: "v1/openapi.json" }, "the API"),
      ". Fewer guesses are better, and the rank goes by the mean plus its margin. Players with few matches are provisional, and come last."));
}
