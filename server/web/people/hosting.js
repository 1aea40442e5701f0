// What only a contest's host can do: close it, delete it, and strike out an entry.
import { go } from "../base/address.js";
import { call } from "../base/api.js";
import { dropBookmark } from "../base/bookmarks.js";
import { html } from "../base/dom.js";
import { KINDS } from "../base/kinds.js";
import { bearerFor } from "../base/session.js";
import { confirmAction } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { CONTESTS } from "./contests.js";

/** @import { Contest, Standing } from "./types.js" */

const CLOSING = { question: "Close the contest?", consequence: "Games in play end unsolved, and nobody else can enter.", yes: "Close it", no: "Leave it open" };
const DELETING = { question: "Delete the contest?", consequence: "Its standings go for good. Everyone keeps their own game.", yes: "Delete it", no: "Keep it" };

/** @param {Contest} contest */
export function hostTools({ id, status }) {
  const [path, token] = [`${CONTESTS}/${id}`, bearerFor(id)];
  const remove = async () => {
    await call(path, { method: "DELETE", token });
    dropBookmark(id);
    go("/me");
  };
  return html("div", { class: "row even" },
    status === "open" && html("button", { class: "button", onclick: () => confirmAction(CLOSING, () => call(`${path}/close`, { method: "POST", token })) }, "Close now"),
    html("button", { class: "button", onclick: () => confirmAction(DELETING, remove) }, "Delete"));
}

/** @param {Contest} contest @param {Standing} entry */
export function strikeButton({ id, kind }, { id: entry, name, status }) {
  const hasSeen = kind in KINDS && status !== "active";
  const consequence = status === "active" ? "Their row goes, and their game ends without showing the answer. They can then enter again."
    : `Their row goes, and they can enter again${hasSeen ? ", although they may have seen the answer" : ""}.`;
  const words = { question: `Strike out ${name}?`, consequence, yes: "Strike out", no: "Leave it" };
  const strike = () => call(`${CONTESTS}/${id}/entries/${entry}`, { method: "DELETE", token: bearerFor(id) });
  return html("button", { class: "button quiet square", "aria-label": `Strike out ${name}`, onclick: () => confirmAction(words, strike) }, icon("cross"));
}
