// Expressions to try, which double as a short guide to the notation.
import { html } from "../base/dom.js";

/** @typedef {[expression: string, meaning: string, values?: import("./values.js").Texts]} Example */

/** @type {Example[]} */
const NOTATION = [
  ["2d20kh1", "Keep the highest"],
  ["4d6dl1", "Drop the lowest"],
  ["3d6!", "Sixes explode"],
  ["2d6ro<=2 + 4", "Reroll low dice once"],
  ["8d10 count >= 8", "Count successes"],
  ["4dF", "Fate dice"],
  ["(d20 + 5) >= 15", "Hit or miss"],
  ["(1d4)d6", "Dice of dice"],
  ["let {x} = 2d6; {x} given {x} > 6", "Only the rolls above 6"],
  ["(d20 + {bonus}) >= {ac}", "A sweep of the chance to hit", { "{bonus}": "0 to 8 by 2", "{ac}": "10 to 20" }],
];

/** The manual's cookbook, with which a test compares them. @type {Example[]} */
export const RECIPES = [
  ["6 of (4d6kh3) keep highest", "D&D: the best of six ability scores"],
  ["let {die} = d20; if({die} == 20, 2d8, 1d8) + 3 given {die} == 20 or {die} + 5 >= 15", "D&D: damage, given a hit"],
  ["turns(if(d20 >= 8, 2d6 + 3, 0), 30, 40)", "D&D: rounds to defeat"],
  ["let {p} = 5d6; ({p} count sets = 3) and ({p} count sets = 2)", "Yahtzee: a full house"],
  ["5d6 longest run", "Yahtzee: straights"],
  ["(5d10! count >= 8) >= 3", "Chronicles of Darkness: 10-again"],
  ["let {p} = 4d10; ({p} count >= 6) == 0 and ({p} count = 1) > 0", "World of Darkness: a botch"],
  ["pool(d6, 2d8) drop = 1 keep highest 2", "Cortex Prime: the best two"],
  ["max(d8!, d6!) >= 4", "Savage Worlds: trait and wild die"],
  ["let {p} = 3d6; let {best} = {p} keep highest; ({best} >= 4) + ({best} == 6) + (({p} count = 6) >= 2)", "Blades in the Dark: an action roll"],
  ["6d10 largest set", "One-Roll Engine: the widest set"],
  ["let {a} = 3d6; let {d} = 2d6; (({a} keep highest) > ({d} keep highest)) + (({a} drop lowest keep lowest) > ({d} keep lowest))", "Risk: defenders lost"],
  ["draw 7 from [17 of 1, 23 of 0]", "Magic: lands in an opening hand"],
];

/** @param {(entry: import("./row.js").Entry) => void} onPick @param {import("../ui/notice.js").Notice} notice */
export function examples(onPick, notice) {
  /** @param {Example} example */
  const button = ([expression, meaning, values = {}]) =>
    html("button", { class: "button", onclick: () => onPick({ expression, values }) }, html("code", {}, expression), " ", html("small", {}, meaning));
  return html("section", { class: "stack dice-examples" },
    html("h2", { class: "eyebrow" }, "Try one"),
    notice.element,
    html("div", {}, NOTATION.map(button)),
    html("details", {}, html("summary", {}, "From real games"), html("div", { class: "recipes" }, RECIPES.map(button))));
}
