// One expression: its text box, its estimate, which follows the typing, and its last roll.
import { call, hasCode, Problem } from "../base/api.js";
import { fill, html, prose } from "../base/dom.js";
import { Latest, pause, TYPING_REST } from "../base/time.js";
import { number, percent } from "../base/words.js";
import { icon } from "../ui/icons.js";
import { MarkedInput } from "../ui/marked-input.js";
import { describeFailure } from "../ui/notice.js";
import { findJob, followJob, startJob } from "./job.js";
import { seriesKey } from "./plot.js";
import { drawRoll } from "./roll.js";
import { Values } from "./values.js";

/** @import { Estimate } from "./types.js" */
/** @typedef {{expression: string, values: import("./values.js").Texts}} Entry */

/**
 * @typedef {object} Owner
 * @property {AbortSignal} signal
 * @property {() => object} options Those of the estimate, the same for every row.
 * @property {() => void} onChange
 * @property {(row: Row) => void} onRemove
 */

/** @param {Estimate} estimate */
function summary({ method, mean, stddev, min, max, samples = 0, error_bound: bound = 0, warnings }) {
  const exact = method === "exact";
  return [
    html("p", { class: "summary" },
      html("span", { class: `method ${method}` }, exact ? "= Exact" : "≈ Sampled"),
      html("span", {}, " mean ", html("b", {}, number(mean))),
      html("span", {}, " deviation ", html("b", {}, number(stddev))),
      html("span", {}, exact ? " " : " seen ", html("b", {}, `${number(min)} to ${number(max)}`)),
      !exact && html("span", {}, ` ${number(samples)} samples, good to ± ${percent(bound)}`)),
    ...warnings.map(({ detail }) => html("p", { class: "warning" }, html("b", {}, "Is this meant? "), prose(detail))),
  ];
}

export class Row {
  /** @type {Estimate | undefined} */
  estimate;
  #outcome = html("div", { class: "outcome", role: "status" });
  #roll = html("div", { class: "roll", role: "status" });
  #input = new MarkedInput({
    label: "Dice expression",
    placeholder: "Type dice, such as 2d6+3",
    onInput: () => {
      this.#values.prune(this.#input.text);
      this.refresh(TYPING_REST);
    },
    onEnter: () => this.#rollOnce(),
  });
  #values;
  #latest;
  #owner;

  /** @param {Entry} entry @param {number} style Its colour and marker. @param {Owner} owner */
  constructor({ expression, values }, style, owner) {
    this.style = style;
    this.#owner = owner;
    this.#latest = new Latest(owner.signal);
    this.#values = new Values(values, () => this.refresh(TYPING_REST));
    this.#input.text = expression;
    const remove = () => {
      this.#latest.restart();
      owner.onRemove(this);
    };
    this.element = html("li", { class: "dice-row" },
      seriesKey(style),
      this.#input.element,
      html("button", { class: "button roller", onclick: () => this.#rollOnce() }, icon("die"), "Roll"),
      html("button", { class: "button quiet square", "aria-label": "Remove this expression", onclick: remove }, icon("cross")),
      html("div", { class: "details" }, this.#input.notice.element, this.#values.element, this.#outcome, this.#roll));
  }

  /** @returns {Entry} */
  get entry() {
    return { expression: this.#input.text, values: this.#values.texts };
  }

  focus() {
    this.#input.focus();
  }

  /** Estimates afresh. The last estimate stays, dimmed, until the answer comes. @param {number} [delay] */
  refresh(delay = 0) {
    fill(this.#roll);
    return this.#work(async (signal) => {
      await pause(delay, signal);
      if (this.#input.text.trim() === "") return undefined;
      const body = this.#request();
      const job = await findJob(body);
      return job ? this.#follow(job, signal) : call("/v1/dice/estimate", { body, signal });
    });
  }

  #request() {
    return { expression: this.#input.text, ...this.#values.request, ...this.#owner.options() };
  }

  /** @param {import("./job.js").Job} job @param {AbortSignal} signal */
  async #follow(job, signal) {
    signal.throwIfAborted();
    this.element.classList.remove("stale");
    this.estimate = undefined;
    this.#owner.onChange();
    const estimate = await followJob(job, this.#outcome, signal);
    if (!estimate) throw new Problem({ code: "cancelled", detail: "The job was cancelled." });
    return estimate;
  }

  /** @param {(signal: AbortSignal) => Promise<Estimate | undefined>} find @returns {Promise<void>} */
  async #work(find) {
    const signal = this.#latest.restart();
    this.#input.clearError();
    this.element.classList.add("stale");
    try {
      const estimate = await find(signal);
      signal.throwIfAborted();
      this.estimate = estimate;
      fill(this.#outcome, estimate && summary(estimate));
    } catch (failure) {
      if (signal.aborted) return;
      if (failure instanceof Problem && this.#values.adapt(failure, this.#input.text)) return this.refresh();
      this.estimate = undefined;
      this.#showFailure(failure);
      const runJob = () => this.#work(async (running) => {
        fill(this.#outcome);
        return this.#follow(await startJob(this.#request()), running);
      });
      fill(this.#outcome, hasCode(failure, "too_costly", "dice_budget_exhausted", "cancelled") &&
        html("button", { class: "button", onclick: runJob }, "Run it as a job"));
    }
    this.element.classList.remove("stale");
    this.#owner.onChange();
  }

  /** @param {unknown} failure */
  #showFailure(failure) {
    const words = describeFailure(failure).replace("POST the request to /v1/dice/jobs", "run it as a job");
    this.#input.showError(words, failure instanceof Problem ? failure.span : undefined);
  }

  async #rollOnce() {
    const expression = this.#input.text;
    if (expression.trim() === "") return this.focus();
    try {
      const roll = await call("/v1/dice/roll", { body: { expression, ...this.#values.request } });
      if (expression === this.#input.text) fill(this.#roll, drawRoll(expression, roll));
    } catch (failure) {
      if (expression === this.#input.text) this.#showFailure(failure);
    }
  }
}
