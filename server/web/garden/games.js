// Starts and opens garden games, and finds the ones that this browser has played.
import { go } from "../base/address.js";
import { bookmarks } from "../base/bookmarks.js";
import { Session } from "../base/session.js";

/** @import { Game, GameView } from "./types.js" */

const BASE = "/v1/garden/games";

/** @param {string} id */
export const gamePath = (id) => `/garden/game/${id}`;

/** @param {object} options @returns {Promise<Game>} */
export function createGame(options) {
  return Session.create(BASE, options);
}

/** @param {string} id @returns {Promise<Game>} */
export function openGame(id) {
  return Session.open(BASE, id);
}

/** @param {object} options @param {object} [notes] To keep in its bookmark. */
export async function startGame(options, notes = {}) {
  const game = await createGame(options);
  game.note(notes);
  go(gamePath(game.view.id));
}

/** Those played here and those made here for a friend, but not those only watched. */
export function playedGames() {
  return bookmarks().filter(({ kind, token, notes }) => kind === "garden_game" && notes && (token || notes.challenge));
}

/** @param {string} date @param {number} level */
export function playedDaily(date, level) {
  return playedGames().find(({ notes }) => notes.daily === date && notes.level === level);
}

/** @param {Pick<GameView, "level" | "daily"> & {guided?: boolean, challenge?: object}} game */
export function gameTitle({ level, daily, guided, challenge }) {
  if (guided) return "First garden";
  if (!level) return challenge ? "Your challenge" : "A friend's rule";
  const day = daily && new Date(daily).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
  return day ? `${day}, level ${level}` : `Level ${level}`;
}
