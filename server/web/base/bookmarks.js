// The sessions that this browser has seen, the latest first, with their tokens.
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Bookmark
 * @property {string} id
 * @property {string} [kind]
 * @property {string} [status]
 * @property {string} [token] Absent for a game that is only watched.
 * @property {string} [commitment] As first seen, so that the server cannot change it later.
 * @property {any} [notes] Whatever the game's pages keep, such as a half-built garden.
 */

const MOST_KEPT = 200;

/** @returns {Bookmark[]} */
export function bookmarks() {
  return recall("bookmarks", []);
}

/** @param {string} id @returns {Bookmark} */
export function bookmark(id) {
  return bookmarks().find((saved) => saved.id === id) ?? { id };
}

/** @param {string} id @param {Partial<Bookmark>} changes */
export function updateBookmark(id, changes) {
  const others = bookmarks().filter((saved) => saved.id !== id);
  remember("bookmarks", [{ ...bookmark(id), ...changes }, ...others].slice(0, MOST_KEPT));
}

/** @param {string} id */
export function dropBookmark(id) {
  remember("bookmarks", bookmarks().filter((saved) => saved.id !== id));
}
