// The way into a contest of gardens or card games: a name, and a key where one is needed.
import { go } from "../base/address.js";
import { updateBookmark } from "../base/bookmarks.js";
import { KINDS } from "../base/kinds.js";
import { noteName, shownName } from "../base/player.js";
import { hasCode, Problem } from "../base/problem.js";
import { Session } from "../base/session.js";
import { form, textField } from "../ui/form.js";
import { keyForm } from "./key-form.js";

/** @import { Contest } from "./types.js" */

const WORDING = {
  name_taken: "Someone has entered under that name, or it is another player's. Was that you, perhaps in a chat app's own browser? " +
    "Then open the contest there again, choose Mine and Another device, and paste its secret link below as your key. If not, choose another name.",
  unauthorized: "This contest is only for players with a key. Give yours below.",
};

/** @param {Contest} contest @param {string} name */
async function enter({ id: contest, kind }, name) {
  const { base, page } = KINDS[kind];
  try {
    const { view } = await Session.start(base, { contest, name });
    noteName("entry-name", name);
    go(`${page}/${view.id}`);
  } catch (failure) {
    if (!hasCode(failure, "already_entered") || !(failure instanceof Problem) || !failure.id) throw failure;
    updateBookmark(failure.id, { owned: true });
    go(`${page}/${failure.id}`);
  }
}

/**
 * @param {Contest} contest @param {string | null | undefined} playerName
 * @param {() => unknown} onNewKey
 */
export function entryForm(contest, playerName, onNewKey) {
  const isFixed = Boolean(contest.players_only && playerName);
  const { input, element } = textField("Your name in the standings", { value: playerName ?? shownName() ?? "", required: true, maxlength: 40, readonly: isFixed });
  const withKey = keyForm(onNewKey, contest.players_only ? undefined : "I have a key");
  withKey.hidden = !contest.players_only || isFixed;
  const submit = () => enter(contest, input.value.trim()).catch((failure) => {
    if (hasCode(failure, ...Object.keys(WORDING))) Object.assign(withKey, { hidden: false, open: true });
    throw failure;
  });
  return [form("Play", submit, [element], { primary: true, wording: WORDING }), withKey];
}
