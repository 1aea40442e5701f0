// The shapes of the card games' API, for the type checker. Nothing loads this file.

/** @typedef {string[]} Hand Cards such as "4C" and "TS". */
/** @typedef {"correct_cards" | "lower_ranks" | "correct_ranks" | "higher_ranks" | "correct_suits"} Measure */
/** @typedef {Record<Measure, number>} Feedback */
/** @typedef {{guess: Hand, feedback: Feedback, candidates?: number}} Step */
/** @typedef {import("../base/session.js").View & {cards: number, history: Step[]}} CardView */
/** @typedef {CardView & {guesses_left: number, reveal?: {seed: string, secret: string, answer: Hand}}} GameView */
/** @typedef {CardView & {guess: Hand, candidates: number}} GuesserView */

/**
 * @typedef {object} Leaderboard
 * @property {{rank: number, name: string, mean: number, margin: number, games: number, provisional: boolean}[]} players
 * @property {number} player_count
 * @property {{strategy: string, mean: number}[]} house
 */

export {};
