// The dice page: expressions side by side on one chart. Its address always holds all of its state.
import { linkTo, rewriteAddress } from "../base/address.js";
import { fill, html, onResize } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { Latest, pause, TYPING_REST } from "../base/time.js";
import { choice } from "../ui/choice.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { Chart } from "./chart.js";
import { examples } from "./examples.js";
import { METHODS, readState, writeState } from "./link.js";
import { numberTable, saveOdds } from "./numbers.js";
import { MOST_SERIES } from "./plot.js";
import { READINGS } from "./readings.js";
import { Row } from "./row.js";
import { drawSweep, saveSweeps, SWEEP_VIEWS } from "./sweep.js";

/** @import { Entry } from "./row.js" */

const FIRST_VISIT = "e=3d6&e=4d6dl1";

class DicePage {
  /** @type {Row[]} */
  #rows = [];
  #list = html("ul", { class: "dice-rows", "aria-label": "Expressions" });
  #table = html("div", { class: "number-table" });
  #numbers = html("details", { ontoggle: () => this.#update() }, html("summary", {}, "The numbers"), this.#table);
  #adder = html("button", { class: "button", onclick: () => this.#add({ expression: "", values: {} }).focus() }, icon("add"), "Compare");
  #saveNotice = new Notice();
  #saver = html("button", { class: "button quiet", onclick: () => this.#saveNotice.attempt(() => this.#save()) }, icon("download"), "Save CSV");
  #exampleNotice = new Notice();
  #odds = html("div", { class: "stack" });
  #sweeping = html("div", { class: "stack" });
  #sweepFigures = html("div", { class: "stack" });
  #view;
  #method;
  #reading;
  #chart;
  #signal;

  /** @param {import("./link.js").State} state @param {AbortSignal} signal */
  constructor({ entries, reading, view, at, method }, signal) {
    this.#signal = signal;
    this.#reading = reading;
    this.#view = view;
    // Browsers limit how often the address may change, so it follows the cursor only when that rests.
    const moving = new Latest(signal);
    this.#chart = new Chart(at, signal, () => pause(TYPING_REST, moving.restart()).then(() => this.#record(), () => {}));
    this.#method = html("select", { "aria-label": "Method", onchange: () => this.#rows.forEach((row) => row.refresh()) },
      METHODS.map(({ name, face }) => html("option", { value: name, selected: name === method }, face)));
    const onChoose = (/** @type {import("./types.js").Reading} */ chosen) => {
      this.#reading = chosen;
      this.#update();
    };
    const onView = (/** @type {string} */ chosen) => {
      this.#view = chosen;
      this.#update();
    };
    fill(this.#odds, choice({ label: "Show the chance of", options: READINGS, chosen: reading, onChoose }), this.#chart.element);
    fill(this.#sweeping, choice({ label: "Show a sweep as", options: SWEEP_VIEWS, chosen: view, onChoose: onView }), this.#sweepFigures);
    const share = () => openDialog("Share this chart", shareBox("Copy the link", linkTo(`/dice?${this.#query()}`)));
    this.element = html("div", { class: "sheet dice" },
      html("div", { class: "stack dice-input" },
        html("h1", {}, "Dice odds"),
        this.#list,
        html("div", { class: "heading-row" }, this.#adder, html("div", { class: "field" }, this.#method))),
      html("section", { class: "panel stack dice-output", "aria-label": "Chart" },
        this.#odds,
        this.#sweeping,
        html("div", { class: "row even" }, html("button", { class: "button quiet", onclick: share }, icon("link"), "Share"), this.#saver),
        this.#saveNotice.element,
        this.#numbers),
      examples((entry) => this.#tryExample(entry), this.#exampleNotice));
    onResize(this.#list, signal, () => this.#drawSweeps());
    for (const entry of entries.slice(0, MOST_SERIES)) this.#add(entry);
  }

  /** @param {Entry} entry */
  #add(entry) {
    let style = 0;
    while (this.#rows.some((row) => row.style === style)) style++;
    const row = new Row(entry, style, {
      signal: this.#signal,
      options: () => METHODS[this.#method.selectedIndex].options,
      isWanted: (job) => this.#rows.some((other) => other.job?.view.id === job.view.id),
      onChange: () => this.#update(),
      onRemove: (removed) => {
        this.#remove(removed);
        (this.#rows.at(-1) ?? this.#add({ expression: "", values: {} })).focus();
      },
    });
    this.#rows.push(row);
    this.#list.append(row.element);
    this.#adder.disabled = this.#rows.length === MOST_SERIES;
    return row;
  }

  /** @param {Row} row */
  #remove(row) {
    this.#rows = this.#rows.filter((other) => other !== row);
    row.element.remove();
    this.#adder.disabled = false;
    this.#exampleNotice.say("");
    this.#update();
  }

  /** It takes the last row's place if that is empty. @param {Entry} entry */
  #tryExample(entry) {
    const last = this.#rows.at(-1);
    if (last?.entry.expression === "") this.#remove(last);
    if (this.#rows.length === MOST_SERIES) return this.#exampleNotice.say(`The chart has room for ${MOST_SERIES} expressions. Remove one first.`);
    this.#add(entry).element.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  #series() {
    return this.#rows.flatMap(({ series }) => series ?? []);
  }

  #sweeps() {
    return this.#rows.flatMap(({ sweep }) => sweep ?? []);
  }

  #drawSweeps() {
    const sweeps = this.#sweeps();
    this.#sweeping.hidden = sweeps.length === 0;
    this.#odds.hidden = this.#numbers.hidden = sweeps.length > 0 && this.#series().length === 0;
    fill(this.#sweepFigures, sweeps.map((sweep) => drawSweep(sweep, this.#view, this.#sweeping.clientWidth)));
  }

  /** Waits for what is being worked out, so that the file has the odds of what is typed. */
  async #save() {
    for (let awaited = new Set(); this.#rows.some(({ work }) => !awaited.has(work));) {
      if (this.#rows.some(({ job, series }) => job && !series)) this.#saveNotice.say("The file will be saved when the job ends.");
      awaited = new Set(this.#rows.map(({ work }) => work));
      await Promise.all(awaited);
    }
    if (this.#signal.aborted) return;
    this.#saveNotice.say(this.#series().length + this.#sweeps().length ? "" : "There are no odds to save.");
    if (this.#sweeps().length) saveSweeps(this.#sweeps());
    if (this.#series().length) saveOdds(this.#series());
  }

  #query() {
    const entries = this.#rows.map(({ entry }) => entry);
    return writeState({ entries, reading: this.#reading, view: this.#view, at: this.#chart.pinned, method: this.#method.value });
  }

  #update() {
    if (this.#signal.aborted) return;
    const series = this.#series();
    this.#drawSweeps();
    this.#chart.show(series, this.#reading);
    fill(this.#table, this.#numbers.open && numberTable(series, this.#reading, this.#chart.value));
    this.#record();
  }

  #record() {
    rewriteAddress(`/dice?${this.#query()}`);
    remember("dice", this.#query());
  }
}

/** @param {import("../base/address.js").Visit} visit */
export function render({ query, signal }) {
  const state = readState(query.has("e") ? query : new URLSearchParams(recall("dice", FIRST_VISIT)));
  return new DicePage(state, signal).element;
}
