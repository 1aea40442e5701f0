// The dice page: expressions side by side on one chart. Its address always holds all of its state.
import { linkTo, rewriteAddress } from "../base/address.js";
import { fill, html } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { choice } from "../ui/choice.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { shareBox } from "../ui/share.js";
import { Chart } from "./chart.js";
import { examples } from "./examples.js";
import { METHODS, readState, writeState } from "./link.js";
import { numberTable, saveCsv } from "./numbers.js";
import { MOST_SERIES } from "./plot.js";
import { READINGS } from "./readings.js";
import { Row } from "./row.js";

/** @import { Entry } from "./row.js" */

const FIRST_VISIT = "e=3d6&e=4d6dl1";

class DicePage {
  /** @type {Row[]} */
  #rows = [];
  #list = html("ul", { class: "dice-rows", "aria-label": "Expressions" });
  #table = html("div", { class: "number-table" });
  #numbers = html("details", { ontoggle: () => this.#update() }, html("summary", {}, "The numbers"), this.#table);
  #adder = html("button", { class: "button", onclick: () => this.#add({ expression: "", values: {} }).focus() }, icon("add"), "Compare");
  #saver = html("button", { class: "button quiet", onclick: () => saveCsv(this.#series()) }, icon("download"), "Save CSV");
  #method;
  #reading;
  #chart;
  #signal;

  /** @param {import("./link.js").State} state @param {AbortSignal} signal */
  constructor({ entries, reading, method }, signal) {
    this.#signal = signal;
    this.#reading = reading;
    this.#chart = new Chart(signal);
    this.#method = html("select", { "aria-label": "Method", onchange: () => this.#rows.forEach((row) => row.refresh()) },
      METHODS.map(({ name, face }) => html("option", { value: name, selected: name === method }, face)));
    const onChoose = (/** @type {import("./types.js").Reading} */ chosen) => {
      this.#reading = chosen;
      this.#update();
    };
    const share = () => openDialog("Share this chart", shareBox("Copy the link", linkTo(`/dice?${this.#query()}`)));
    this.element = html("div", { class: "sheet dice" },
      html("div", { class: "stack dice-input" },
        html("h1", {}, "Dice odds"),
        this.#list,
        html("div", { class: "heading-row" }, this.#adder, html("div", { class: "field" }, this.#method))),
      html("section", { class: "panel stack dice-output", "aria-label": "Chart" },
        choice({ label: "Show the chance of", options: READINGS, chosen: reading, onChoose }),
        this.#chart.element,
        html("div", { class: "row even" }, html("button", { class: "button quiet", onclick: share }, icon("link"), "Share"), this.#saver),
        this.#numbers),
      examples((expression) => this.#tryExample(expression)));
    for (const entry of entries.slice(0, MOST_SERIES)) this.#add(entry);
  }

  /** @param {Entry} entry */
  #add(entry) {
    let style = 0;
    while (this.#rows.some((row) => row.style === style)) style++;
    const row = new Row(entry, style, {
      signal: this.#signal,
      options: () => METHODS[this.#method.selectedIndex].options,
      onChange: () => this.#update(),
      onRemove: (removed) => {
        this.#remove(removed);
        (this.#rows.at(-1) ?? this.#add({ expression: "", values: {} })).focus();
      },
    });
    this.#rows.push(row);
    this.#list.append(row.element);
    this.#adder.disabled = this.#rows.length === MOST_SERIES;
    row.refresh();
    return row;
  }

  /** @param {Row} row */
  #remove(row) {
    this.#rows = this.#rows.filter((other) => other !== row);
    row.element.remove();
    this.#adder.disabled = false;
    this.#update();
  }

  /** It takes the last row's place if that is empty or there is no other. @param {string} expression */
  #tryExample(expression) {
    const last = this.#rows.at(-1);
    if (last && (last.entry.expression === "" || this.#rows.length === MOST_SERIES)) this.#remove(last);
    this.#add({ expression, values: {} }).element.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  #series() {
    return this.#rows.flatMap(({ estimate, style, entry }) => (estimate ? { name: entry.expression.trim(), style, estimate } : []));
  }

  #query() {
    return writeState({ entries: this.#rows.map(({ entry }) => entry), reading: this.#reading, method: this.#method.value });
  }

  #update() {
    if (this.#signal.aborted) return;
    const series = this.#series();
    this.#chart.show(series, this.#reading);
    this.#saver.disabled = series.length === 0;
    fill(this.#table, this.#numbers.open && numberTable(series, this.#reading));
    rewriteAddress(`/dice?${this.#query()}`);
    remember("dice", this.#query());
  }
}

/** @param {import("../base/address.js").Visit} visit */
export function render({ query, signal }) {
  const state = readState(query.has("e") ? query : new URLSearchParams(recall("dice", FIRST_VISIT)));
  return new DicePage(state, signal).element;
}
