// One roll, die by die.
import { html, spoken } from "../base/dom.js";
import { number } from "../base/words.js";

/** @import { Die, Roll } from "./types.js" */

const MOST_TERMS = 12;
const MOST_DICE = 40;

/** @param {Die} die */
function drawDie({ value, fate, parts }) {
  return html("span", { class: `die ${fate}`, title: fate }, parts?.join("+") ?? value, spoken(fate === "kept" ? ", " : ` ${fate}, `));
}

/** @param {unknown[]} items @param {number} most */
const rest = (items, most) => items.length > most && html("span", { class: "muted" }, `and ${number(items.length - most)} more`);

/** @param {string} expression As it was sent, which is what the spans point into. @param {Roll} roll */
export function drawRoll(expression, { result, rolls }) {
  const points = [...expression];
  return [
    html("b", { class: "result" }, spoken("Rolled "), number(result)),
    html("div", { class: "terms" },
      rolls.slice(0, MOST_TERMS).map(({ span, dice }) => html("div", { class: "term" },
        rolls.length > 1 && html("code", {}, points.slice(span.start, span.end).join("")),
        dice.slice(0, MOST_DICE).map(drawDie),
        rest(dice, MOST_DICE))),
      rest(rolls, MOST_TERMS)),
  ];
}
