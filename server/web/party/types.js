// The shapes of a party's API, for the type checker. Nothing loads this file.

/** @import { Entry, Flag, Garden } from "../garden/types.js" */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {"novice" | "adept" | null} house
 * @property {number} pebbles
 * @property {boolean} predicted
 * @property {boolean} away
 * @property {{sentence: string} | null} [suspects]
 */

/** @typedef {Entry & {round: number, seat?: number, predictions?: {seat: number, prediction: Flag}[]}} PartyEntry */
/** @typedef {{seat: number, round: number, rule: string, sentence: string, correct: boolean, counterexample: number | null}} PartyGuess */

/**
 * @typedef {object} Position
 * @property {number | null} level
 * @property {string | null} rulebook
 * @property {string | null} shapes
 * @property {number} seconds
 * @property {Seat[]} seats
 * @property {{seat: number, name: string}[]} left
 * @property {number | null} round
 * @property {"build" | "predict" | "guess" | null} phase
 * @property {number | null} on_turn
 * @property {string | null} deadline
 * @property {Garden | null} garden
 * @property {PartyEntry[]} table
 * @property {PartyGuess[]} guesses
 * @property {number | null} winner
 * @property {string | null} next
 * @property {{seed: string, secret: string, sentence: string}} [reveal]
 */

/** @typedef {import("../base/session.js").View & Position} PartyView */

export {};
