// A sweep's figure as a table, shaded by its means.
import { html, spoken } from "../../base/dom.js";
import { percent } from "../../base/words.js";
import { column, figureTable } from "../../ui/figures.js";
import { seriesKey, tinted } from "../chart/plot.js";
import { marginWords, meanMargin, meanWords } from "../summary.js";

/** @import { Figure, Line } from "./sweeps.js" */

/** @param {Figure} figure */
export function grid({ variable, second, isChance, lines, least, most }) {
  const values = [...new Set(lines.flatMap(({ cases }) => [...cases.keys()]))].sort((one, other) => one - other);
  /** @param {Line} line @param {number} value */
  const cell = (line, value) => {
    const row = line.cases.get(value);
    if (!row) return html("td", { class: "muted" }, line.cases.has(value) && "no answer");
    const margin = marginWords(meanMargin(row, isChance), isChance);
    const element = html("td", { "--share": (row.mean - least) / (most - least || 1) },
      meanWords(row, isChance),
      margin && html("small", {}, margin),
      row.condition_probability !== undefined && html("small", {}, ` given ${percent(row.condition_probability)}`));
    return tinted(second ? { style: 0 } : line, element);
  };
  return html("div", { class: "scroller sweep-grid", tabindex: 0, role: "group", "aria-label": "The sweep's grid" },
    figureTable("",
      [second ? `${variable} ↓ ${second} →` : variable, ...lines.map((line) => column(second ? line.title : [seriesKey(line), spoken(line.title)]))],
      values.map((value) => html("tr", {}, html("th", { scope: "row" }, value), lines.map((line) => cell(line, value))))));
}
