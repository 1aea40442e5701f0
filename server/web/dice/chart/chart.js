// The chart, with a cursor that a pointer or the arrow keys move from outcome to outcome, to read off
// their chances.
import { fill, html, onResize } from "../../base/dom.js";
import { number, percent } from "../../base/words.js";
import { plot, seriesKey, STYLES } from "./plot.js";
import { areQuestions, chance, margin, outcomeValues, readingName, seriesName } from "./readings.js";

/** @import { Reading, Series } from "../types.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };

export class Chart {
  /** Where the cursor is. */
  value = 0;
  /** Called whenever the chances under the cursor may have changed. */
  onRead = () => {};
  /** @type {Series[]} */
  #series = [];
  /** @type {Reading} */
  #reading = "probability";
  /** @type {ReturnType<typeof plot> | null} */
  #plot = null;
  /** The outcomes in view. @type {number[]} */
  #stops = [];
  #onMove;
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
      const place = this.#stops.indexOf(this.value) + STEPS[event.key];
      this.#move(this.#stops[Math.min(Math.max(place, 0), this.#stops.length - 1)]);
    },
  });

  /**
   * @param {number | undefined} pinned Where the user put the cursor. Until then it stands at the first mean, or at yes.
   * @param {AbortSignal} signal @param {() => void} onMove
   */
  constructor(pinned, signal, onMove) {
    this.pinned = pinned;
    this.#onMove = onMove;
    this.element = html("figure", { class: "chart" }, this.#readout, this.#canvas, this.#caption);
    onResize(this.#canvas, signal, () => this.#draw());
  }

  /** @param {Series[]} series @param {Reading} reading */
  show(series, reading) {
    const [before, now] = [this.#series[0], series[0]];
    if (before && now && !now.isOutput && before.style === now.style && before.estimate !== now.estimate) this.pinned = undefined;
    this.#series = series;
    this.#reading = reading;
    this.#draw();
  }

  /** What the cursor reads, such as "At least 8". */
  get heading() {
    return areQuestions(this.#series) ? ["No", "Yes"][this.value] : `${readingName(this.#reading)} ${number(this.value)}`;
  }

  /** Fades the other series. @param {Series | undefined} series */
  emphasise(series) {
    const place = series ? this.#series.indexOf(series) : -1;
    this.#canvas.querySelectorAll(".series").forEach((drawn, at) => drawn.classList.toggle("emphasised", at === place));
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    this.#plot = this.#series.length && width ? plot(this.#series, this.#reading, width, height) : null;
    const confidence = this.#series.find(({ estimate }) => estimate.confidence)?.estimate.confidence;
    const range = this.#plot?.range;
    fill(this.#canvas, this.#plot?.picture);
    fill(this.#caption,
      confidence && `A sample is drawn pale or dashed. With ${percent(confidence)} confidence, the truth lies within its band or whiskers. `,
      range?.trimmed && "The thinnest tails are left off.");
    this.#stops = outcomeValues(this.#series).filter((value) => !range || (value >= range.low && value <= range.high));
    this.#read();
  }

  /** @param {PointerEvent} event */
  #point({ clientX }) {
    if (this.#plot) this.#move(this.#plot.valueAt(clientX - this.#canvas.getBoundingClientRect().left));
  }

  /** @param {number | undefined} wanted */
  #move(wanted) {
    if (wanted === undefined) return;
    this.pinned = wanted;
    this.#read();
    this.pinned = this.value;
    this.#onMove();
  }

  #read() {
    const first = this.#series[0]?.estimate;
    const wanted = this.pinned ?? (first?.min === 0 && first.max === 1 ? 1 : first?.mean ?? 0);
    const value = this.#stops.reduce((best, stop) => (Math.abs(stop - wanted) <= Math.abs(best - wanted) ? stop : best), this.#stops[0] ?? 0);
    const { low, high } = this.#plot?.range ?? { low: value, high: value };
    this.value = value;
    const heading = this.#plot ? this.heading : "Nothing to chart yet";
    const chances = this.#series.map(({ estimate }) => {
      const error = margin(estimate, this.#reading);
      return percent(chance(estimate, this.#reading, value)) + (error ? ` ± ${percent(error)}` : "");
    });
    fill(this.#readout,
      html("b", {}, heading),
      this.#series.map((series, at) => !series.isOutput && html("span", {}, seriesKey(series), chances[at])));
    const told = this.#series.slice(0, STYLES).map((series, at) => `${seriesName(series)}: ${chances[at]}`);
    Object.assign(this.#canvas, {
      ariaValueMin: low,
      ariaValueMax: high,
      ariaValueNow: value,
      ariaValueText: [heading, ...told, ...this.#series.length > STYLES ? ["the table has the rest"] : []].join("; "),
    });
    this.#canvas.querySelector(".cursor")?.remove();
    this.#plot?.picture.prepend(this.#plot.cursor(value));
    this.onRead();
  }
}
