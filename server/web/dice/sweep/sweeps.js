// Sweeps as figures. Expressions that sweep one variable share a figure, with a line each. One that sweeps two has
// a figure of its own, with a line for each value of the second. All chances share one scale, and all means another.
import { html, prose } from "../../base/dom.js";
import { counted, listed, percent } from "../../base/words.js";
import { looksFor, seriesKey } from "../chart/plot.js";
import { seriesName } from "../chart/readings.js";
import { badge, figure, marginWords, meanMargin } from "../summary.js";
import { chart } from "./chart.js";
import { grid } from "./grid.js";

/** @import { Axis, Look, Sweep, SweepRow } from "../types.js" */
/** @typedef {Look & {title: string, cases: Map<number, SweepRow | undefined>}} Line By the first variable's value. A case with no answer has no row. */
/** @typedef {{variable: string, second?: string, isChance: boolean, lines: Line[], least: number, most: number}} Figure */

const MOST_NAMED = 6;

/** @param {Axis} axis */
const valuesOf = ({ from, to, step }) => Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, at) => from + at * step);

/** @param {Sweep} sweep @returns {Line[]} */
function linesOf(sweep) {
  const [first, second] = sweep.over;
  /** @param {SweepRow[]} rows */
  const cases = (rows) => {
    const found = new Map(rows.map((row) => [row.variables[first.variable], row]));
    return new Map(valuesOf(first).map((value) => [value, found.get(value)]));
  };
  if (!second) return [{ style: sweep.style, title: seriesName(sweep), cases: cases(sweep.rows) }];
  const values = valuesOf(second);
  return looksFor(values.length).map((look, at) =>
    ({ ...look, title: String(values[at]), cases: cases(sweep.rows.filter(({ variables }) => variables[second.variable] === values[at])) }));
}

/** @param {Sweep[]} sweeps @param {string} view @param {number} width */
export function drawSweeps(sweeps, view, width) {
  /** @param {Sweep} one @param {Sweep} other */
  const share = (one, other) => one === other
    || (one.over.length + other.over.length === 2 && one.over[0].variable === other.over[0].variable && one.yes_or_no === other.yes_or_no);
  return sweeps.flatMap((sweep) => {
    const together = sweeps.filter((other) => share(sweep, other));
    if (together[0] !== sweep) return [];
    const [{ variable }, second] = sweep.over;
    const isChance = sweep.yes_or_no;
    const means = sweeps.filter((other) => other.yes_or_no === isChance).flatMap(({ rows }) => rows.map(({ mean }) => mean));
    const drawn = { variable, second: second?.variable, isChance, lines: together.flatMap(linesOf), least: Math.min(...means), most: Math.max(...means) };
    return html("figure", { class: "sweep" },
      html("figcaption", {},
        html("b", {}, isChance ? "Chance" : "Mean"),
        together.map((each) => html("span", {}, !second && seriesKey(each), html("code", {}, seriesName(each))))),
      view === "grid" ? grid(drawn) : chart(drawn, width));
  });
}

/** A sentence for each reason that some cases have no answer. @param {Sweep} sweep */
function impossibles({ refused }) {
  return [...new Set(refused.map(({ problem }) => problem.code))].map((code) => {
    const cases = refused.filter(({ problem }) => problem.code === code);
    const names = cases.map(({ variables }) => Object.entries(variables).map((pair) => pair.join(" = ")).join(" with "));
    return html("p", { class: "warning" }, html("b", {}, `No answer for ${listed(names, MOST_NAMED)}. `), prose(cases[0].problem.detail));
  });
}

/** @param {Sweep} sweep */
export function sweepSummary(sweep) {
  const { rows, refused, yes_or_no: isChance } = sweep;
  const margin = Math.max(...rows.map((row) => meanMargin(row, isChance)));
  const conditions = rows.flatMap((row) => row.condition_probability ?? []);
  const condition = conditions.length > 0 && [...new Set([Math.min(...conditions), Math.max(...conditions)].map(percent))].join(" to ");
  return [
    html("p", { class: "summary" },
      [...new Set(rows.map(({ method }) => method))].map(badge),
      figure("a sweep of", counted(rows.length + refused.length, "case")),
      margin > 0 && figure("each good to", marginWords(margin, isChance).trim()),
      condition && figure("given what happens", `${condition} of the time`)),
    ...impossibles(sweep),
  ];
}
