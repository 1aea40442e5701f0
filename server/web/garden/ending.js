// What stands in for the workbench once a game is over, or while it is someone else's.
import { linkTo } from "../base/address.js";
import { isMine } from "../base/bookmarks.js";
import { fill, html, loadSheet, prose } from "../base/dom.js";
import { describeFailure, recoverImport } from "../base/problem.js";
import { remember } from "../base/storage.js";
import { counted } from "../base/words.js";
import { contestPath } from "../people/contests.js";
import { cutShort, standingsLink } from "../people/entry.js";
import { commitmentCheck, secretPanel } from "../ui/commitment.js";
import { scoreRow } from "../ui/figures.js";
import { shareBox } from "../ui/share.js";
import { dailyResults } from "./daily.js";
import { startPath } from "./games.js";
import { levelName, LEVELS } from "./levels.js";

/** @import { Game, GameView, Score } from "./types.js" */

const LONGEST_TRAIL = 40;

/** @type {Record<string, string>} */
const HEADLINES = { won: "You found the rule", resigned: "The Master's rule", lost: "Out of moves" };

/** @param {number} count @param {string} one @param {string} many */
const tally = (count, one, many) => [count, count === 1 ? one : many];

/** "12 strokes, 3 over par". @param {number} strokes @param {number | null} par */
function againstPar(strokes, par) {
  const margin = par && (strokes === par ? "par" : `${Math.abs(strokes - par)} ${strokes > par ? "over" : "under"} par`);
  return [counted(strokes, "stroke"), margin].filter(Boolean).join(", ");
}

/** Tells how the moves went, but no flag, garden or rule. @param {GameView} view @param {Score} score */
function shareLine({ status, level, rulebook, par, daily, contest, table, guesses, hints }, score) {
  const trail = [
    ...table.filter(({ by }) => by === "student").map(({ turn, correct }) => ({ turn, sign: correct ? "🌿" : "🍂" })),
    ...guesses.map(({ turn, correct }) => ({ turn, sign: correct ? "🌸" : "❌" })),
    ...hints.map(({ turn }) => ({ turn, sign: "💡" })),
  ].sort((first, second) => first.turn - second.turn).map(({ sign }) => sign);
  const path = daily && level && rulebook ? startPath({ level, rulebook }, daily) : contest ? contestPath(contest) : "/";
  return [
    `${["Karensansui", daily, level && levelName({ level, rulebook })].filter(Boolean).join(" ")}:`,
    status === "won" ? `solved in ${againstPar(score.strokes, par)}` : `stumped after ${counted(score.strokes, "stroke")}`,
    trail.length <= LONGEST_TRAIL && trail.join(""),
    linkTo(path),
  ].filter(Boolean).join(" ");
}

/** @param {GameView} view */
function whatNext({ level, rulebook, status, contest }) {
  /** @param {number} next @param {string} name @param {string} look */
  const link = (next, name, look) =>
    html("a", { class: look, href: `#${startPath({ level: next, rulebook: rulebook ?? "full" })}`, onclick: () => remember("level", next) }, name);
  return html("div", { class: "row even" },
    contest && standingsLink(contest),
    link(level ?? 1, level ? "Play again" : "Play level 1", contest ? "button" : "button primary"),
    !contest && status === "won" && level && level < LEVELS && link(level + 1, `Try level ${level + 1}`, "button"));
}

/** @param {Game} game @param {AbortSignal} signal */
function reviewSection(game, signal) {
  const body = html("div", { class: "stack" }, html("p", { class: "muted" }, "The Master is looking over the game…"));
  const loading = Promise.all([import("./review.js"), loadSheet("garden/review.css")]).catch(recoverImport);
  Promise.all([loading, game.read("/review", signal)]).then(
    ([[{ review }], { steps }]) => fill(body, review(game.view, steps)),
    (failure) => signal.aborted || fill(body, html("p", { class: "notice" }, prose(describeFailure(failure)))));
  return html("section", { class: "review stack" }, html("h3", {}, "The review"), body);
}

/** @param {Game} game @param {AbortSignal} signal */
export function ending(game, signal) {
  const { view, bookmark } = game;
  const { reveal, score, status } = view;
  const cause = cutShort(view);
  if (!reveal || !score) {
    return cause ? [cause] : [
      html("h2", {}, "You are watching"),
      html("p", { class: "muted" }, "This is someone else's game. Their gardens appear as they build them."),
    ];
  }
  const theirs = status === "won" ? "The rule was found" : HEADLINES[status];
  return [
    cause ?? html("div", { class: "heading-row" },
      html("h2", {}, isMine(bookmark) ? HEADLINES[status] : theirs),
      status === "won" && html("img", { class: "seal", src: new URL("../icons/icon.svg", import.meta.url).href, alt: "" })),
    secretPanel(reveal.sentence, reveal.secret),
    scoreRow([tally(score.gardens, "garden", "gardens"), tally(score.guesses, "guess", "guesses"), tally(score.hints, "hint", "hints")]),
    status === "won" && html("p", { class: "against-par" }, againstPar(score.strokes, view.par), view.par && view.par !== score.strokes && ` of ${view.par}`),
    whatNext(view),
    isMine(bookmark) && !cause && shareBox("Copy your result", shareLine(view, score)),
    view.daily && dailyResults(game, signal),
    reviewSection(game, signal),
    commitmentCheck(bookmark.commitment, reveal),
  ];
}
