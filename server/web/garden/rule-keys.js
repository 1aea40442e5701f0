// The builder's keys: which are on offer for each blank, and the picture on each.
import { svg } from "../base/dom.js";
import { drawPiece } from "./pieces.js";
import { COUNTS, PLACES, RELATIONS, slotsAfter } from "./rule-words.js";

/** A second set of keys for the same blank. @typedef {"" | "others" | "numbers" | "places"} Page */

const THINGS = [["Stone", "Plant", "Buddha", "Water", "Empty", "Piece"], ["White", "Grey", "Black", "Large", "Small", "Feature"]];
const OTHER_OPENERS = ["more", "asmany", "odd", "even"];
const USUAL_NUMBERS = 17;
const ALL_NUMBERS = 100;

/** Keys that turn to another page. @type {Record<string, Page>} */
export const TURNS = { "other…": "others", "more…": "numbers", "in…": "places" };

/** @type {Record<string, string>} */
export const GLOSSES = {
  and: "both", or: "either", xor: "just one", not: "opposite", more: "A than B", asmany: "A as B", odd: "1, 3, 5…", even: "0, 2, 4…",
  Piece: "not empty", Feature: "not water", is: "also",
};

/** @type {Record<string, string>} */
const PIECES = { Stone: "large white stone", Plant: "large white plant", Buddha: "large white buddha", Water: "water" };

/** The squares that a place is, or that stand in a relation to the one marked o, row by row. @type {Record<string, string>} */
const MAPS = {
  Corner: "x..x........x..x", Edge: "xxxxx..xx..xxxxx", Centre: ".....xx..xx.....", Top: "xxxx............",
  Bottom: "............xxxx", Left: "x...x...x...x...", Right: "...x...x...x...x",
  leftof: "xx..xxo.xx..xx..", rightof: "..xx.oxx..xx..xx", above: "xxxxxxxx.o......", below: ".....o..xxxxxxxx",
  adjacent: "xxx.xox.xxx.....", samerow: "....xoxx........", samecolumn: ".x...o...x...x..",
};

/** @param {number} count */
const numbers = (count) => Array.from({ length: count }, (_, number) => String(number));

/** @param {string} word */
export function pictureOf(word) {
  if (word in PIECES) return drawPiece(PIECES[word]);
  return word in MAPS && svg("svg", { class: "map", viewBox: "0 0 16 16", "aria-hidden": true }, [...MAPS[word]].map((mark, at) =>
    svg("rect", { class: { x: "within", o: "other" }[mark] ?? null, x: 4 * (at % 4), y: 4 * (at >> 2), width: 3.5, height: 3.5 })));
}

/**
 * @param {string[]} words A condition's so far. @param {number} place Which of them is being chosen.
 * @param {Page} page @param {boolean} countsOnly Whether to keep to what level 1 needs.
 * @returns {{prompt: string, rows: string[][]}}
 */
export function keysFor(words, place, page, countsOnly) {
  const slot = slotsAfter(words[0])[place];
  if (page === "places") return { prompt: "In which squares?", rows: [PLACES.slice(0, 4), PLACES.slice(4)] };
  if (page === "numbers") return { prompt: "How many?", rows: [numbers(ALL_NUMBERS)] };
  if (page === "others") return { prompt: "What kind of condition?", rows: [[...COUNTS, "every"], OTHER_OPENERS] };
  if (slot === "number") return { prompt: "How many?", rows: [[...numbers(USUAL_NUMBERS), "more…"]] };
  if (slot === "relation") {
    return { prompt: "Where is it, from the other thing?", rows: [RELATIONS.slice(0, 4), [...RELATIONS.slice(4), ...(words[0] === "every" ? ["is"] : [])]] };
  }
  if (slot === "thing" && words[place]) return { prompt: "Tap words to add them or take them out", rows: THINGS };
  if (place > 0) return { prompt: "What?", rows: THINGS };
  if (countsOnly) return { prompt: "Count something", rows: [COUNTS] };
  return { prompt: "Count something, or say where it lies", rows: [[...COUNTS, "every", "other…"], ...THINGS] };
}
