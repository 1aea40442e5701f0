// The words on the builder's keys, and which of them can fill each blank of a clause.
import { drawPiece } from "./pieces.js";

const COMPARISONS = ["atleast", "atmost", "exactly"];
const RELATIONS = ["leftof", "rightof", "above", "below", "adjacent"];
const PROPERTIES = ["Stone", "Plant", "Buddha", "Water", "Empty", "White", "Grey", "Black", "Large", "Small"];
const USUAL_NUMBERS = 17;
const ALL_NUMBERS = 100;

/** The key that shows the numbers too large to be useful. */
export const MORE = "more";

/** @type {Record<string, string>} */
const SPELLINGS = { atleast: "at least", atmost: "at most", leftof: "left of", rightof: "right of" };

/** @type {Record<string, string>} */
const PICTURES = { Stone: "large white stone", Plant: "large white plant", Buddha: "large white buddha", Water: "water" };

/** @param {number} count */
const numbers = (count) => Array.from({ length: count }, (_, number) => String(number));

/** @param {string} word */
export const spell = (word) => SPELLINGS[word] ?? word;

/** @param {string} word */
export const isComparison = (word) => COMPARISONS.includes(word);

/** @param {string} word */
export function pictureOf(word) {
  return word in PICTURES ? drawPiece(PICTURES[word]) : null;
}

/**
 * @param {string[]} words A clause's so far. @param {number} place Which of them is being chosen.
 * @param {boolean} more Whether MORE was pressed.
 * @returns {{prompt: string, rows: string[][]}}
 */
export function keysFor(words, place, more) {
  if (place === 0) return { prompt: "Count something, or say where it lies", rows: [COMPARISONS, PROPERTIES] };
  if (place === 2) return { prompt: "What?", rows: [PROPERTIES] };
  if (!isComparison(words[0])) return { prompt: "Where?", rows: [RELATIONS] };
  return { prompt: "How many?", rows: [more ? numbers(ALL_NUMBERS) : [...numbers(USUAL_NUMBERS), MORE]] };
}
