// A program's outputs as a table, which is also the chart's legend. All are drawn until some are ticked.
import { fill, html } from "../../base/dom.js";
import { counted, number, percent } from "../../base/words.js";
import { column, figureTable } from "../../ui/figures.js";
import { looksFor, seriesKey, tinted } from "../chart/plot.js";
import { chance, isChartable } from "../chart/readings.js";
import { amount } from "../summary.js";

/** @import { Chart } from "../chart/chart.js" */
/** @import { Reading, Series } from "../types.js" */
/** @typedef {{output: Series, drawn?: Series, tick: HTMLInputElement, key: HTMLElement, reading: HTMLElement}} Line */

/** On a phone, a longer name gets a line of its own. */
const SHORT_NAME = 12;

/** @param {number} value @param {string} exactly */
const unlessHuge = (value, exactly) => (Math.abs(value) > Number.MAX_SAFE_INTEGER ? `≈${value.toExponential(5)}` : exactly);

export class Outputs {
  /** @type {Line[]} */
  #lines = [];
  #names = "";
  #heading = column("");
  #body = html("tbody", { onpointerleave: () => this.#chart.emphasise(undefined), onfocusout: () => this.#chart.emphasise(undefined) });
  #hint = html("p", { class: "muted", role: "status" });
  #reset = html("button", { class: "button quiet", onclick: () => this.#pick([]) }, "Draw all");
  #scroller = html("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Outputs" },
    figureTable("", [column("Output", { class: "words" }), this.#heading, "Mean", "Deviation", "Range"], this.#body));
  element = html("div", { class: "outputs", hidden: true }, this.#scroller, html("div", { class: "heading-row" }, this.#hint, this.#reset));
  #chart;
  #onPick;

  /** @param {Chart} chart @param {number[]} picked The places of the ticked outputs. @param {(picked: number[]) => void} onPick */
  constructor(chart, picked, onPick) {
    this.#chart = chart;
    this.picked = picked;
    this.#onPick = onPick;
  }

  /** Lists the outputs among these. @param {Series[]} series @returns {Series[]} Those to draw, each with its look. */
  arrange(series) {
    const others = series.filter(({ isOutput }) => !isOutput);
    const outputs = series.filter(({ isOutput }) => isOutput);
    this.element.hidden = outputs.length === 0;
    if (outputs.length !== this.#lines.length || outputs.some((output, at) => output !== this.#lines[at].output)) this.#list(outputs);
    const chartable = this.#lines.filter(({ output }) => isChartable(output));
    this.#lines.forEach(({ tick }, at) => (tick.checked = !tick.disabled && this.picked.includes(at)));
    const ticked = chartable.filter(({ tick }) => tick.checked);
    const shown = ticked.length ? ticked : chartable;
    const looks = looksFor(shown.length, others.map(({ style }) => style));
    for (const line of this.#lines) {
      line.drawn = shown.includes(line) ? { ...line.output, ...looks[shown.indexOf(line)] } : undefined;
      fill(line.key, line.drawn && seriesKey(line.drawn));
    }
    this.#reset.hidden = ticked.length === 0;
    this.#hint.textContent = ticked.length ? `${ticked.length} of ${counted(outputs.length, "output")} drawn.`
      : outputs.length > 1 ? `Tick any of the ${number(outputs.length)} to draw only those.` : "";
    return [...others, ...shown.flatMap(({ drawn }) => drawn ?? [])];
  }

  /** Gives each output's chance at the chart's cursor. @param {Reading} reading */
  read(reading) {
    this.#heading.textContent = this.#chart.heading;
    const chances = this.#lines.map(({ output }) => (isChartable(output) ? chance(output.estimate, reading, this.#chart.value) : undefined));
    const most = Math.max(...chances.map((each) => each ?? 0));
    this.#lines.forEach(({ drawn, reading: cell }, at) => {
      const each = chances[at];
      const bar = html("span", { class: "share-bar", "--share": most && (each ?? 0) / most });
      fill(cell, each !== undefined && [percent(each), drawn ? tinted(drawn, bar) : bar]);
    });
  }

  /** @param {Series[]} outputs */
  #list(outputs) {
    // Ticks outlast an edit, and a mistake on the way, unless the outputs have become others.
    const names = JSON.stringify(outputs.map(({ name }) => name));
    if (outputs.length && this.#names && names !== this.#names) this.picked = [];
    if (outputs.length) this.#names = names;
    this.element.classList.toggle("long-names", outputs.some(({ name }) => name.length > SHORT_NAME));
    this.#lines = outputs.map((output, at) => {
      const onchange = () => this.#pick(this.picked.includes(at) ? this.picked.filter((place) => place !== at) : [...this.picked, at]);
      const tick = html("input", { type: "checkbox", disabled: !isChartable(output), hidden: outputs.length === 1, onchange });
      return { output, tick, key: html("span", { class: "key-place" }), reading: html("td") };
    });
    fill(this.#body, this.#lines.map((line) => {
      const { name, estimate: { outcomes, mean, stddev, min, max } } = line.output;
      const onpointerenter = (/** @type {PointerEvent} */ { pointerType }) => pointerType === "mouse" && this.#chart.emphasise(line.drawn);
      return html("tr", { onpointerenter, onfocusin: () => line.tick.matches(":focus-visible") && this.#chart.emphasise(line.drawn) },
        html("th", { scope: "row", class: "words" }, html("label", {}, line.tick, line.key, html("span", {}, name.trim() || "(no name)"))),
        line.reading,
        outcomes.length === 0 ? html("td", { colspan: 3 }, "It has no outcomes.") : [
          html("td", {}, unlessHuge(mean, amount(mean, stddev))),
          html("td", {}, unlessHuge(stddev, amount(stddev))),
          html("td", {}, [...new Set([min, max].map((value) => unlessHuge(value, number(value))))].join(" to ")),
        ]);
    }));
  }

  /** @param {number[]} picked */
  #pick(picked) {
    this.picked = picked;
    if (document.activeElement === this.#reset) this.#scroller.focus();
    this.#onPick(picked);
  }
}
