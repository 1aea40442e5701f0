// Draws estimates on shared axes: bars while they have room, lines beyond that.
import { svg } from "../../base/dom.js";
import { number } from "../../base/words.js";
import { areQuestions, margin } from "./readings.js";
import { columns, roundStep, ticks, valueRange } from "./scale.js";

/** @import { Look, Reading, Series } from "../types.js" */
/** @typedef {{x(value: number): number, y(chance: number): number}} Axes */
/** @typedef {{first: number, last: number, height: number}} Column */

const EDGE = { left: 46, right: 10, top: 12, bottom: 24 };
const NARROWEST_BAR = 3.5;
const NARROWEST_WITH_WHISKERS = 8;
const WIDEST_BAR = 56;
const DIGIT_WIDTH = 8;

/** Each series has a shape as well as a colour. */
const MARKERS = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.5-3.5h7v7h-7z",
  "M0-4.5 4.5 3.5h-9z",
  "M0-5 5 0 0 5-5 0z",
  "M0 4.5 4.5-3.5h-9z",
  "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3z",
  "M4.5 0-3.5 4.5v-9z",
  "M-4.5-4.5h9L1.5 0l3 4.5h-9l3-4.5z",
];

export const STYLES = MARKERS.length;

/** @param {number} style @param {number} x @param {number} y */
export const marker = (style, x, y) => svg("path", { class: "marker", d: MARKERS[style], transform: `translate(${x} ${y})` });

/** Gives an element the colour `--series`. @template {HTMLElement | SVGElement} E @param {Look} look @param {E} element */
export function tinted({ style, shade }, element) {
  element.classList.add(shade === undefined ? `series-${style}` : "shaded");
  if (shade !== undefined) element.style.setProperty("--shade", String(shade));
  return element;
}

/** Looks for several lines: the styles that are free if those are enough, or else shades in order. @param {number} count @param {number[]} [taken] @returns {Look[]} */
export function looksFor(count, taken = []) {
  const free = [...MARKERS.keys()].filter((style) => !taken.includes(style));
  return Array.from({ length: count }, (_, at) => (count <= free.length ? { style: free[at] } : { style: 0, shade: at / Math.max(count - 1, 1) }));
}

/** A series' marker, to stand beside its name. @param {Look} look */
export function seriesKey(look) {
  return tinted(look, svg("svg", { class: "series-key", viewBox: "-6 -6 12 12", "aria-hidden": true }, marker(look.style, 0, 0)));
}

/**
 * @param {Column[]} data @param {Axes} axes
 * @param {{style: number, error: number, offset: number, width: number, marked: boolean}} bar
 */
function bars(data, { x, y }, { style, error, offset, width, marked }) {
  return data.filter(({ height }) => height > 0).flatMap(({ first, height }) => {
    const left = x(first) + offset;
    const middle = left + width / 2;
    const cap = Math.min(width / 4, 5);
    const ends = `M${middle - cap} ${y(height + error)}h${2 * cap}h${-cap}V${y(height - error)}h${-cap}h${2 * cap}`;
    return [
      svg("rect", { class: "bar", x: left, width, y: y(height), height: Math.max(y(0) - y(height), 0.5), rx: cap / 2 }),
      error > 0 && svg("path", { class: "whisker", d: ends }),
      marked && marker(style, middle, y(height + error) - 8),
    ];
  });
}

