// Becoming another player, or none. A computer may be shared, so nothing passes from one player to
// the next unless the person says that both are theirs.
import { go, linkTo } from "../base/address.js";
import { call } from "../base/api.js";
import { bookmarks, isMine } from "../base/bookmarks.js";
import { html } from "../base/dom.js";
import { adoptGames, fetchGames } from "../base/owned.js";
import { describeRecord, fetchProfile, ME, savedKey, shownName, signOut, useKey } from "../base/player.js";
import { Problem, unless } from "../base/problem.js";
import { confirmAction } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { fetchEntries, fetchHosted } from "./contests.js";

/** @import { Profile } from "../base/player.js" */

const UNKNOWN = "No player has that key. Was it copied whole?";

/** The link that opens a player on any device. @param {string} key */
export const secretLink = (key) => linkTo(`/me/${key}`);

/** @param {string} key @returns {Promise<Profile>} */
export async function profileOf(key) {
  const profile = /^[\w-]+$/.test(key) && await call(ME, { token: key }).catch(unless("unauthorized"));
  if (!profile) throw new Problem({ code: "unauthorized", detail: UNKNOWN });
  return profile;
}

/** @param {string | null | undefined} name */
export const named = (name) => (name ? html("bdi", {}, name) : "a player without a name");

/**
 * What taking another key would leave behind, or nothing if this browser has nothing to lose.
 * @param {string} key
 * @returns {Promise<{profile?: Profile, canMerge: boolean} | undefined>}
 */
export async function whoIsHere(key) {
  const profile = await fetchProfile();
  if (key === savedKey()) return undefined;
  const [{ open_registration: isOpen }, entries] = await Promise.all([call("/v1"), fetchEntries(), fetchGames(), fetchHosted()]);
  const hasAnything = profile?.name || profile?.garden.played || entries.length > 0 || bookmarks().some((saved) => saved.token || isMine(saved));
  return hasAnything ? { profile, canMerge: isOpen || !profile } : undefined;
}

/** Takes the key of another player, who gets nothing that was here. @param {string} key */
export async function switchTo(key) {
  signOut();
  await useKey(key);
  await fetchProfile();
}

/** Takes the key of a player who is the same person, and so gets all that is here. @param {string} key */
async function mergeInto(key) {
  const own = savedKey();
  if (own) await call(`${ME}/merge`, { body: { key: own }, token: key });
  await useKey(key);
  await adoptGames();
  await fetchProfile();
}

/**
 * Asks whether the player who is here is the same person as the key's.
 * @param {string} key @param {Profile} arriving @param {{profile?: Profile, canMerge: boolean}} here @param {() => unknown} onDone
 */
export function sameOrAnother(key, arriving, { profile, canMerge }, onDone) {
  const notice = new Notice();
  /** @param {string} words @param {(key: string) => Promise<void>} action */
  const button = (words, action) => notice.button(words, () => action(key).then(onDone), "button");
  const name = arriving.name ?? profile?.name;
  return html("div", { class: "stack" },
    profile
      ? html("p", {}, "This browser is playing as ", named(shownName()), ` (${describeRecord(profile)}).`)
      : html("p", {}, "Someone has played in this browser without a key."),
    canMerge && [
      html("p", { class: "muted" }, "If that is you too, the two become one record for good, with the games, contests and streaks of both",
        name ? [", under the name ", named(name)] : [], "."),
      button("Both are me: join them", mergeInto),
    ],
    html("p", { class: "muted" }, canMerge ? "If it is someone else, they are" : "They will be", " signed out, and ",
      profile ? "will need their own key or secret link to come back." : "lose their games."),
    button(canMerge ? "That is someone else: sign them out" : "Sign them out", switchTo),
    notice.element);
}

/** Offers the way back first, since for most players this browser has the only copy of their key. @param {() => unknown} [onDone] */
export async function confirmSigningOut(onDone = () => go("/")) {
  await adoptGames().catch(() => {});
  const key = savedKey();
  const consequence = `This browser forgets you, and is ready for the next person. ${key
    ? "Your games stay on the server. To come back to them you need your key, or this secret link."
    : "You have no key, so there is no way back to your games."}`;
  const more = key && shareBox("Copy the secret link", secretLink(key));
  confirmAction({ question: "Sign out?", consequence, more, yes: "Sign out", no: "Stay" }, () => signOut().then(onDone));
}

/** A line that says whom a form or a game will be credited to. @param {string} words @param {string} name @param {() => unknown} onSignedOut */
export function notYou(words, name, onSignedOut) {
  return html("div", { class: "heading-row not-you" },
    html("p", {}, `${words} `, html("b", {}, named(name)), ". Not you?"),
    html("button", { class: "button", onclick: () => confirmSigningOut(onSignedOut) }, "Sign out"));
}
