// Where garden games are, in the API and among the pages, and which ones this person has played.
import { bookmarks, isMine } from "../base/bookmarks.js";
import { capitalised, counted } from "../base/words.js";
import { levelName } from "./levels.js";

/** @import { Level } from "./levels.js" */

export const GAMES = "/v1/garden/games";

/** @param {string} id */
export const gamePath = (id) => `/garden/game/${id}`;

/** A path that names no rulebook is classic, as in the API. @param {Level} level @param {string | null} [daily] */
export function startPath({ level, rulebook }, daily) {
  return `/garden/${daily ? `daily/${daily}` : "new"}/${level}${rulebook === "full" ? "/full" : ""}`;
}

export function playedGames() {
  return bookmarks().filter((game) => game.kind === "garden_game" && game.notes && isMine(game));
}

/** @param {string} date @param {Level} level */
export function playedDaily(date, { level, rulebook }) {
  return playedGames().find(({ notes }) => notes.daily === date && notes.level === level && (notes.rulebook ?? "classic") === rulebook);
}

/** @param {Partial<import("./types.js").GameView> & {guided?: boolean}} game */
export function gameTitle({ level, rulebook, daily, contest, guided }) {
  if (guided) return "First garden";
  if (!level) return "A friend's rule";
  const name = levelName({ level, rulebook });
  const occasion = daily ? new Date(daily).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" }) : contest && "Contest";
  return occasion ? `${occasion}, ${name}` : capitalised(name);
}

/** @param {import("../base/bookmarks.js").Bookmark} game */
export function standing({ status, notes: { score } }) {
  if (status === "active") return "In play";
  if (status !== "won") return "Not solved";
  return score?.strokes === undefined ? "Solved" : `Solved in ${counted(score.strokes, "stroke")}`;
}
