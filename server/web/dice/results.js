// The panel of results: the chart with its tables, and the sweeps.
import { fill, html, onResize } from "../base/dom.js";
import { Latest, pause, TYPING_REST } from "../base/time.js";
import { choice } from "../ui/choice.js";
import { Notice } from "../ui/notice.js";
import { Chart } from "./chart/chart.js";
import { areQuestions, READINGS } from "./chart/readings.js";
import { parts } from "./parts.js";

/** @import { Reading, Series, Sweep } from "./types.js" */
/** @typedef {Pick<import("./link.js").State, "reading" | "view" | "at" | "only">} Viewing */

const SWEEP_VIEWS = [{ value: "chart", face: "Chart" }, { value: "grid", face: "Grid" }];

export class Results {
  /** @type {Series[]} */
  #series = [];
  /** @type {Sweep[]} */
  #sweeps = [];
  /** @type {import("./program/outputs.js").Outputs | undefined} */
  #outputs;
  #notice = new Notice();
  #table = html("div", { class: "number-table" });
  #numbers = html("details", { ontoggle: () => this.#notice.attempt(() => parts.numbers.load().then(() => this.#draw())) },
    html("summary", {}, "The numbers"), this.#notice.element, this.#table);
  #odds = html("div", { class: "stack" });
  #sweeping = html("div", { class: "stack", hidden: true });
  #sweepFigures = html("div", { class: "stack" });
  #viewing;
  #readings;
  #chart;
  #onChange;

  /** @param {Viewing} viewing @param {AbortSignal} signal @param {() => void} onChange @param {HTMLElement[]} actions */
  constructor({ reading, view, at, only }, signal, onChange, actions) {
    this.#viewing = { reading, view, only };
    this.#onChange = onChange;
    // Browsers limit how often the address may change, so it follows the cursor only when that rests.
    const moving = new Latest(signal);
    this.#chart = new Chart(at, signal, () => pause(TYPING_REST, moving.restart()).then(onChange, () => {}));
    this.#chart.onRead = () => this.#outputs?.read(this.#reading);
    this.#readings = choice({ label: "Show the chance of", options: READINGS, chosen: reading, onChoose: (chosen) => this.#change({ reading: chosen }) });
    fill(this.#odds, this.#readings, this.#chart.element);
    fill(this.#sweeping, choice({ label: "Show a sweep as", options: SWEEP_VIEWS, chosen: view, onChoose: (chosen) => this.#change({ view: chosen }) }), this.#sweepFigures);
    this.element = html("section", { class: "panel stack dice-output", "aria-label": "Chart" }, this.#odds, this.#sweeping, actions, this.#numbers);
    let width = 0;
    onResize(this.element, signal, () => width !== (width = this.element.clientWidth) && this.#drawSweeps());
  }

  /** @returns {Viewing} */
  get viewing() {
    return { ...this.#viewing, at: this.#chart.pinned };
  }

  /** @param {Series[]} series @param {Sweep[]} sweeps */
  show(series, sweeps) {
    this.#series = series;
    this.#sweeps = sweeps;
    this.#draw();
  }

  /** @returns {Reading} */
  get #reading() {
    return areQuestions(this.#series) ? "probability" : this.#viewing.reading;
  }

  /** @param {Partial<Viewing>} change */
  #change(change) {
    Object.assign(this.#viewing, change);
    this.#draw();
    this.#onChange();
  }

  #draw() {
    if (!this.#outputs && parts.programs.module) {
      this.#outputs = new parts.programs.module.Outputs(this.#chart, this.#viewing.only, (only) => this.#change({ only }));
      this.#odds.append(this.#outputs.element);
    }
    const drawn = this.#outputs?.arrange(this.#series) ?? this.#series;
    this.#viewing.only = this.#outputs?.picked ?? this.#viewing.only;
    this.#readings.hidden = areQuestions(this.#series);
    this.#sweeping.hidden = this.#sweeps.length === 0;
    this.#odds.hidden = this.#numbers.hidden = this.#sweeps.length > 0 && this.#series.length === 0;
    this.#drawSweeps();
    this.#chart.show(drawn, this.#reading);
    fill(this.#table, this.#numbers.open && parts.numbers.module?.numberTable(drawn, this.#reading, this.#chart.value));
  }

  #drawSweeps() {
    fill(this.#sweepFigures, parts.sweeps.module?.drawSweeps(this.#sweeps, this.#viewing.view, this.#sweeping.clientWidth));
  }
}
