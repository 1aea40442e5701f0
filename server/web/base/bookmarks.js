// The sessions and contests that this browser has seen, the latest first, with their tokens.
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Bookmark
 * @property {string} id
 * @property {string} [kind] A session's, or "contest".
 * @property {string} [status]
 * @property {string} [token] Absent for a game that is only watched, or was begun on another device.
 * @property {boolean} [played] Whether it was begun or moved in here. A token from a link is not enough.
 * @property {boolean} [owned] Whether it is this browser's player's. Absent until the server has said.
 * @property {boolean} [guest] Whether it is a party that is the player's only by a seat.
 * @property {string} [commitment] As first seen, so that the server cannot change it later.
 * @property {any} [notes] What lists show of it, and whatever its pages keep, such as a half-built garden.
 */

/** @typedef {{id: string, kind: string, status: string, guest?: boolean, table?: {garden: unknown}[]}} Listed A session's view, or an item of a list. */

const MOST_KEPT = 200;
const FACTS = ["created_at", "turn", "level", "rulebook", "daily", "cards", "contest", "score", "ended_by"];

/** @returns {Bookmark[]} */
export function bookmarks() {
  return recall("bookmarks", []);
}

/** @param {Bookmark[]} all */
export function keepBookmarks(all) {
  remember("bookmarks", all.slice(0, MOST_KEPT));
}

/** @param {string} id @returns {Bookmark} */
export function bookmark(id) {
  return bookmarks().find((saved) => saved.id === id) ?? { id };
}

/** @param {string} id @param {Partial<Bookmark>} changes */
export function updateBookmark(id, changes) {
  keepBookmarks([{ ...bookmark(id), ...changes }, ...bookmarks().filter((saved) => saved.id !== id)]);
}

/** The same for several, without making them the latest unless they are new. @param {Bookmark[]} changed */
export function mergeBookmarks(changed) {
  const all = bookmarks();
  keepBookmarks([
    ...changed.filter(({ id }) => !all.some((saved) => saved.id === id)),
    ...all.map((saved) => ({ ...saved, ...changed.find(({ id }) => id === saved.id) })),
  ]);
}

/** @param {string} id */
export function dropBookmark(id) {
  keepBookmarks(bookmarks().filter((saved) => saved.id !== id));
}

/** A bookmark with what the server now says of its session. @param {Bookmark} saved @param {Listed} session @returns {Bookmark} */
export function withFacts(saved, session) {
  /** @type {[string, unknown][]} */
  const facts = Object.entries(session).filter(([name]) => FACTS.includes(name));
  if (session.table) facts.push(["latest", session.table.at(-1)?.garden]);
  return { ...saved, kind: session.kind, status: session.status, notes: { ...saved.notes, ...Object.fromEntries(facts) } };
}

/** Whether a game is this person's own, to list and to give them credit for. @param {Bookmark} game */
export function isMine({ owned, played, token, notes }) {
  // Release 1.0 did not note `played`. There a link led only to a friend's rule, and playing left a draft.
  return Boolean(owned || (played ?? (token && (notes?.level !== null || notes.guided || notes.draft))));
}
