// Making contests, naming them, and this browser's part in one.
import { go } from "../base/address.js";
import { call, create } from "../base/api.js";
import { bookmark, bookmarks, isMine, mergeBookmarks, updateBookmark } from "../base/bookmarks.js";
import { knownKey, ME, playerKey, savedKey } from "../base/player.js";
import { unless } from "../base/problem.js";
import { bearerFor } from "../base/session.js";
import { counted, moment } from "../base/words.js";

/** @import { Contest, OwnEntry } from "./types.js" */

export const CONTESTS = "/v1/contests";

/** @param {string} id */
export const contestPath = (id) => `/contest/${id}`;

/** Makes a contest, and goes to its page as its host. @param {object} request @param {object} [notes] To keep with it. */
export async function hostContest(request, notes = {}) {
  const { id, token, owned, commitment } = await create(CONTESTS, request, await playerKey());
  updateBookmark(id, { kind: "contest", token, owned, commitment, notes });
  go(contestPath(id));
}

/**
 * Every page of one of the player's lists.
 * @param {"contests" | "entries"} list @param {Record<string, string>} [query]
 * @returns {Promise<any[]>}
 */
async function fetchAll(list, query = {}) {
  const token = await knownKey();
  const page = token && await call(`${ME}/${list}?${new URLSearchParams({ limit: "200", ...query })}`, { token }).catch(unless("unauthorized"));
  if (!page || token !== savedKey()) return [];
  return [...page[list], ...(page.next ? await fetchAll(list, { ...query, after: page.next }) : [])];
}

/** The contests that the player hosts, newest first. @returns {Promise<Contest[]>} */
export async function fetchHosted() {
  const owned = await fetchAll("contests");
  mergeBookmarks(owned.map(({ id }) => ({ id, kind: "contest", owned: true })));
  return owned;
}

/** The player's rows in one contest or in all, newest first. @param {string} [contest] @returns {Promise<OwnEntry[]>} */
export const fetchEntries = (contest) => fetchAll("entries", contest ? { contest } : {});

/** This person's games in a contest, of which there are several only if the host struck some, or two players were joined. @param {string} id */
export const ownEntries = (id) => bookmarks().filter((game) => isMine(game) && game.notes?.contest === id);

/** What lets this browser see others' games in an open contest, if anything does. @param {string | null} id */
export function passFor(id) {
  if (!id) return undefined;
  const finished = ownEntries(id).find(({ status, notes }) => status !== "active" && notes.ended_by !== "struck");
  return bearerFor(id) ?? (finished && bearerFor(finished.id));
}

/** Notes its title, and the commitment as first seen. @param {Contest} contest */
export function noteContest(contest) {
  const { id, commitment = contest.commitment, notes } = bookmark(contest.id);
  updateBookmark(id, { kind: "contest", commitment, notes: { ...notes, title: contest.title } });
}

/** @param {Contest} contest */
export function describePuzzle({ kind, options: { level, rulebook, cards = 0 }, prices }) {
  const hand = counted(cards, prices ? "priced card" : "card");
  if (kind === "card_game") return `Find a hand of ${hand}`;
  if (kind === "card_strategy") return `Strategies for ${hand}`;
  return level ? `Karensansui, ${rulebook === "classic" ? "classic " : ""}level ${level}` : "Karensansui, with the host's own rule";
}

/** @param {Contest} contest */
export const contestTitle = (contest) => contest.title ?? (contest.options.level === null ? "A challenge" : "A contest");

/** @param {Contest} contest */
export function describeState({ status, entry_count: entries, closes_at: closing }) {
  return `${counted(entries, "entry", "entries")} · ${status === "open" ? "closes" : "closed"} ${moment(closing)}`;
}
