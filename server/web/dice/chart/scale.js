// Chooses what a chart shows: its range of values, its ticks, and few enough points to draw.
import { chance, placeOf } from "./readings.js";

/** @import { Estimate, Reading } from "../types.js" */

/** A wide chart leaves out each tail that is less likely than this, or 100d6 would be a spike. */
const THIN_TAIL = 0.0001;
const WIDE = 60;

/** @param {Estimate[]} estimates */
export function valueRange(estimates) {
  /** @param {number} tail */
  const range = (tail) => ({
    low: Math.min(...estimates.map(({ outcomes, min }) => outcomes.find((outcome) => outcome.at_most >= tail)?.value ?? min)),
    high: Math.max(...estimates.map(({ outcomes, max }) => outcomes.findLast((outcome) => outcome.at_least >= tail)?.value ?? max)),
  });
  const whole = range(0);
  const shown = whole.high - whole.low > WIDE ? range(THIN_TAIL) : whole;
  return { ...shown, trimmed: shown.low > whole.low || shown.high < whole.high };
}

/** The least of 1, 2 or 5 times a power of ten that is `rough` or more. @param {number} rough */
export function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power;
}

/** The multiples of `step` from `low` to `high`. @param {number} low @param {number} high @param {number} step */
export function ticks(low, high, step) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, at) => (first + at) * step);
}

/**
 * Splits a range into at most `most` runs of values, each with the highest reading in it.
 * @param {Estimate} estimate @param {Reading} reading @param {{low: number, high: number}} range @param {number} most
 */
export function columns(estimate, reading, { low, high }, most) {
  const { outcomes } = estimate;
  const width = Math.ceil((high - low + 1) / most);
  return Array.from({ length: Math.ceil((high - low + 1) / width) }, (_, at) => {
    const first = low + at * width;
    const last = Math.min(first + width - 1, high);
    const height = outcomes.slice(placeOf(outcomes, first), placeOf(outcomes, last + 1))
      .reduce((highest, outcome) => Math.max(highest, outcome[reading]), chance(estimate, reading, first));
    return { first, last, height };
  });
}
