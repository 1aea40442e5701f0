// The shapes of the card games' API, for the type checker. Nothing loads this file.

/** @typedef {string[]} Hand Cards such as "4C" and "TS". */
/** @typedef {number[]} Prices One for each card, in deck order. */
/** @typedef {"correct_cards" | "lower_ranks" | "correct_ranks" | "higher_ranks" | "correct_suits"} Measure */
/** @typedef {Record<Measure, number>} Feedback */
/** @typedef {{guess: Hand, feedback: Feedback, candidates?: number}} Step */
/** @typedef {import("../base/session.js").View & {cards: number, history: Step[], ended_by?: string | null}} CardView */
/** @typedef {CardView & {guesses_left: number, prices?: Prices, cost?: number, reveal?: {seed: string, secret: string, answer: Hand}}} GameView */
/** @typedef {CardView & {guess: Hand, candidates: number}} GuesserView */

/** @typedef {{mean: number, worst: number, cost?: number, histogram: {guesses: number, games: number}[]}} Score */

/**
 * @typedef {import("../base/session.js").View
 *   & {cards: number, games: number, player: string | null, created_at: string, open: number[], histories: Step[][]}
 *   & {ended_by?: string | null, score?: Score & {solved: number}, reveal?: {seed: string, secret: string}}} MatchView
 */

/** @typedef {{rank: number, name: string, total: number, mean: number, worst: number, same_as: string | null}} StrategyRow */
/** @typedef {StrategyRow & {cost: number, mean_cost: number}} SeasonRow */
/** @typedef {{season: string, prices: Prices, closes_at: string, status: "open" | "closed"}} Season */
/** @typedef {{season: string, cards: number, name: string, cost: number}} Winner */

/**
 * @typedef {{rank: number, best_rank: number, worst_rank: number, name: string, mean: number, margin: number}
 *   & {provisional: boolean, matches: string[]}} MatchRow
 */

/** @template Row @typedef {{players: Row[], house: {strategy: string, mean: number, optimal: boolean, cost?: number}[]}} Board */

export {};
