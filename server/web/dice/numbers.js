// The chart's numbers, as a table on the page and as a CSV file.
import { fill, html } from "../base/dom.js";
import { number, percent } from "../base/words.js";
import { saveCsv } from "../ui/save.js";
import { chance, outcomeValues, readingName } from "./readings.js";

/** @import { Reading, Series } from "./types.js" */

const ROWS = 100;

/** @param {{name: string, values: string}} series */
export const seriesName = ({ name, values }) => (values ? `${name}, with ${values}` : name);

/**
 * A long table shows the rows around a value, and buttons lead to the rest.
 * @param {Series[]} series @param {Reading} reading @param {number} around
 */
export function numberTable(series, reading, around) {
  const values = outcomeValues(series);
  const last = Math.max(values.length - ROWS, 0);
  const rows = html("tbody");
  const extent = html("p", { class: "muted", role: "status" });
  const lower = html("button", { class: "button", "data-rapid": true, onclick: () => show(first - ROWS) }, "Lower");
  const higher = html("button", { class: "button", "data-rapid": true, onclick: () => show(first + ROWS) }, "Higher");
  let first = 0;

  /** @param {number} wanted */
  function show(wanted) {
    first = Math.min(Math.max(wanted, 0), last);
    const shown = values.slice(first, first + ROWS);
    fill(rows, shown.map((value) => html("tr", {},
      html("th", { scope: "row" }, number(value)),
      series.map(({ estimate }) => html("td", {}, percent(chance(estimate, reading, value)))))));
    extent.textContent = `${ROWS} of ${number(values.length)} outcomes`;
    lower.ariaDisabled = String(first === 0);
    higher.ariaDisabled = String(first === last);
  }
  show(values.findIndex((value) => value >= around) - ROWS / 2);

  return [
    last > 0 && html("div", { class: "heading-row" }, lower, extent, higher),
    html("table", { class: "figures" },
      html("thead", {}, html("tr", {},
        html("th", { scope: "col" }, readingName(reading)),
        series.map((each) => html("th", { scope: "col" }, html("code", {}, seriesName(each)), ` ${each.estimate.method}`)))),
      rows),
  ];
}

/** @param {Series[]} series */
export function saveOdds(series) {
  saveCsv("dice.csv", [
    ["expression", "value", "probability", "at_most", "at_least", "method", "error_bound", "variables"],
    ...series.flatMap(({ name, values, estimate: { outcomes, method, error_bound: bound } }) =>
      outcomes.map((outcome) => [name, outcome.value, outcome.probability, outcome.at_most, outcome.at_least, method, bound, values])),
  ]);
}
