// The chart's numbers, as a table.
import { fill, html } from "../../base/dom.js";
import { number, percent } from "../../base/words.js";
import { column, figureTable } from "../../ui/figures.js";
import { chance, outcomeValues, readingName, seriesName } from "./readings.js";

/** @import { Reading, Series } from "../types.js" */

const MOST_ROWS = 100;
const MOST_CELLS = 10_000;

/**
 * A long table shows the rows around a value, and buttons lead to the rest.
 * @param {Series[]} series @param {Reading} reading @param {number} around
 */
export function numberTable(series, reading, around) {
  const values = outcomeValues(series);
  const count = Math.min(MOST_ROWS, Math.ceil(MOST_CELLS / series.length));
  const last = Math.max(values.length - count, 0);
  const headings = series.map((each) => column(each.isOutput ? each.name : [html("code", {}, seriesName(each)), ` ${each.estimate.method}`]));
  const rows = html("tbody");
  const extent = html("p", { class: "muted", role: "status" });
  const lower = html("button", { class: "button", "data-rapid": true, onclick: () => show(first - count) }, "Lower");
  const higher = html("button", { class: "button", "data-rapid": true, onclick: () => show(first + count) }, "Higher");
  let first = 0;

  /** @param {number} wanted */
  function show(wanted) {
    first = Math.min(Math.max(wanted, 0), last);
    const shown = values.slice(first, first + count);
    fill(rows, shown.map((value) => html("tr", {},
      html("th", { scope: "row" }, number(value)),
      series.map(({ estimate }) => html("td", {}, percent(chance(estimate, reading, value)))))));
    extent.textContent = `${count} of ${number(values.length)} outcomes`;
    lower.ariaDisabled = String(first === 0);
    higher.ariaDisabled = String(first === last);
  }
  show(values.findIndex((value) => value >= around) - Math.floor(count / 2));

  return [
    last > 0 && html("div", { class: "heading-row" }, lower, extent, higher),
    html("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "The numbers" },
      figureTable("", [readingName(reading), ...headings], rows)),
  ];
}
