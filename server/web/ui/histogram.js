// How many of something had each score, as bars that lie on their sides.
import { html } from "../base/dom.js";
import { number } from "../base/words.js";

/**
 * @param {[score: string, counted: string]} headings
 * @param {[score: number, count: number][]} rows
 * @param {number} [own] The score to point out as the reader's.
 */
export function histogram([scores, counts], rows, own) {
  const most = Math.max(...rows.map(([, count]) => count));
  return html("table", { class: "figures histogram" },
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, scores), html("th", { scope: "col", class: "words" }, counts))),
    html("tbody", {}, rows.map(([score, count]) => {
      const bar = html("i");
      bar.style.setProperty("--share", String(count / most));
      return html("tr", { class: score === own ? "own" : null },
        html("th", { scope: "row" }, score),
        html("td", { class: "words" }, bar, number(count), score === own && ", with you"));
    })));
}
