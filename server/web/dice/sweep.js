// A sweep's means, as a chart with a line for each value of the second variable, or as a grid.
import { html, svg } from "../base/dom.js";
import { number, percent } from "../base/words.js";
import { saveCsv } from "../ui/save.js";
import { seriesName } from "./numbers.js";
import { marker, MOST_SERIES, seriesKey } from "./plot.js";
import { roundStep, ticks } from "./scale.js";

/** @import { Sweep, SweepRow } from "./types.js" */

export const SWEEP_VIEWS = [{ value: "chart", face: "Chart" }, { value: "grid", face: "Grid" }];

const EDGE = { left: 46, right: 14, top: 12, bottom: 40 };
const MOST_MARKED = 30;

/** The mean of something that is 0 or 1 is its chance. @param {Sweep} sweep */
const isChance = ({ rows }) => rows.every(({ min, max }) => min >= 0 && max <= 1);

/** The rows for each value of the second variable, or all of them if there is none. @param {Sweep} sweep */
function lines(sweep) {
  const name = sweep.over[1]?.variable;
  const values = name === undefined ? [undefined] : [...new Set(sweep.rows.map(({ variables }) => variables[name]))];
  return values.map((value, at) => ({
    title: name === undefined ? (isChance(sweep) ? "Chance" : "Mean") : `${name} = ${value}`,
    value,
    rows: sweep.rows.filter((_, index) => index % values.length === at),
  }));
}

/** @param {Sweep} sweep @returns {[low: number, high: number]} */
function extent({ rows }) {
  const means = rows.map(({ mean }) => mean);
  return [Math.min(...means), Math.max(...means)];
}

/** @param {Sweep} sweep */
function grid(sweep) {
  const [first, second] = sweep.over;
  const columns = lines(sweep);
  const [low, high] = extent(sweep);
  /** @param {SweepRow} row */
  const cell = ({ mean }) => {
    const element = html("td", {}, isChance(sweep) ? percent(mean) : number(mean));
    element.style.setProperty("--share", String((mean - low) / (high - low || 1)));
    return element;
  };
  return html("div", { class: `sweep-grid series-${sweep.style}`, tabindex: 0, role: "group", "aria-label": "The sweep's grid" },
    html("table", { class: "figures" },
      html("thead", {}, html("tr", {},
        html("th", { scope: "col" }, second ? `${first.variable} ↓ ${second.variable} →` : first.variable),
        columns.map(({ title, value }) => html("th", { scope: "col" }, value ?? title)))),
      html("tbody", {}, columns[0].rows.map(({ variables }, at) =>
        html("tr", {}, html("th", { scope: "row" }, variables[first.variable]), columns.map(({ rows }) => cell(rows[at])))))));
}

/** @param {Sweep} sweep @param {number} width */
function chart(sweep, width) {
  const { variable, from, to } = sweep.over[0];
  const all = lines(sweep);
  const count = Math.min(all.length, MOST_SERIES);
  const shown = Array.from({ length: count }, (_, at) => all[Math.round((at * (all.length - 1)) / (count - 1 || 1))]);
  const style = (/** @type {number} */ at) => (count === 1 ? sweep.style : at);
  const height = Math.min(width * 0.7, 380);
  const [least, most] = extent(sweep);
  const step = roundStep((Math.max(most, 0) - Math.min(least, 0)) / 5 || 1);
  const low = Math.floor(Math.min(least, 0) / step) * step;
  const high = Math.max(Math.ceil(most / step - 1e-9) * step, 0, low + step);
  const across = width - EDGE.left - EDGE.right;
  const x = (/** @type {number} */ value) => EDGE.left + (across * (value - from)) / (to - from || 1);
  const y = (/** @type {number} */ mean) => EDGE.top + ((height - EDGE.top - EDGE.bottom) * (high - mean)) / (high - low);
  const points = (/** @type {SweepRow[]} */ rows) => rows.map(({ variables, mean }) => [x(variables[variable]), y(mean)]);
  return [
    html("p", { class: "readout" }, shown.map(({ title }, at) => html("span", {}, seriesKey(style(at)), title))),
    svg("svg", { class: "sweep-chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `The means against ${variable}. The grid has their numbers.` },
      ticks(low, high, step).flatMap((mean) => [
        svg("path", { class: "rule", d: `M${EDGE.left} ${y(mean)}h${across}` }),
        svg("text", { x: EDGE.left - 6, y: y(mean) + 4, "text-anchor": "end" }, isChance(sweep) ? `${number(100 * mean, 4)}%` : number(mean, 4)),
      ]),
      ticks(from, to, roundStep(Math.max(1, (40 * (to - from)) / across))).map((value) =>
        svg("text", { x: x(value), y: height - 22, "text-anchor": "middle" }, number(value))),
      svg("text", { x: EDGE.left + across / 2, y: height - 4, "text-anchor": "middle" }, variable),
      shown.map(({ rows }, at) => svg("g", { class: `series series-${style(at)}` },
        svg("path", { class: "line", d: `M${points(rows).join("L")}` }),
        rows.length <= MOST_MARKED && points(rows).map(([left, top]) => marker(style(at), left, top))))),
    count < all.length && html("p", { class: "muted" }, `${count} of its ${all.length} lines are drawn. The grid has them all.`),
  ];
}

/** @param {Sweep} sweep @param {string} view @param {number} width */
export function drawSweep(sweep, view, width) {
  return html("figure", { class: "sweep" },
    html("figcaption", {}, seriesKey(sweep.style), html("code", {}, seriesName(sweep))),
    view === "grid" ? grid(sweep) : chart(sweep, width));
}

/** @param {Sweep[]} sweeps */
export function saveSweeps(sweeps) {
  const swept = [...new Set(sweeps.flatMap(({ over }) => over.map(({ variable }) => variable)))];
  saveCsv("sweep.csv", [
    ["expression", ...swept, "mean", "stddev", "min", "max", "method", "error_bound", "variables"],
    ...sweeps.flatMap(({ name, values, rows }) => rows.map(({ variables, mean, stddev, min, max, method, error_bound: bound }) =>
      [name, ...swept.map((variable) => variables[variable]), mean, stddev, min, max, method, bound, values])),
  ]);
}
