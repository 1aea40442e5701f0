// One roll, die by die.
import { html, spoken } from "../base/dom.js";
import { counted, number } from "../base/words.js";

/** @import { Die, Roll } from "./types.js" */

const MOST_TERMS = 12;
const MOST_DICE = 40;

/** A term that counts its dice, with the test if that is a plain number. */
const COUNTING = /count\s*(?:([<>!=]=?|[≠≤≥])\s*(-?\d+)\s*$|[<>!=≠≤≥])/i;

/** Whether a die passes a test such as ">= 8". @param {number} value @param {string} sign @param {number} bound */
function passes(value, sign, bound) {
  if (/[!≠]/.test(sign)) return value !== bound;
  return (value === bound ? /[=≤≥]/ : value < bound ? /[<≤]/ : /[>≥]/).test(sign);
}

/** @param {Die} die @param {boolean} success */
function drawDie({ value, fate, parts, rolled }, success) {
  const remark = success ? "success" : fate;
  return html("span", { class: `die ${fate} ${success ? "success" : ""}`, title: remark },
    rolled === undefined ? parts?.join("+") ?? value : `${rolled}→${value}`, spoken(remark === "kept" ? ", " : ` ${remark}, `));
}

/** @param {unknown[]} items @param {number} most */
const rest = (items, most) => items.length > most && html("span", { class: "muted" }, `and ${number(items.length - most)} more`);

/** @param {string} text @param {Roll["rolls"][number]} term @param {boolean} named Whether to show the text. */
function drawTerm(text, { label, total, dice }, named) {
  const [counting, sign, bound] = COUNTING.exec(text) ?? [];
  const outcome = [counting ? counted(total, "success", "successes") : label && number(total), label].filter(Boolean).join(" ");
  return html("div", { class: "term" },
    named && html("code", {}, text),
    dice.slice(0, MOST_DICE).map((die) => drawDie(die, die.fate === "kept" && Boolean(sign) && passes(die.value, sign, Number(bound)))),
    rest(dice, MOST_DICE),
    outcome && html("span", { class: "term-total" }, outcome));
}

/** @param {string} expression As it was sent, which is what the spans point into. @param {Roll} roll */
export function drawRoll(expression, { result, rolls }) {
  const points = [...expression];
  return [
    html("b", { class: "result" }, spoken("Rolled "), number(result)),
    html("div", { class: "terms" },
      rolls.slice(0, MOST_TERMS).map((term) => drawTerm(points.slice(term.span.start, term.span.end).join(""), term, rolls.length > 1)),
      rest(rolls, MOST_TERMS)),
  ];
}
