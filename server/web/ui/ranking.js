// A table of ranks that keeps itself up to date. It can be searched by name and saved as CSV, its
// page and search are kept in the address, and on a wall it is set large, in two columns.
import { rewriteQuery } from "../base/address.js";
import { apiUrl } from "../base/api.js";
import { fill, html } from "../base/dom.js";
import { describeFailure } from "../base/problem.js";
import { Latest, pause, TYPING_REST } from "../base/time.js";
import { column, figureTable } from "./figures.js";
import { icon } from "./icons.js";
import { Notice } from "./notice.js";

/** @import { Child } from "../base/dom.js" */

/** @template Row @typedef {{heading: string, cell(row: Row): Child | Child[]}} Column */
/** @typedef {{name: string, offset: number, limit: number}} Part The rows that are wanted. */

/**
 * @template Row
 * @typedef {object} Source
 * @property {Column<Row>[]} columns The rank, the name, and any others.
 * @property {string} empty What to say when there are no rows at all.
 * @property {(name: string) => string} csvPath
 * @property {(part: Part, signal: AbortSignal, show: (rows: Row[]) => void) => Promise<void>} follow
 * @property {(row: Row) => boolean} [isOwn]
 */

const PAGE_ROWS = 20;
/** As in ranking.css. */
const WALL = matchMedia("(min-width: 100rem) and (min-height: 56rem)");

/** @template Row */
export class Ranking {
  #notice = new Notice();
  #tables = html("div", { class: "rank-tables" });
  #previous = html("button", { class: "button", onclick: () => this.#turn(-1) }, "Previous");
  #next = html("button", { class: "button", onclick: () => this.#turn(1) }, "Next");
  #csv = html("a", { class: "button quiet", download: "standings.csv" }, icon("download"), "Save CSV");
  /** One more than the page shows, if there is a next page. @type {Row[] | undefined} */
  #rows;
  #search;
  #page;
  #latest;
  #source;

  /** @param {Source<Row>} source @param {import("../base/address.js").Visit} visit */
  constructor(source, { query, signal }) {
    this.#source = source;
    this.#latest = new Latest(signal);
    this.#page = Number(/^[1-9]\d{0,5}$/.exec(query.get("page") ?? "") ?? 1);
    const oninput = () => this.restart(this.#source, TYPING_REST);
    this.#search = html("input", { type: "search", placeholder: "Find a name", "aria-label": "Find a name", maxlength: 40, value: query.get("find"), oninput });
    this.element = html("section", { class: "ranks stack", "aria-label": "Standings" },
      html("div", { class: "heading-row rank-tools" }, html("div", { class: "field" }, this.#search), this.#csv),
      this.#notice.element,
      this.#tables,
      html("div", { class: "row even" }, this.#previous, this.#next));
    WALL.addEventListener("change", () => this.draw(), { signal });
    this.#follow(0);
  }

  /** Shows the first page of a source. @param {Source<Row>} source @param {number} [delay] */
  restart(source, delay = 0) {
    if (source !== this.#source) this.#rows = undefined;
    this.#source = source;
    this.#page = 1;
    this.#record();
    this.#follow(delay);
  }

  draw() {
    const rows = this.#rows?.slice(0, PAGE_ROWS);
    const half = PAGE_ROWS / 2;
    const lack = this.#search.value.trim() ? "No name here has that in it." : this.#page > 1 ? "There are no more rows." : this.#source.empty;
    if (!rows?.length) fill(this.#tables, rows && html("p", { class: "remark" }, lack));
    else if (WALL.matches && rows.length > half) fill(this.#tables, this.#table(rows.slice(0, half)), this.#table(rows.slice(half)));
    else fill(this.#tables, this.#table(rows));
    this.#previous.hidden = this.#page === 1;
    this.#next.hidden = (this.#rows?.length ?? 0) <= PAGE_ROWS;
  }

  /** @param {number} step */
  #turn(step) {
    this.#page = Math.max(this.#page + step, 1);
    this.#record();
    this.#follow(0);
  }

  #record() {
    rewriteQuery({ find: this.#search.value.trim(), page: this.#page > 1 && this.#page });
  }

  /** @param {number} delay */
  async #follow(delay) {
    const signal = this.#latest.restart();
    const name = this.#search.value.trim();
    this.#csv.href = apiUrl(this.#source.csvPath(name));
    this.#notice.say("");
    if (!this.#rows) this.draw();
    try {
      await pause(delay, signal);
      await this.#source.follow({ name, offset: (this.#page - 1) * PAGE_ROWS, limit: PAGE_ROWS + 1 }, signal, (rows) => {
        this.#rows = rows;
        this.draw();
      });
    } catch (failure) {
      if (!signal.aborted) this.#notice.say(describeFailure(failure));
    }
  }

  /** @param {Row[]} rows */
  #table(rows) {
    const { columns, isOwn } = this.#source;
    const look = (/** @type {number} */ at) => (at < 2 ? "words" : null);
    return figureTable("ranking", columns.map(({ heading }, at) => column(heading, { class: look(at) })), rows.map((row) =>
      html("tr", { class: isOwn?.(row) ? "own" : null },
        columns.map(({ cell }, at) => html(at === 1 ? "th" : "td", { class: look(at), scope: at === 1 ? "row" : null }, cell(row))))));
  }
}
