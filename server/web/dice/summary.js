// What stands under an expression: how its odds were found and what they come to, or why there are none and what to write.
import { html, prose } from "../base/dom.js";
import { JOBS } from "../base/kinds.js";
import { describeFailure, hasCode, Problem } from "../base/problem.js";
import { number, percent } from "../base/words.js";

/** @import { Estimate, SweepRow, Warning } from "./types.js" */
/** @typedef {Omit<SweepRow, "variables">} Figures */

const METHOD_NAMES = { exact: "= Exact", truncated: "= Exact to a trillionth", sampled: "≈ Sampled" };

/** A sample's `error_bound` is 1.358 / √n, and its mean is within 1.96 deviations / √n as often: 19 times in 20. */
const DEVIATIONS_PER_BOUND = 1.96 / 1.358;

/** @param {Estimate["method"]} method */
export const badge = (method) => html("span", { class: `method ${method}` }, METHOD_NAMES[method]);

/** @param {string} name @param {string} value */
export const figure = (name, value) => html("span", {}, ` ${name} `, html("b", {}, value));

/**
 * Keeps two figures of what is small, so that a rare outcome's mean is not 0.
 * @param {number} value @param {number} [spread] Beside this, a far smaller value is only the rounding of doubles.
 */
export function amount(value, spread = 0) {
  const size = Math.abs(value);
  if (size <= spread * 1e-9) return "0";
  return size < 1e-6 ? value.toExponential(1) : number(value, Math.max(2, 1 - Math.floor(Math.log10(size))));
}

/** How far a sample's mean may be from the truth, and otherwise 0. @param {Figures} figures @param {boolean} [isChance] */
export function meanMargin({ method, stddev, error_bound: bound }, isChance) {
  return method === "sampled" ? (bound ?? 0) * (isChance ? 1 : DEVIATIONS_PER_BOUND * stddev) : 0;
}

/** The mean, which for a question is the chance of yes. @param {Figures} figures @param {boolean} [isChance] */
export function meanWords({ mean, stddev, min, max }, isChance) {
  if (!isChance) return amount(mean, stddev);
  return percent(min === max ? min : Math.min(Math.max(mean, Number.MIN_VALUE), 1 - Number.EPSILON));
}

/** @param {number} margin @param {boolean} [isChance] */
export const marginWords = (margin, isChance) => (margin ? ` ± ${isChance ? percent(margin) : amount(margin)}` : "");

/** @param {Estimate} estimate */
export function summary(estimate) {
  const { method, mean, stddev, min, max, samples = 0, error_bound: bound = 0, condition_probability: condition, yes_or_no: isChance } = estimate;
  const isSampled = method === "sampled";
  return html("p", { class: "summary" },
    badge(method),
    figure(isChance ? "chance" : "mean", meanWords(estimate, isChance) + marginWords(meanMargin(estimate, isChance), isChance)),
    isChance
      ? !isSampled && mean < 0.1 && mean > 1e-9 && figure("about", `1 in ${number(1 / mean, 0)}`)
      : [figure("deviation", amount(stddev)), figure({ exact: "", truncated: "nearly always", sampled: "seen" }[method], `${number(min)} to ${number(max)}`)],
    condition !== undefined && figure("given what happens", `${percent(condition)} of the time`),
    isSampled && html("span", {}, ` ${number(samples)} samples`, !isChance && `, good to ± ${percent(bound)}`));
}

/** @param {string[] | undefined} offers Whole expressions. @param {(text: string) => void} onTake */
export function offerButtons(offers, onTake) {
  return (offers ?? []).map((text) => html("button", { class: "button offer", onclick: () => onTake(text) }, "Write ", html("code", {}, text)));
}

/** @param {string} detail @param {number} [line] */
const placed = (detail, line) => (line ? `Line ${line}: ${detail}` : detail);

/** @param {Warning[]} warnings @param {(text: string) => void} onTake */
export function doubts(warnings, onTake) {
  return warnings.map(({ detail, line, offers }) => html("div", { class: "warning" },
    html("p", {}, html("b", {}, "Is this meant? "), prose(placed(detail, line))),
    offers && html("div", { class: "row" }, offerButtons(offers, onTake))));
}

/** Whether a refusal says to send the request to another route. @param {unknown} failure @param {string} path */
export const pointsTo = (failure, path) => failure instanceof Problem && failure.message.includes(path);

/** Some of the API's advice is for those who call it, and the page has other controls. @param {unknown} failure @param {boolean} isSweep */
export function refusalWords(failure, isSweep) {
  if (isSweep && hasCode(failure, "dice_budget_exhausted")) {
    return "Sampling this sweep takes too many dice. Take fewer samples or, if it has a condition, leave out the values that seldom or never meet it.";
  }
  if (isSweep && hasCode(failure, "too_costly")) {
    return "This sweep is too much work. Narrow a range, give it a step such as `by 2`, take fewer samples, or simplify the expression.";
  }
  if (pointsTo(failure, JOBS)) return "This is too much work to answer at once, but a job has more time.";
  return placed(describeFailure(failure).replace("a call of its own", "a row of its own"), failure instanceof Problem ? failure.details.line : undefined);
}
