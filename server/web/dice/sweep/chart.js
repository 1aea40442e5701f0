// A sweep's figure as a chart. A line is broken where a case has no answer, and a sample has a band for its margin.
import { html, svg } from "../../base/dom.js";
import { number } from "../../base/words.js";
import { marker, seriesKey, STYLES, tinted } from "../chart/plot.js";
import { roundStep, ticks } from "../chart/scale.js";
import { meanMargin } from "../summary.js";

/** @import { Figure, Line } from "./sweeps.js" */
/** @typedef {{value: number, mean: number, margin: number}} Point */

const EDGE = { right: 14, top: 12, bottom: 40 };
const DIGIT_WIDTH = 7;
const MOST_MARKED = 30;

/** The stretches of a line between its cases with no answer. @param {Line} line @param {boolean} isChance */
function stretches({ cases }, isChance) {
  /** @type {Point[][]} */
  const all = [[]];
  for (const [value, row] of cases) {
    if (row) all[all.length - 1].push({ value, mean: row.mean, margin: meanMargin(row, isChance) });
    else all.push([]);
  }
  return all.filter((points) => points.length > 0);
}

/** @param {Figure} figure @param {number} width */
export function chart({ variable, second, isChance, lines, least, most }, width) {
  const values = lines.flatMap(({ cases }) => [...cases.keys()]);
  const [from, to] = [Math.min(...values), Math.max(...values)];
  const step = roundStep((Math.max(most, 0) - Math.min(least, 0)) / 5 || (isChance ? 0.2 : 1));
  const low = Math.floor(Math.min(least, 0) / step) * step;
  const high = Math.max(Math.ceil(most / step - 1e-9) * step, 0, low + step);
  const levels = ticks(low, high, step).map((mean) => ({ mean, name: isChance ? `${number(100 * mean, 12)}%` : number(mean, 12) }));
  const left = 14 + DIGIT_WIDTH * Math.max(4, ...levels.map(({ name }) => name.length));
  const [across, height] = [width - left - EDGE.right, Math.min(width * 0.7, 380)];
  const x = (/** @type {number} */ value) => left + across * (to === from ? 0.5 : (value - from) / (to - from));
  const y = (/** @type {number} */ mean) => EDGE.top + ((height - EDGE.top - EDGE.bottom) * (high - Math.min(Math.max(mean, low), high))) / (high - low);
  /** @param {Point[]} points @param {number} side */
  const path = (points, side) => points.map(({ value, mean, margin }) => `${x(value)} ${y(mean + side * margin)}`);
  /** @param {Line} line */
  const draw = (line) => tinted(line, svg("g", { class: "series" }, stretches(line, isChance).flatMap((points) => {
    const isSampled = points.some(({ margin }) => margin > 0);
    const isMarked = points.length === 1 || (line.shade === undefined && line.cases.size <= MOST_MARKED);
    return [
      isSampled && svg("path", { class: "band", d: `M${[...path(points, 1), ...path(points, -1).reverse()].join("L")}Z` }),
      svg("path", { class: "line", d: `M${path(points, 0).join("L")}` }),
      ...isMarked ? points.map(({ value, mean }) => marker(line.style, x(value), y(mean))) : [],
    ];
  })));
  // Shades run in order, so a few of them explain the rest.
  const keyed = lines.length <= STYLES ? lines : [0, 0.25, 0.5, 0.75, 1].map((share) => lines[Math.round(share * (lines.length - 1))]);
  const labelWidth = DIGIT_WIDTH * (Math.max(number(from).length, number(to).length) + 3);
  return [
    second && html("p", { class: "readout" }, keyed.map((line) => html("span", {}, seriesKey(line), `${second} = ${line.title}`))),
    svg("svg", { class: "sweep-chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `A chart against ${variable}. The grid has its numbers.` },
      levels.flatMap(({ mean, name }) => [
        svg("path", { class: "rule", d: `M${left} ${y(mean)}h${across}` }),
        svg("text", { x: left - 6, y: y(mean) + 4, "text-anchor": "end" }, name),
      ]),
      ticks(from, to, roundStep(Math.max(1, (labelWidth * (to - from)) / across))).map((value) =>
        svg("text", { x: x(value), y: height - 22, "text-anchor": "middle" }, number(value))),
      svg("text", { x: left + across / 2, y: height - 4, "text-anchor": "middle" }, variable),
      lines.map(draw)),
  ];
}
