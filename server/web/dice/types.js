// The shapes of the dice API, for the type checker. Nothing loads this file.

/** @typedef {"probability" | "at_least" | "at_most"} Reading */
/** @typedef {{value: number} & Record<Reading, number>} Outcome */
/** @typedef {{detail: string}} Warning */

/**
 * @typedef {object} Estimate
 * @property {"exact" | "sampled"} method
 * @property {Warning[]} warnings
 * @property {number} min
 * @property {number} max
 * @property {number} mean
 * @property {number} stddev
 * @property {Outcome[]} outcomes In ascending order.
 * @property {number} [samples]
 * @property {number} [confidence]
 * @property {number} [error_bound]
 */

/** @typedef {{expression: string, args?: unknown[], variables?: Record<string, unknown>}} DiceFunction */
/** @typedef {{value: number, fate: "kept" | "dropped" | "rerolled", parts?: number[]}} Die */
/** @typedef {{result: number, rolls: {span: import("../base/api.js").Span, label?: string, total: number, dice: Die[]}[]}} Roll */

/**
 * @typedef {import("../base/session.js").View
 *   & {progress: number, estimate?: Estimate, problem?: import("../base/api.js").ProblemDetails}} JobView
 */

/**
 * An estimate on the chart.
 * @typedef {{name: string, values: string, style: number, estimate: Estimate}} Series
 */

export {};
