// The chart's numbers, as a table on the page and as a CSV file.
import { html } from "../base/dom.js";
import { number, percent } from "../base/words.js";
import { chance, readingName } from "./readings.js";

/** @import { Reading, Series } from "./types.js" */

const MOST_ROWS = 300;
const CSV_HEAD = "expression,value,probability,at_most,at_least,method,error_bound";

/** @param {Series[]} series @param {Reading} reading */
export function numberTable(series, reading) {
  const values = [...new Set(series.flatMap(({ estimate }) => estimate.outcomes.map(({ value }) => value)))]
    .sort((first, second) => first - second);
  return [
    html("table", { class: "figures" },
      html("thead", {}, html("tr", {},
        html("th", { scope: "col" }, readingName(reading)),
        series.map(({ name, estimate }) => html("th", { scope: "col" }, html("code", {}, name), ` ${estimate.method}`)))),
      html("tbody", {}, values.slice(0, MOST_ROWS).map((value) => html("tr", {},
        html("th", { scope: "row" }, number(value)),
        series.map(({ estimate }) => html("td", {}, percent(chance(estimate, reading, value)))))))),
    values.length > MOST_ROWS &&
      html("p", { class: "muted" }, `These are the first ${MOST_ROWS} of ${number(values.length)}. The CSV has them all.`),
  ];
}

/** Quoted, and with an apostrophe first if a spreadsheet would take it for a formula. @param {string} text */
const cell = (text) => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

/** @param {Series[]} series */
export function saveCsv(series) {
  const lines = series.flatMap(({ name, estimate: { outcomes, method, error_bound: bound } }) =>
    outcomes.map((outcome) => [cell(name), outcome.value, outcome.probability, outcome.at_most, outcome.at_least, method, bound].join(",")));
  // The byte-order mark tells spreadsheets that labels are UTF-8.
  const file = new Blob(["\uFEFF", [CSV_HEAD, ...lines, ""].join("\r\n")], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: "dice.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
