// The chart, with a cursor that a pointer or the arrow keys move to read off the chances at a value.
import { fill, html, onResize } from "../base/dom.js";
import { number, percent } from "../base/words.js";
import { plot, seriesKey } from "./plot.js";
import { chance, margin, readingName } from "./readings.js";

/** @import { Reading, Series } from "./types.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };

export class Chart {
  /** @type {Series[]} */
  #series = [];
  /** @type {Reading} */
  #reading = "probability";
  /** @type {ReturnType<typeof plot> | null} */
  #plot = null;
  #value = 0;
  #readout = html("p", { class: "readout", "aria-hidden": true });
  #caption = html("figcaption", { class: "muted" });
  #canvas = html("div", {
    class: "canvas",
    role: "slider",
    tabindex: 0,
    "aria-label": "Chart: the value to read",
    onpointermove: (event) => this.#point(event),
    onpointerdown: (event) => this.#point(event),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      this.#read(this.#value + STEPS[event.key]);
    },
  });

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.element = html("figure", { class: "chart" }, this.#readout, this.#canvas, this.#caption);
    onResize(this.#canvas, signal, () => this.#draw());
  }

  /** @param {Series[]} series @param {Reading} reading */
  show(series, reading) {
    if (series[0] && series[0].estimate !== this.#series[0]?.estimate) this.#value = Math.round(series[0].estimate.mean);
    this.#series = series;
    this.#reading = reading;
    this.#draw();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    this.#plot = this.#series.length && width ? plot(this.#series, this.#reading, width, height) : null;
    const confidence = this.#series.find(({ estimate }) => estimate.confidence)?.estimate.confidence;
    fill(this.#canvas, this.#plot?.picture);
    fill(this.#caption,
      confidence && `A sample is drawn pale or dashed. With ${percent(confidence)} confidence, the truth lies within its band or whiskers. `,
      this.#plot?.range.trimmed && "The thinnest tails are left off.");
    this.#read(this.#value);
  }

  /** @param {PointerEvent} event */
  #point({ clientX }) {
    if (this.#plot) this.#read(this.#plot.valueAt(clientX - this.#canvas.getBoundingClientRect().left));
  }

  /** @param {number} wanted */
  #read(wanted) {
    const { low, high } = this.#plot?.range ?? { low: wanted, high: wanted };
    const value = (this.#value = Math.min(Math.max(wanted, low), high));
    const heading = this.#plot ? `${readingName(this.#reading)} ${number(value)}` : "Nothing to chart yet";
    const chances = this.#series.map(({ estimate }) => {
      const error = margin(estimate, this.#reading);
      return percent(chance(estimate, this.#reading, value)) + (error ? ` ± ${percent(error)}` : "");
    });
    fill(this.#readout,
      html("b", {}, heading),
      this.#series.map(({ style }, at) => html("span", {}, seriesKey(style), chances[at])));
    Object.assign(this.#canvas, {
      ariaValueMin: low,
      ariaValueMax: high,
      ariaValueNow: value,
      ariaValueText: [heading, ...this.#series.map(({ name }, at) => `${name}: ${chances[at]}`)].join("; "),
    });
    this.#canvas.querySelector(".cursor")?.remove();
    this.#plot?.picture.prepend(this.#plot.cursor(value));
  }
}
