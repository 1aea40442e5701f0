// The shapes of the dice API, for the type checker. Nothing loads this file.

/** @typedef {"probability" | "at_least" | "at_most"} Reading */
/** @typedef {{value: number} & Record<Reading, number>} Outcome */
/** @typedef {{detail: string}} Warning */

/**
 * @typedef {object} Estimate
 * @property {"exact" | "truncated" | "sampled"} method
 * @property {Warning[]} warnings
 * @property {number} min
 * @property {number} max
 * @property {number} mean
 * @property {number} stddev
 * @property {Outcome[]} outcomes In ascending order.
 * @property {number} [samples]
 * @property {number} [confidence]
 * @property {number} [error_bound]
 * @property {number} [condition_probability]
 */

/** @typedef {{variable: string, from: number, to: number, step: number}} Axis */
/** @typedef {Pick<Estimate, "method" | "mean" | "stddev" | "min" | "max" | "error_bound"> & {variables: Record<string, number>}} SweepRow */

/**
 * An expression's means, over the ranges of one or two variables.
 * @typedef {{name: string, values: string, style: number, over: Axis[], rows: SweepRow[], warnings: Warning[]}} Sweep
 */

/** @typedef {{expression: string, args?: unknown[], variables?: Record<string, unknown>}} DiceFunction */
/** @typedef {{value: number, fate: "kept" | "dropped" | "rerolled", parts?: number[], rolled?: number}} Die */
/** @typedef {{result: number, rolls: {span: import("../base/problem.js").Span, label?: string, total: number, dice: Die[]}[]}} Roll */

/**
 * @typedef {import("../base/session.js").View
 *   & {progress: number, estimate?: Estimate, problem?: import("../base/problem.js").ProblemDetails}} JobView
 */

/**
 * An estimate on the chart.
 * @typedef {{name: string, values: string, style: number, estimate: Estimate}} Series
 */

export {};
