// One roll: its result, the line that shows how it came about, what each label comes to, and the dice.
import { html, spoken } from "../base/dom.js";
import { number } from "../base/words.js";

/** @import { Die, Roll } from "./types.js" */

const MOST_TERMS = 12;
const MOST_DICE = 40;
/** A longer one scrolls, so the keyboard must be able to reach it. */
const LONG_LINE = 200;

/** @param {Die} die */
function drawDie({ value, fate, parts, rolled, success }) {
  return html("span", { class: `die ${fate} ${success ? "success" : ""}`, title: success ? "success" : fate },
    rolled === undefined ? parts?.join("+") ?? value : `${rolled}→${value}`);
}

/** @param {unknown[]} items @param {number} most */
const rest = (items, most) => items.length > most && html("span", { class: "muted" }, `and ${number(items.length - most)} more`);

/** The line is written for chat programs, which strike out what stands between `~~`. @param {string} text */
const struck = (text) => text.split(/~~([-+=→\d]+)~~/).map((piece, at) => (at % 2 ? html("s", {}, piece, spoken(" not counted")) : piece));

/** @param {Roll} roll @param {boolean} isQuestion */
export function drawRoll({ result, text, labels, rolls }, isQuestion) {
  return [
    html("b", { class: "result" }, spoken("Rolled "), isQuestion ? ["No", "Yes"][result] : number(result)),
    // The line below tells a screen reader of the same dice.
    html("div", { class: "terms", "aria-hidden": true },
      rolls.slice(0, MOST_TERMS).map(({ dice }) => html("div", { class: "term" }, dice.slice(0, MOST_DICE).map(drawDie), rest(dice, MOST_DICE))),
      rest(rolls, MOST_TERMS)),
    html("code", { class: "roll-text", tabindex: text.length > LONG_LINE && 0 }, struck(text)),
    labels.length > 0 && html("p", { class: "roll-labels" },
      labels.slice(0, MOST_TERMS).map(({ label, value }) => html("span", {}, html("b", {}, number(value)), ` ${label} `)),
      rest(labels, MOST_TERMS)),
  ];
}
