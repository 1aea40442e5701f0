// This browser's player on the server, who owns its games. One is made, without a name, when it is
// first needed. Where registration is closed there may be none, and games are kept by their tokens.
import { call, create } from "./api.js";
import { bookmarks, keepBookmarks } from "./bookmarks.js";
import { hasCode, unless } from "./problem.js";
import { recall, remember } from "./storage.js";
import { counted } from "./words.js";

/** @typedef {{name: string | null, garden: {played: number, won: number, streak: number}}} Profile */

export const ME = "/v1/players/me";

/** The key that the server has accepted since this page was loaded. */
let accepted = "";
let registrationClosed = false;

/** @returns {string | undefined} */
export const savedKey = () => recall("key", undefined);

/** Becomes another player, or none. Games stay if this browser has their own tokens. @param {string | undefined} key */
export function useKey(key) {
  if (key === savedKey()) return;
  remember("key", key ?? null);
  remember("tally", null);
  keepBookmarks(bookmarks().filter(({ owned, token }) => token || !owned).map((saved) => ({ ...saved, owned: undefined })));
}

/** A key that the server no longer knows is forgotten. @returns {Promise<Profile | undefined>} */
export async function fetchProfile() {
  const token = savedKey();
  if (!token) return undefined;
  try {
    const profile = await call(ME, { token });
    accepted = token;
    return profile;
  } catch (failure) {
    if (!hasCode(failure, "unauthorized")) throw failure;
    if (token === savedKey()) useKey(undefined);
    return undefined;
  }
}

/** Makes the player if need be. @returns {Promise<string | undefined>} Nothing if there can be none. */
export async function playerKey() {
  if (savedKey() !== accepted) await fetchProfile();
  if (!savedKey() && !registrationClosed) {
    const made = await create("/v1/players", {}).catch(unless("registration_closed"));
    registrationClosed = !made;
    if (made && !savedKey()) useKey((accepted = made.key));
  }
  return savedKey();
}

/** @param {string} name */
export async function rename(name) {
  await call(ME, { method: "PATCH", body: { name }, token: await playerKey() });
}

/** "3 gardens solved · 2 days running". @param {Profile} profile */
export function describeRecord({ garden: { won, streak } }) {
  return `${counted(won, "garden")} solved${streak > 1 ? ` · ${streak} days running` : ""}`;
}
