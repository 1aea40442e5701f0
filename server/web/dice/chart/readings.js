// Reads an estimate at any value, whether or not that value is one of its outcomes.

/** @import { Estimate, Outcome, Reading, Series } from "../types.js" */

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
 * total, and one outcome's chance is the difference of two such totals, unless there are only yes and no.
 * @param {Estimate} estimate @param {Reading} reading
 */
export function margin({ method, error_bound: bound, yes_or_no: isQuestion }, reading) {
  return (method === "sampled" ? bound ?? 0 : 0) * (reading === "probability" && !isQuestion ? 2 : 1);
}

/** Whether the chart holds only questions, whose outcomes are no and yes. @param {Series[]} series */
export const areQuestions = (series) => series.length > 0 && series.every(({ estimate }) => estimate.yes_or_no);

/** @param {{name: string, values: string}} series */
export const seriesName = ({ name, values }) => (values ? `${name}, with ${values}` : name);

/** Every value that any of them can take, in ascending order. @param {Series[]} series */
export function outcomeValues(series) {
  return [...new Set(series.flatMap(({ estimate }) => estimate.outcomes.map(({ value }) => value)))].sort((first, second) => first - second);
}

/** A program's output may be empty, or have values that a double cannot tell apart. @param {Series} series */
export const isChartable = ({ estimate: { min, max } }) => Number.isSafeInteger(min) && Number.isSafeInteger(max);
