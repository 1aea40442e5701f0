// The line under an expression that says how its odds were found, and sums them up.
import { html, prose } from "../base/dom.js";
import { counted, number, percent } from "../base/words.js";

/** @import { Estimate, Sweep, Warning } from "./types.js" */

const METHOD_NAMES = { exact: "= Exact", truncated: "= Exact to a billionth", sampled: "≈ Sampled" };

/** @param {Estimate["method"]} method */
const badge = (method) => html("span", { class: `method ${method}` }, METHOD_NAMES[method]);

/** @param {string} name @param {string} value */
const figure = (name, value) => html("span", {}, ` ${name} `, html("b", {}, value));

/** @param {Warning[]} warnings */
const doubts = (warnings) => warnings.map(({ detail }) => html("p", { class: "warning" }, html("b", {}, "Is this meant? "), prose(detail)));

/** @param {Estimate} estimate */
export function summary({ method, mean, stddev, min, max, samples = 0, error_bound: bound = 0, condition_probability: condition, warnings }) {
  const extent = `${number(min)} to ${number(max)}`;
  return [
    html("p", { class: "summary" },
      badge(method),
      figure("mean", number(mean)),
      figure("deviation", number(stddev)),
      figure({ exact: "", truncated: "nearly always", sampled: "seen" }[method], extent),
      condition !== undefined && figure("given what happens", `${percent(condition)} of the time`),
      method === "sampled" && html("span", {}, ` ${number(samples)} samples, good to ± ${percent(bound)}`)),
    ...doubts(warnings),
  ];
}

/** @param {Sweep} sweep */
export function sweepSummary({ rows, warnings }) {
  return [
    html("p", { class: "summary" }, [...new Set(rows.map(({ method }) => method))].map(badge), figure("a sweep of", counted(rows.length, "case"))),
    ...doubts(warnings),
  ];
}
