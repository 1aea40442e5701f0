// Expressions to try.
import { html } from "../base/dom.js";

/** @typedef {[expression: string, meaning: string, values?: import("./values.js").Texts]} Example */

/** @type {Example[]} */
export const FIRST_TRIES = [
  ["2d20kh1", "Keep the highest"],
  ["3d6!", "Sixes explode"],
  ["8d10 count >= 8", "Count successes"],
  ["d20 + 5 >= 15", "The chance to hit"],
  ["if(d20 + 5 >= 15, 2d6 + 3, 0)", "Damage for each attack"],
  ["1d8[slashing] + 2d6[fire]", "Labels, to roll"],
  ["{n}: {n}d6kh3", "A parameter", { "{n}": "4" }],
  ["d20 + {bonus} >= {ac}", "A sweep", { "{bonus}": "0 to 8 by 2", "{ac}": "10 to 20" }],
  ['loop N over {3..6} {\n  output [highest 3 of Nd6] named "best 3 of [N]"\n}', "An AnyDice program: paste yours in any box"],
];

/** The manual's cookbook, with which a test compares them. @type {Example[]} */
export const RECIPES = [
  ["6 of (4d6kh3) keep highest", "D&D: the best of six ability scores"],
  ["let {die} = d20; if({die} == 20, 2d8, 1d8) + 3 given {die} == 20 or {die} + 5 >= 15", "D&D: damage, given a hit"],
  ["turns(if(d20 >= 8, 2d6 + 3, 0), 30)", "D&D: rounds to defeat"],
  ["let {p} = 5d6; ({p} count sets = 3) and ({p} count sets = 2)", "Yahtzee: a full house"],
  ["5d6 longest run", "Yahtzee: straights"],
  ["(5d10! count >= 8) >= 3", "Chronicles of Darkness: 10-again"],
  ["let {p} = 4d10; ({p} count >= 6) == 0 and ({p} count = 1) > 0", "World of Darkness: a botch"],
  ["pool(d6, 2d8) drop = 1 keep highest 2", "Cortex Prime: the best two"],
  ["max(d8!, d6!) >= 4", "Savage Worlds: trait and wild die"],
  ["let {p} = 3d6; let {best} = {p} keep highest; ({best} >= 4) + ({best} == 6) + (({p} count = 6) >= 2)", "Blades in the Dark: an action roll"],
  ["6d10 largest set", "One-Roll Engine: the widest set"],
  ["let {d} = 2d6; 3d6 count pairs > {d}", "Risk: defenders lost"],
  ["draw 7 from [17 of 1, 23 of 0]", "Magic: lands in an opening hand"],
];

/** @typedef {(entry: import("./row.js").Entry) => void} OnPick */

/** @param {Example} example @param {OnPick} onPick */
export function exampleButton([expression, meaning, values = {}], onPick) {
  return html("button", { class: expression.includes("\n") ? "button lines" : "button", onclick: () => onPick({ expression, values }) },
    html("code", {}, expression), " ", html("small", {}, meaning));
}

/** @param {OnPick} onPick */
export function examples(onPick) {
  const button = (/** @type {Example} */ example) => exampleButton(example, onPick);
  return html("section", { class: "stack dice-examples" },
    html("h2", { class: "eyebrow" }, "Try one"),
    html("div", {}, FIRST_TRIES.map(button)),
    html("details", {}, html("summary", {}, "From real games"), html("div", { class: "recipes" }, RECIPES.map(button))));
}
