// Gardens that show what `leftof` and `adjacent` mean. A test has the server judge each one.
import { gardenOf } from "./squares.js";

/** @typedef {[row: number, column: number]} Place */

/** @param {Place} plant @param {Place} water @param {boolean} follows @param {string} why */
const example = (plant, water, follows, why) =>
  ({ garden: gardenOf([...plant, "large black plant"], [...water, "water"]), follows, why });

/** @param {number[]} rows @param {number[]} columns @returns {Place[]} */
const block = (rows, columns) => rows.flatMap((row) => columns.map((column) => /** @type {Place} */ ([row, column])));

export const RELATION_PICTURES = [
  {
    rule: "Plant leftof Water",
    meaning: "Some plant is in a column further left than some water, in any row. Right of, above and below work the same way.",
    shaded: block([0, 1, 2, 3], [0, 1]),
    cases: [
      example([1, 1], [1, 2], true, "Just beside it."),
      example([3, 0], [1, 2], true, "Any row, any distance."),
      example([3, 2], [1, 2], false, "The same column."),
    ],
  },
  {
    rule: "Plant adjacent Water",
    meaning: "Some plant touches some water, at a side or a corner.",
    shaded: block([0, 1, 2], [1, 2, 3]),
    cases: [
      example([1, 1], [1, 2], true, "Side by side."),
      example([2, 1], [1, 2], true, "Corner to corner."),
      example([1, 0], [1, 2], false, "A square between."),
    ],
  },
];
