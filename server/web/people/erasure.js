// Deletes all that the server and this browser keep of a person.
import { call } from "../base/api.js";
import { bookmarks, isMine } from "../base/bookmarks.js";
import { JOBS, KINDS } from "../base/kinds.js";
import { fetchGames } from "../base/owned.js";
import { knownKey, ME, signOut } from "../base/player.js";
import { unless } from "../base/problem.js";

/** @param {import("../base/bookmarks.js").Bookmark} session @param {string | undefined} token */
function remove({ id, kind = "" }, token) {
  const base = kind === "dice_job" ? JOBS : KINDS[kind]?.base;
  return base && call(`${base}/${id}`, { method: "DELETE", token }).catch(unless("not_found", "unauthorized"));
}

/** The browser forgets last, so that a failure on the way can be tried again. */
export async function eraseEverything() {
  const key = await knownKey();
  if (key) await call(ME, { method: "DELETE", token: key }).catch(unless("registration_closed", "unauthorized"));
  // Where only the operator removes players, the player is still there, and its games go one by one.
  for (let after, first = true; first || after; first = false) {
    const page = await fetchGames(after);
    for (const game of page.games) await remove(game, key);
    after = page.next;
  }
  for (const session of bookmarks().filter((saved) => saved.token && !saved.owned && isMine(saved))) await remove(session, session.token);
  await signOut();
}
