// What only the daily garden has: everyone's results, and a secret that a friend's game would spoil.
import { call } from "../base/api.js";
import { isMine } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { counted, number } from "../base/words.js";
import { histogram } from "../ui/figures.js";
import { gameTitle, playedDaily, startPath } from "./games.js";

/** @import { Game } from "./types.js" */

/**
 * A page that stands before someone else's daily game, unless the reader has finished their own.
 * @param {Game} game @param {() => HTMLElement} show Makes the game's page.
 */
export function spoilerWarning({ view, playable, bookmark }, show) {
  const { daily, level, rulebook } = view;
  if (!daily || !level || !rulebook || playable || isMine(bookmark)) return undefined;
  const own = playedDaily(daily, { level, rulebook });
  if (own && own.status !== "active") return undefined;
  const showAnyway = () => {
    page.replaceWith(show());
    document.querySelector("main")?.focus();
  };
  const page = html("div", { class: "sheet apology" },
    html("h1", {}, gameTitle(view)),
    html("p", {}, "This is someone else's game of that day's garden. Seeing it would give the secret away."),
    html("div", { class: "row" },
      html("a", { class: "button primary", href: `#${startPath({ level, rulebook }, daily)}` }, "Play it first"),
      html("button", { class: "button", onclick: showAnyway }, "Show it anyway")));
  return page;
}

/** @param {Game} game A daily one that is over. @param {AbortSignal} signal */
export function dailyResults({ view: { daily, level, rulebook, status, score }, bookmark }, signal) {
  const section = html("section", { class: "stack" });
  /** @param {{played: number, won: number, histogram: {strokes: number, players: number}[]}} results */
  const show = ({ played, won, histogram: wins }) => played > 0 && fill(section,
    html("h3", {}, "How everyone did"),
    html("p", { class: "muted" }, `${number(won)} of ${counted(played, "player")} solved it.`),
    won > 0 && histogram(["Strokes", "Players"], wins.map(({ strokes, players }) => [strokes, players]),
      status === "won" && isMine(bookmark) ? score?.strokes : undefined));
  // The ending is whole without it.
  call(`/v1/garden/daily?date=${daily}&level=${level}&rulebook=${rulebook}`, { signal }).then(show, () => {});
  return section;
}
