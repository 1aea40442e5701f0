// This browser's player on the server, whose is all that the browser keeps. One is made, without a
// name, when it is first needed. Where registration is closed there may be none, and games are kept
// by their tokens. The server keeps a copy of the key in a cookie, which outlasts the storage.
import { call, create } from "./api.js";
import { bookmarks, keepBookmarks } from "./bookmarks.js";
import { hasCode, unless } from "./problem.js";
import { forgetAll, recall, remember } from "./storage.js";
import { counted } from "./words.js";

/** @typedef {{name: string | null, garden: {played: number, won: number, streak: number}}} Profile */

export const ME = "/v1/players/me";
const COOKIE = "/v1/browser/key";

/** Dispatches "change" when `shownName` may have. */
export const identity = new EventTarget();

/** The key that the server has accepted since this page was loaded. */
let accepted = "";
let registrationClosed = false;
/** @type {Promise<void> | undefined} */
let recovery;
/** Changes to the cookie are made one at a time, so that the last one holds. */
let cookieChange = Promise.resolve();

/** @returns {string | undefined} */
export const savedKey = () => recall("key", undefined);

/** The player's name, or else the one that it last entered a contest under. @returns {string | undefined} */
export const shownName = () => recall("name", undefined) ?? recall("entry-name", undefined);

/** @param {"name" | "entry-name"} which @param {string | null} name */
export function noteName(which, name) {
  remember(which, name);
  identity.dispatchEvent(new Event("change"));
}

/** Until the server has removed the cookie, a mark keeps it from being used. @param {string} [key] */
function changeCookie(key) {
  remember("stale-cookie", !key || null);
  cookieChange = cookieChange.then(async () => {
    await call(COOKIE, { method: key ? "POST" : "DELETE", token: key });
    if (!key) remember("stale-cookie", null);
  }).catch(() => {});
  return cookieChange;
}

async function recoverKey() {
  if (savedKey()) return;
  if (recall("stale-cookie", false)) return changeCookie();
  const { key } = await call(COOKIE);
  if (key && !savedKey()) remember("key", key);
}

/** The key, which is fetched from the cookie if the browser has cleared its storage. */
export async function knownKey() {
  recovery ??= recoverKey().catch((failure) => {
    recovery = undefined;
    throw failure;
  });
  await recovery;
  return savedKey();
}

/** Takes a key that the server knows, and keeps what this browser has as that player's. @param {string} key */
export function useKey(key) {
  remember("key", key);
  remember("lost-player", null);
  accepted = key;
  return changeCookie(key);
}

/** Forgets the player and all that was kept for it. Nothing on the server changes. */
export function signOut() {
  forgetAll();
  accepted = "";
  noteName("name", null);
  return changeCookie();
}

/** It was deleted or given a new key elsewhere, or has expired. Games that were never its own stay. */
function losePlayer() {
  const strays = bookmarks().filter(({ token, owned }) => token && !owned);
  signOut();
  keepBookmarks(strays);
  remember("lost-player", true);
  identity.dispatchEvent(new Event("change"));
}

/** A key that the server no longer knows is forgotten. @returns {Promise<Profile | undefined>} */
export async function fetchProfile() {
  const token = await knownKey();
  if (!token) return undefined;
  try {
    const profile = await call(ME, { token });
    if (token !== savedKey()) return await fetchProfile();
    // Once a visit, which also renews the cookie.
    if (token !== accepted) useKey(token);
    noteName("name", profile.name);
    return profile;
  } catch (failure) {
    if (!hasCode(failure, "unauthorized")) throw failure;
    if (token === savedKey()) losePlayer();
    return undefined;
  }
}

/**
 * Makes the player if need be. The server is asked each time, since it would take a key that has
 * been deleted for none at all, and make a game that is nobody's.
 * @returns {Promise<string | undefined>} Nothing if there can be none.
 */
export async function playerKey() {
  await fetchProfile();
  if (!savedKey() && !registrationClosed) {
    const made = await create("/v1/players", {}).catch(unless("registration_closed"));
    registrationClosed = !made;
    if (made && !savedKey()) {
      useKey(made.key);
      noteName("name", null);
    }
  }
  return savedKey();
}

/** @param {string} name */
export async function rename(name) {
  noteName("name", (await call(ME, { method: "PATCH", body: { name }, token: await playerKey() })).name);
}

/** "3 gardens solved · 2 days running". @param {Profile} profile */
export function describeRecord({ garden: { won, streak } }) {
  return `${counted(won, "garden")} solved${streak > 1 ? ` · ${streak} days running` : ""}`;
}
