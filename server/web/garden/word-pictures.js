// Gardens that show what the words of a rule mean. A test has the server judge each one.
import { gardenOf } from "./squares.js";

/** @typedef {[row: number, column: number]} Place */

/** @param {Place[]} plants @param {Place[]} ponds @param {boolean} follows @param {string} why */
function example(plants, ponds, follows, why) {
  /** @param {Place[]} places @param {string} square @returns {[number, number, string][]} */
  const put = (places, square) => places.map((place) => [...place, square]);
  return { garden: gardenOf(...put(plants, "large black plant"), ...put(ponds, "water")), follows, why };
}

/** @param {number[]} rows @param {number[]} columns @returns {Place[]} */
const block = (rows, columns) => rows.flatMap((row) => columns.map((column) => /** @type {Place} */ ([row, column])));

export const WORD_PICTURES = [
  {
    rule: "Plant leftof Water",
    meaning: "Some plant is in a column further left than some water, in any row. Right of, above and below work the same way.",
    shaded: block([0, 1, 2, 3], [0, 1]),
    cases: [
      example([[1, 1]], [[1, 2]], true, "Just beside it."),
      example([[3, 0]], [[1, 2]], true, "Any row, any distance."),
      example([[3, 2]], [[1, 2]], false, "The same column."),
    ],
  },
  {
    rule: "Plant adjacent Water",
    meaning: "Some plant touches some water, at a side or a corner.",
    shaded: block([0, 1, 2], [1, 2, 3]),
    cases: [
      example([[1, 1]], [[1, 2]], true, "Side by side."),
      example([[2, 1]], [[1, 2]], true, "Corner to corner."),
      example([[1, 0]], [[1, 2]], false, "A square between."),
    ],
  },
  {
    rule: "every Plant samerow Water",
    meaning: "Each plant has some water in its row. A rule with every also holds where there is no plant at all.",
    shaded: block([1], [0, 1, 2, 3]),
    cases: [
      example([[1, 0], [1, 3]], [[1, 2]], true, "Both of them."),
      example([], [[1, 2]], true, "No plant breaks it."),
      example([[1, 0], [3, 3]], [[1, 2]], false, "One of them has none."),
    ],
  },
  {
    rule: "odd Plant in Edge",
    meaning: "Only the plants in that place are counted. The edge has the corners too. None is an even number.",
    shaded: [...block([0, 3], [0, 1, 2, 3]), ...block([1, 2], [0, 3])],
    cases: [
      example([[0, 0]], [], true, "One, in a corner."),
      example([[0, 1], [2, 2]], [], true, "The centre is not counted."),
      example([[1, 1]], [], false, "None on the edge."),
    ],
  },
  {
    rule: "more Plant than Water",
    meaning: "There are strictly more of the first thing. As many means exactly as many.",
    shaded: [],
    cases: [
      example([[0, 1], [2, 0]], [[2, 2]], true, "Two against one."),
      example([[0, 1]], [], true, "One against none."),
      example([[0, 1]], [[2, 2]], false, "As many of each."),
    ],
  },
];
