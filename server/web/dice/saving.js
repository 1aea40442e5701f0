// The page's numbers as CSV files.
import { html } from "../base/dom.js";
import { listed } from "../base/words.js";
import { openDialog } from "../ui/dialog.js";
import { saveCsv } from "../ui/save.js";
import { isChartable } from "./chart/readings.js";

/** @import { Series, Sweep } from "./types.js" */

const MOST_NAMED = 8;

/** @param {Series[]} series */
function saveOdds(series) {
  saveCsv("dice.csv", [
    ["expression", "value", "probability", "at_most", "at_least", "method", "error_bound", "variables"],
    ...series.flatMap(({ name, values, estimate: { outcomes, method, error_bound: bound } }) =>
      outcomes.map((outcome) => [name, outcome.value, outcome.probability, outcome.at_most, outcome.at_least, method, bound, values])),
  ]);
}

/** @param {Sweep[]} sweeps */
function saveSweeps(sweeps) {
  const swept = [...new Set(sweeps.flatMap(({ over }) => over.map(({ variable }) => variable)))];
  const figures = /** @type {const} */ (["mean", "stddev", "min", "max", "method", "error_bound"]);
  /** @param {import("./types.js").Variables} variables */
  const place = (variables) => swept.map((variable) => (Object.hasOwn(variables, variable) ? variables[variable] : undefined));
  saveCsv("sweep.csv", [
    ["expression", ...swept, ...figures, "variables", "condition_probability", "refusal"],
    ...sweeps.flatMap(({ name, values, rows, refused }) => [
      ...rows.map((row) => [name, ...place(row.variables), ...figures.map((figure) => row[figure]), values, row.condition_probability, ""]),
      ...refused.map(({ variables, problem }) => [name, ...place(variables), ...figures.map(() => ""), values, "", problem.code]),
    ]),
  ]);
}

/** Saves what has odds. @param {import("./row.js").Row[]} rows @returns {string} What the user must be told, if anything. */
export function save(rows) {
  const all = rows.flatMap((row) => row.series);
  const series = all.filter(isChartable);
  const sweeps = rows.flatMap(({ sweep }) => sweep ?? []);
  const lacking = [
    ...rows.filter((row) => row.entry.expression.trim() && !row.sweep && row.series.length === 0)
      .map(({ isProgram, entry }) => (isProgram ? "the program" : `\`${entry.expression.trim()}\``)),
    ...all.filter((each) => !isChartable(each)).map(({ name }) => `“${name}”`),
  ];
  if (series.length && sweeps.length) {
    // They have different columns, and a browser may drop a second download that no press of its own asked for.
    openDialog("There are two files", html("div", { class: "row even" },
      html("button", { class: "button", onclick: () => saveOdds(series) }, "Save the odds"),
      html("button", { class: "button", onclick: () => saveSweeps(sweeps) }, "Save the sweep")));
  } else if (series.length) saveOdds(series);
  else if (sweeps.length) saveSweeps(sweeps);
  else return "There are no odds to save.";
  return lacking.length ? `The file leaves out ${listed(lacking, MOST_NAMED)}, for which the page has no odds.` : "";
}
