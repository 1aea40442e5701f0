// What stands in for the workbench once a game is over, or while it is someone else's.
import { linkTo } from "../base/address.js";
import { html } from "../base/dom.js";
import { remember } from "../base/storage.js";
import { counted } from "../base/words.js";
import { commitmentCheck } from "../ui/commitment.js";
import { Notice } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { gamePath, startGame } from "./games.js";

/** @import { Game, GameView, Score } from "./types.js" */

const TOP_LEVEL = 5;
const LONGEST_TRAIL = 40;

/** @type {Record<string, string>} */
const HEADLINES = { won: "You found the rule", resigned: "The Master's rule", lost: "Out of moves" };

/** @param {Score} score @returns {[count: number, one: string, many: string][]} */
const tallies = ({ gardens, guesses, hints }) =>
  [[gardens, "garden", "gardens"], [guesses, "guess", "guesses"], [hints, "hint", "hints"]];

/** Tells how the moves went, but no flag, garden or rule. @param {GameView} view @param {Score} score */
function shareLine({ status, level, daily, table, guesses, hints }, score) {
  const trail = [
    ...table.filter(({ by }) => by === "student").map(({ turn, correct }) => ({ turn, sign: correct ? "🌿" : "🍂" })),
    ...guesses.map(({ turn, correct }) => ({ turn, sign: correct ? "🌸" : "❌" })),
    ...hints.map(({ turn }) => ({ turn, sign: "💡" })),
  ].sort((first, second) => first.turn - second.turn).map(({ sign }) => sign);
  return [
    `${["Karensansui", daily, level && `level ${level}`].filter(Boolean).join(" ")}:`,
    status === "won" ? "solved with" : "stumped after",
    tallies(score).map((tally) => counted(...tally)).join(", "),
    trail.length <= LONGEST_TRAIL && trail.join(""),
    linkTo(daily ? `/garden/daily/${daily}/${level}` : "/"),
  ].filter(Boolean).join(" ");
}

/** @param {GameView} view */
function playAgain({ level, status }) {
  const notice = new Notice();
  /** @param {number} next @param {string} name @param {string} look */
  const button = (next, name, look) => {
    const start = () => {
      remember("level", next);
      return startGame({ level: next });
    };
    return html("button", { class: look, onclick: () => notice.attempt(start) }, name);
  };
  return html("div", { class: "row even" },
    button(level ?? 1, level ? "Play again" : "Play level 1", "button primary"),
    status === "won" && level && level < TOP_LEVEL && button(level + 1, `Try level ${level + 1}`, "button"),
    notice.element);
}

/** For the author of a rule. @param {string} id @param {{token: string, sentence: string}} challenge */
function invitation(id, { token, sentence }) {
  const path = `${gamePath(id)}/${token}`;
  return [
    html("h2", {}, "Send it to a friend"),
    html("div", { class: "panel secret" }, html("p", {}, sentence)),
    html("p", {}, "Whoever opens this link plays the game. It does not give the rule away, and their gardens appear here as they build them."),
    shareBox("Copy the link", linkTo(path)),
    html("a", { class: "button", href: `#${path}` }, "Let them play on this device"),
  ];
}

/** @param {Game} game */
export function ending({ view, bookmark }) {
  const { reveal, score, status } = view;
  if (!reveal || !score) {
    if (bookmark.notes.challenge) return invitation(view.id, bookmark.notes.challenge);
    return [
      html("h2", {}, "You are watching"),
      html("p", { class: "muted" }, "This is someone else's game. Their gardens appear as they build them."),
    ];
  }
  const theirs = status === "won" ? "The rule was found" : HEADLINES[status];
  return [
    html("div", { class: "heading-row" },
      html("h2", {}, bookmark.token ? HEADLINES[status] : theirs),
      status === "won" && html("img", { class: "seal", src: "icons/icon.svg", alt: "" })),
    html("div", { class: "panel secret" }, html("p", {}, reveal.sentence), html("code", {}, reveal.secret)),
    html("ul", { class: "score", "aria-label": "Score" }, tallies(score).map(([count, one, many]) =>
      html("li", {}, html("b", {}, count), ` ${count === 1 ? one : many}`))),
    playAgain(view),
    bookmark.token && shareBox("Copy your result", shareLine(view, score)),
    commitmentCheck(bookmark.commitment, reveal),
  ];
}
