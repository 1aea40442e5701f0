// The way into a contest of gardens or card games: a name, and a key where one is needed.
import { go } from "../base/address.js";
import { updateBookmark } from "../base/bookmarks.js";
import { html } from "../base/dom.js";
import { KINDS } from "../base/kinds.js";
import { hasCode, Problem } from "../base/problem.js";
import { Session } from "../base/session.js";
import { recall, remember } from "../base/storage.js";
import { form, textField } from "../ui/form.js";
import { keyForm } from "./key-form.js";

/** @import { Contest } from "./types.js" */

const WORDING = {
  name_taken: "Someone has entered under that name. Choose another.",
  unauthorized: "This contest is only for players with a key. Give yours below.",
};

/** @param {Contest} contest @param {string} name */
async function enter({ id: contest, kind }, name) {
  const { base, page } = KINDS[kind];
  try {
    go(`${page}/${(await Session.start(base, { contest, name })).view.id}`);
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
  const value = (isFixed ? playerName : recall("entry-name", playerName)) ?? "";
  const { input, element } = textField("Your name in the standings", { value, required: true, maxlength: 40, readonly: isFixed });
  const submit = () => {
    remember("entry-name", input.value.trim());
    return enter(contest, input.value.trim());
  };
  return [
    form("Play", submit, [element], { primary: true, wording: WORDING }),
    contest.players_only && !playerName && html("details", {}, html("summary", {}, "I was given a key"), keyForm(onNewKey)),
  ];
}
