// The shapes of the dice API, for the type checker. Nothing loads this file.

/** @import { ProblemDetails } from "../base/problem.js" */

/** @typedef {"probability" | "at_least" | "at_most"} Reading */
/** @typedef {{value: number} & Record<Reading, number>} Outcome */
/** @typedef {{detail: string, line?: number, offers?: string[]}} Warning */

/**
 * @typedef {object} Estimate
 * @property {"exact" | "truncated" | "sampled"} method
 * @property {Warning[]} warnings
 * @property {boolean} [yes_or_no] Whether the expression is a question, which gives 1 for yes and 0 for no.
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

/** @typedef {{name: string} & Pick<Estimate, "min" | "max" | "mean" | "stddev" | "outcomes">} Output Its figures are null if it has no outcomes. */
/** @typedef {{outputs: Output[], warnings: Warning[]}} ProgramResult */

/** @typedef {{variable: string, from: number, to: number, step: number}} Axis */
/** @typedef {Record<string, number>} Variables */
/** @typedef {Pick<Estimate, "method" | "mean" | "stddev" | "min" | "max" | "error_bound" | "condition_probability"> & {variables: Variables}} SweepRow */

/**
 * An expression's means, over the ranges of one or two variables.
 * @typedef {Label & {over: Axis[], rows: SweepRow[], refused: {variables: Variables, problem: ProblemDetails}[], warnings: Warning[], yes_or_no: boolean}} Sweep
 */

/** @typedef {{value: number, fate: "kept" | "dropped" | "rerolled", parts?: number[], rolled?: number, success?: boolean}} Die */
/** @typedef {{result: number, text: string, labels: {label: string, value: number}[], rolls: {dice: Die[]}[]}} Roll */

/** @typedef {{expression?: string, program?: string, args?: unknown[], variables?: Record<string, unknown>, samples?: number, seed?: string, outcomes?: boolean}} Request */

/**
 * @typedef {import("../base/session.js").View
 *   & {options: Request, progress: number, estimate?: Estimate, program?: ProgramResult, problem?: ProblemDetails}} JobView
 */

/** @typedef {{style: number, shade?: number}} Look A colour and a marker or, for one of many, a shade from 0 to 1. */
/** @typedef {Look & {name: string, values: string}} Label */
/** @typedef {Label & {estimate: Estimate, isOutput?: boolean}} Series An estimate on the chart. */

export {};
