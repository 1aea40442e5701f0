// Figures set out in a row, in a table or as a histogram.
import { html } from "../base/dom.js";
import { number } from "../base/words.js";

/** @import { Attributes, Child } from "../base/dom.js" */

/** @param {(string | number)[][]} figures Each with its meaning. @param {string} [look] */
export function scoreRow(figures, look = "") {
  return html("ul", { class: `score ${look}`, "aria-label": "Score" }, figures.map(([figure, meaning]) => html("li", {}, html("b", {}, figure), ` ${meaning}`)));
}

/** A column's heading. The class `words` sets it to the left. @param {Child | Child[]} content @param {Attributes} [attributes] */
export const column = (content, attributes = {}) => html("th", { scope: "col", ...attributes }, content);

/** @param {string} look @param {Child[]} headings Each a `column`, or just its words. @param {HTMLElement | HTMLElement[]} body A `tbody`, or its rows. */
export function figureTable(look, headings, body) {
  return html("table", { class: `figures ${look}` },
    html("thead", {}, html("tr", {}, headings.map((heading) => (typeof heading === "string" ? column(heading) : heading)))),
    Array.isArray(body) ? html("tbody", {}, body) : body);
}

/**
 * How many of something had each score, as bars that lie on their sides.
 * @param {[score: string, counted: string]} headings
 * @param {[score: number, count: number][]} rows
 * @param {number} [own] The score to point out as the reader's.
 */
export function histogram([scores, counts], rows, own) {
  const most = Math.max(...rows.map(([, count]) => count));
  return figureTable("histogram", [scores, column(counts, { class: "words" })], rows.map(([score, count]) =>
    html("tr", { class: score === own ? "own" : null },
      html("th", { scope: "row" }, score),
      html("td", { class: "words" }, html("i", { "--share": count / most }), number(count), score === own && ", with you"))));
}