/** @param {Column[]} all @param {Axes} axes @param {{style: number, error: number, marked: boolean}} line */
function line(all, { x, y }, { style, error, marked }) {
  // Lines that ran on along the axis would hide one another.
  const isDrawn = (/** @type {Column} */ { height }) => height + error > 0;
  const data = all.slice(Math.max(all.findIndex(isDrawn) - 1, 0), all.findLastIndex(isDrawn) + 2);
  /** @param {number} shift */
  const points = (shift) => data.map(({ first, last, height }) => `${x((first + last) / 2)} ${y(height + shift)}`);
  const stride = Math.ceil(all.length / 20);
  return [
    svg("path", { class: "area", d: `M${x(data[0].first)} ${y(0)}L${points(0).join("L")}V${y(0)}Z` }),
    error > 0 && svg("path", { class: "band", d: `M${[...points(error), ...points(-error).reverse()].join("L")}Z` }),
    svg("path", { class: "line", d: `M${points(0).join("L")}` }),
    ...data.filter(({ height }, at) => marked && height > 0 && (at + style) % stride === 0)
      .map(({ first, last, height }) => marker(style, x((first + last) / 2), y(height))),
  ];
}

/**
 * @param {Series[]} series At least one. @param {Reading} reading @param {number} width @param {number} height
 */
export function plot(series, reading, width, height) {
  const range = valueRange(series.map(({ estimate }) => estimate));
  const { low, high } = range;
  const [across, down] = [width - EDGE.left - EDGE.right, height - EDGE.top - EDGE.bottom];
  const slot = across / (high - low + 1);
  const data = series.map(({ estimate }) => columns(estimate, reading, range, across / 2));
  const errors = series.map(({ estimate }) => margin(estimate, reading));

  // An error band may be far taller than what it surrounds; it gets at most as much room again.
  const peaks = data.map((runs) => Math.max(...runs.map((run) => run.height)));
  const peak = Math.min(1, Math.max(...peaks.map((highest, at) => highest + Math.min(errors[at], highest))));
  const step = roundStep(peak / 5);
  const top = Math.ceil(peak / step - 1e-9) * step;
  /** @type {Axes} */
  const axes = {
    x: (value) => EDGE.left + (value - low + 0.5) * slot,
    y: (chance) => EDGE.top + down * (1 - Math.min(Math.max(chance / top, 0), 1)),
  };

  const barWidth = Math.min((slot * 0.82) / series.length, WIDEST_BAR);
  const narrowest = errors.some(Boolean) ? NARROWEST_WITH_WHISKERS : NARROWEST_BAR * Math.min(series.length, 2);
  // Lines say nothing about two values, however thin their bars must be.
  const asBars = high - low < 2 || (barWidth >= narrowest && (reading === "probability" || series.length === 1));
  const labelWidth = DIGIT_WIDTH * (Math.max(number(low).length, number(high).length) + 2);
  const valueName = (/** @type {number} */ value) => (areQuestions(series) ? ["No", "Yes"][value] : number(value));
  const picture = svg("svg", { class: reading, viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    ticks(0, top, step).flatMap((chance) => [
      svg("path", { class: "rule", d: `M${EDGE.left} ${axes.y(chance)}h${across}` }),
      svg("text", { x: EDGE.left - 6, y: axes.y(chance) + 4, "text-anchor": "end" }, `${number(chance * 100, 4)}%`),
    ]),
    ticks(low, high, roundStep(Math.max(1, labelWidth / slot))).map((value) =>
      svg("text", { x: axes.x(value), y: height - 6, "text-anchor": "middle" }, valueName(value))),
    series.map(({ style, shade, estimate }, at) =>
      tinted({ style, shade }, svg("g", { class: `series ${estimate.method}` }, asBars
        ? bars(data[at], axes, { style, error: errors[at], offset: (at - series.length / 2) * barWidth, width: barWidth, marked: series.length > 1 && shade === undefined })
        : line(data[at], axes, { style, error: errors[at], marked: shade === undefined })))));

  /** @param {number} value */
  const cursor = (value) => {
    const breadth = Math.max(slot, 2);
    return svg("rect", { class: "cursor", x: axes.x(value) - breadth / 2, y: EDGE.top, width: breadth, height: down, rx: 4 });
  };
  return { picture, range, cursor, valueAt: (/** @type {number} */ x) => low + Math.floor((x - EDGE.left) / slot) };
}
