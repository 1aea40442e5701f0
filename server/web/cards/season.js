// What a season's board shows beside its ranks: the month's deck, and the winners of past months.
import { apiUrl, call } from "../base/api.js";
import { html } from "../base/dom.js";
import { moment, number } from "../base/words.js";
import { column, figureTable } from "../ui/figures.js";
import { icon } from "../ui/icons.js";
import { drawPricedDeck } from "./deck.js";

/** @import { Prices, Season, Winner } from "./types.js" */

const SEASONS = "/v1/cards/seasons";

/** "January 2027". @param {string} season */
function monthName(season) {
  return new Date(`${season}-01T00:00Z`).toLocaleString("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });
}

/** A deck, and its file for `parlor score --prices`. @param {Prices} prices @param {string} path Of what holds them. */
export function deckSection(prices, path) {
  return html("section", { class: "stack" },
    html("div", { class: "heading-row" },
      html("h2", {}, "The deck"),
      html("a", { class: "button quiet", href: apiUrl(path), download: "prices.json" }, icon("download"), "Save the prices")),
    drawPricedDeck(prices),
    html("p", { class: "muted" }, "A guess costs the prices of its cards. To play a program on this deck, give the saved file to ",
      html("code", {}, "parlor score --prices"), "."));
}

/** @param {Winner[]} winners */
function winnersSection(winners) {
  const row = (/** @type {Winner} */ { season, cards, name, cost }) => html("tr", {},
    html("th", { scope: "row", class: "words" }, html("a", { href: `#/cards/season?season=${season}&cards=${cards}` }, monthName(season))),
    html("td", {}, cards),
    html("td", { class: "words" }, html("bdi", {}, name)),
    html("td", {}, number(cost)));
  return html("section", { class: "stack" },
    html("h2", {}, "Past winners"),
    winners.length > 0
      ? figureTable("winners", [column("Month", { class: "words" }), "Cards", column("Winner", { class: "words" }), "Cost"], winners.map(row))
      : html("p", { class: "muted" }, "No month has ended with an entry yet."));
}

/** @param {string | null} name Such as "2027-01", or null for this month. @param {AbortSignal} signal */
export async function loadSeason(name, signal) {
  /** @type {[Season, {winners: Winner[]}]} */
  const [{ season, prices, status, closes_at: closing }, { winners }] = await Promise.all([
    call(`${SEASONS}/${encodeURIComponent(name ?? "current")}`, { signal }), call(SEASONS, { signal }),
  ]);
  const isOpen = status === "open";
  return {
    season,
    isOpen,
    title: monthName(season),
    about: isOpen
      ? `Each strategy is played against every hand on this month's deck, and the lowest cost wins. It closes ${moment(closing)}.`
      : ["This season has closed. ", html("a", { href: "#/cards/season" }, "See this month's"), "."],
    deck: deckSection(prices, `${SEASONS}/${season}`),
    winners: winnersSection(winners),
  };
}
