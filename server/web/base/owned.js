// Keeps this browser's bookmarks and its player's games in step, each way.
import { call } from "./api.js";
import { bookmarks, isMine, mergeBookmarks, withFacts } from "./bookmarks.js";
import { KINDS } from "./kinds.js";
import { knownKey, ME, playerKey, savedKey } from "./player.js";
import { unless } from "./problem.js";

/** @import { Bookmark, Listed } from "./bookmarks.js" */

/**
 * A page of the player's games, newest first. The first page is also bookmarked.
 * @param {string} [after] The `next` of the page before.
 * @returns {Promise<{games: Bookmark[], next?: string}>}
 */
export async function fetchGames(after) {
  const token = await knownKey();
  /** @type {{sessions: Listed[], next: string | null} | undefined} */
  const page = token && await call(`${ME}/sessions${after ? `?after=${after}` : ""}`, { token }).catch(unless("unauthorized"));
  if (token !== savedKey()) return { games: [] };
  const saved = bookmarks();
  const games = (page?.sessions ?? []).filter(({ kind }) => kind in KINDS)
    .map((item) => withFacts({ ...saved.find(({ id }) => id === item.id), id: item.id, owned: true, guest: item.guest }, item));
  if (!after) mergeBookmarks(games);
  return { games, next: page?.next ?? undefined };
}

/** Gives the player the games that were played here without it. */
export async function adoptGames() {
  const strays = bookmarks().filter((game) => game.token && game.owned === undefined && isMine(game) && `${game.kind}` in KINDS);
  const key = strays.length > 0 && await playerKey();
  if (!key) return;
  for (const { id, token } of strays) {
    const item = await call(`${ME}/sessions`, { body: { token }, token: key }).catch(unless("already_owned", "not_found"));
    if (key !== savedKey()) return;
    mergeBookmarks([{ id, owned: Boolean(item) }]);
  }
}
