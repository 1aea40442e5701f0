// Reads an estimate at any value, whether or not that value is one of its outcomes.

/** @import { Estimate, Outcome, Reading, Series } from "./types.js" */

/** @type {{value: Reading, face: string}[]} */
export const READINGS = [
  { value: "probability", face: "Exactly" },
  { value: "at_least", face: "At least" },
  { value: "at_most", face: "At most" },
];

/** @param {Reading} reading */
export const readingName = (reading) => READINGS.find(({ value }) => value === reading)?.face ?? "";

/** The place of the first outcome that is `value` or more. @param {Outcome[]} outcomes @param {number} value */
export function placeOf(outcomes, value) {
  let [low, high] = [0, outcomes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (outcomes[middle].value < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {Estimate} estimate @param {Reading} reading @param {number} value */
export function chance({ outcomes }, reading, value) {
  const place = placeOf(outcomes, value);
  // A listed outcome is possible, even where its chance is too small for a double.
  if (outcomes[place]?.value === value) return outcomes[place][reading] || Number.MIN_VALUE;
  if (reading === "probability") return 0;
  return outcomes[reading === "at_least" ? place : place - 1]?.[reading] ?? 0;
}

/**
 * How far a sample's reading may be from the truth; 0 if exact, or as good as. The server bounds the running
 * total, and one outcome's chance is the difference of two such totals.
 * @param {Estimate} estimate @param {Reading} reading
 */
export function margin({ method, error_bound: bound }, reading) {
  return (method === "sampled" ? bound ?? 0 : 0) * (reading === "probability" ? 2 : 1);
}

/** Every value that any of them can take, in ascending order. @param {Series[]} series */
export function outcomeValues(series) {
  return [...new Set(series.flatMap(({ estimate }) => estimate.outcomes.map(({ value }) => value)))].sort((first, second) => first - second);
}
