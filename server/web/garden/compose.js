// Makes a game of the player's own rule, to hand to a friend.
import { go } from "../base/address.js";
import { call } from "../base/api.js";
import { updateBookmark } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { Latest } from "../base/time.js";
import { describeFailure, Notice } from "../ui/notice.js";
import { createGame, gamePath } from "./games.js";
import { flaggedGarden } from "./judged.js";
import { RuleField } from "./rule-field.js";

/** @import { Explanation, Garden } from "./types.js" */

/** @param {string} rule @param {AbortSignal} signal */
async function drawExamples(rule, signal) {
  const piles = await Promise.all([true, false].map(async (follows) => {
    /** @type {{gardens: Garden[]}} */
    const { gardens } = await call("/v1/garden/generate", { body: { rule, follows, count: 2 }, signal });
    return gardens.map((garden) => flaggedGarden(garden, follows ? "white" : "black"));
  }));
  return piles.flat();
}

/** @param {import("../base/address.js").Visit} visit */
export function render({ signal }) {
  /** @type {Explanation | null} */
  let secret = null;
  const notice = new Notice();
  const latest = new Latest(signal);
  const examples = html("div", { class: "examples" });
  const submit = html("button", { class: "button primary", disabled: true, onclick: () => notice.attempt(create) }, "Make the link");

  /** @param {Explanation | null} explanation */
  async function onExplained(explanation) {
    const asking = latest.restart();
    secret = explanation;
    submit.disabled = !secret;
    notice.say("");
    fill(examples);
    try {
      if (secret) fill(examples, await drawExamples(secret.rule, asking));
    } catch (failure) {
      if (!asking.aborted) notice.say(describeFailure(failure));
    }
  }

  async function create() {
    if (!secret) return;
    const { rule, sentence } = secret;
    const { id, token } = (await createGame({ rule })).bookmark;
    // The token is the friend's: without it, this browser only watches.
    updateBookmark(id, { token: undefined, notes: { challenge: { token, sentence } } });
    remember("composed", null);
    go(gamePath(id));
  }

  const field = new RuleField(signal, {
    work: recall("composed", { text: "" }),
    onEdit: (work) => remember("composed", work),
    gardens: () => [],
    onExplained,
  });
  field.read();
  return html("div", { class: "sheet compose" },
    html("h1", {}, "Challenge a friend"),
    html("p", { class: "lead" }, "Be the Master: make up a rule. Simple ones are harder than you think."),
    field.element,
    notice.element,
    submit,
    examples);
}
