// The shapes of the garden's API, for the type checker. Nothing loads this file.

/** @typedef {string[][]} Garden Rows, top first, of "empty", "water" or "large white buddha". */
/** @typedef {"white" | "black"} Flag */

/**
 * @typedef {object} Entry A garden on the table.
 * @property {number} index
 * @property {number} turn
 * @property {Garden} garden
 * @property {Flag} flag
 * @property {"master" | "student"} by
 * @property {boolean} [correct]
 * @property {string} [builder] At a party, their name.
 */

/** @typedef {{turn: number, rule: string, sentence: string, correct: boolean, counterexample: {index: number, flag: Flag} | null, refuted_by: number[]}} Guess */
/** @typedef {{turn: number, text: string}} Hint */
/** @typedef {{gardens: number, guesses: number, hints: number, strokes: number}} Score */

/**
 * @typedef {object} Position
 * @property {number | null} level
 * @property {string | null} rulebook
 * @property {number | null} par
 * @property {string | null} shapes
 * @property {number} strokes
 * @property {string | null} daily
 * @property {Entry[]} table
 * @property {Guess[]} guesses
 * @property {Hint[]} hints
 * @property {number} correct_predictions
 * @property {number} predictions_needed
 * @property {boolean} can_guess
 * @property {number} hints_left
 * @property {number} moves_left
 * @property {string | null} [ended_by]
 * @property {Score} [score]
 * @property {{seed: string, secret: string, sentence: string}} [reveal]
 */

/** @typedef {import("../base/session.js").View & Position} GameView */
/** @typedef {import("../base/session.js").Session<GameView>} Game */

/** @typedef {{words: string[], place: string | null}} Thing */

/**
 * @typedef {{type: "thing_count", comparison: string, number: number, thing: Thing}
 *   | {type: "parity", parity: string, thing: Thing}
 *   | {type: "comparison", comparison: string, left: Thing, right: Thing}
 *   | {type: "thing_relation" | "every", left: Thing, relation: string, right: Thing}
 *   | {type: "not", rule: Tree}
 *   | {type: "and" | "or" | "xor", rules: Tree[]}} Tree
 */

/** @typedef {{rule: string, sentence: string, tree: Tree, flags?: Flag[]}} Explanation */

/**
 * @typedef {object} ReviewStep
 * @property {number} turn
 * @property {number | null} fitting
 * @property {boolean} estimated
 * @property {string | null} rival
 * @property {string | null} rival_sentence
 * @property {Garden | null} better
 * @property {number | null} better_fitting
 */

export {};
