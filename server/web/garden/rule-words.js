// The words of a condition: which blanks it has, and how a thing's words go together.

/** @typedef {"opener" | "number" | "thing" | "relation"} Slot */

export const COUNTS = ["atleast", "atmost", "exactly"];
export const RELATIONS = ["leftof", "rightof", "above", "below", "adjacent", "samerow", "samecolumn"];
export const PLACES = ["Corner", "Edge", "Centre", "Top", "Bottom", "Left", "Right"];

/** In the order in which they are written. A thing has at most one of each. */
const ASPECTS = [["Large", "Small"], ["White", "Grey", "Black"], ["Stone", "Plant", "Buddha"]];

/** What stands between the two things of a comparison. @type {Record<string, string>} */
export const LINKS = { more: "than", asmany: "as" };

/** @type {Record<string, string>} */
const SPELLINGS = {
  atleast: "at least", atmost: "at most", asmany: "as many", leftof: "left of", rightof: "right of", samerow: "same row", samecolumn: "same column",
};

/** @param {string} word */
export const spell = (word) => SPELLINGS[word] ?? word;

/** The Master's sentence without the words that begin them all, or its full stop. @param {string} sentence */
export const gist = (sentence) => sentence.replace("A garden follows the rule when ", "").replace(/\.$/, "");

/** A condition's first word decides the rest. @param {string} first @returns {Slot[]} */
export function slotsAfter(first) {
  if (COUNTS.includes(first)) return ["opener", "number", "thing"];
  if (["odd", "even"].includes(first)) return ["opener", "thing"];
  if (first in LINKS) return ["opener", "thing", "thing"];
  return first === "every" ? ["opener", "thing", "relation", "thing"] : ["thing", "relation", "thing"];
}

/** A condition with another first word, keeping what still fits. @param {string[]} words @param {string} first */
export function reopened(words, first) {
  const before = slotsAfter(words[0]);
  const spare = words.map((word, at) => ({ word, slot: before[at] }))
    .filter(({ word }) => word !== "is" && !word.startsWith("in ") || first === "every");
  const rest = slotsAfter(first).slice(1).reverse().map((slot) => {
    const at = spare.findLastIndex((each) => each.slot === slot);
    return at < 0 ? "" : spare.splice(at, 1)[0].word;
  });
  return [first, ...rest.reverse()];
}

/** @param {import("./types.js").Thing} thing */
export const writeThing = ({ words, place }) => [...words, ...(place ? ["in", place] : [])].join(" ");

/** @param {string} text As `writeThing` gives it. @returns {import("./types.js").Thing} */
export function readThing(text) {
  const all = text.split(" ").filter((word) => word && word !== "in");
  return { words: all.filter((word) => !PLACES.includes(word)), place: all.find((word) => PLACES.includes(word)) ?? null };
}

/**
 * A thing with a word or a place put in, or taken out if it is there and is not the last word.
 * @param {string} text @param {string} word
 */
export function toggled(text, word) {
  const { words, place } = readThing(text);
  if (PLACES.includes(word)) return writeThing({ words, place: place === word ? null : word });
  if (words.includes(word)) return words.length > 1 ? writeThing({ words: words.filter((other) => other !== word), place }) : text;
  if (!ASPECTS.flat().includes(word)) return writeThing({ words: [word], place });
  return writeThing({ words: ASPECTS.flatMap((aspect) => (aspect.includes(word) ? word : words.filter((held) => aspect.includes(held)))), place });
}
