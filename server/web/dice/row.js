// One expression: its text box, its estimate, which follows the typing, and its last roll.
import { call } from "../base/api.js";
import { fill, html, prose } from "../base/dom.js";
import { describeFailure, hasCode, Problem } from "../base/problem.js";
import { Latest, pause, TYPING_REST } from "../base/time.js";
import { icon } from "../ui/icons.js";
import { MarkedInput } from "../ui/marked-input.js";
import { abandonJob, findJob, followJob, startJob } from "./job.js";
import { seriesKey } from "./plot.js";
import { drawRoll } from "./roll.js";
import { summary, sweepSummary } from "./summary.js";
import { Values } from "./values.js";

/** @import { Job } from "./job.js" */
/** @import { Estimate, Series, Sweep } from "./types.js" */
/** @typedef {{expression: string, values: import("./values.js").Texts, job?: string}} Entry */

/**
 * @typedef {object} Owner
 * @property {AbortSignal} signal
 * @property {() => object} options Those of the estimate, the same for every row.
 * @property {(job: Job) => boolean} isWanted Whether any row waits for this job.
 * @property {() => void} onChange
 * @property {(row: Row) => void} onRemove
 */

export class Row {
  /** The last answer, under the name of what was asked. @type {Series | undefined} */
  series;
  /** In its place, if a variable has a range. @type {Sweep | undefined} */
  sweep;
  /** Resolves once the work under way has ended, or has been replaced. */
  work = Promise.resolve();
  /** @type {Job | null} */
  job = null;
  #outcome = html("div", { class: "outcome", role: "status" });
  #roll = html("div", { class: "roll", role: "status" });
  #input = new MarkedInput({
    label: "Dice expression",
    placeholder: "Type dice, such as 2d6+3",
    onInput: () => {
      this.#values.follow(this.#input.text);
      this.refresh(TYPING_REST);
    },
    onEnter: () => this.#rollOnce(),
  });
  #values;
  #latest;
  #owner;

  /** @param {Entry} entry @param {number} style Its colour and marker. @param {Owner} owner */
  constructor({ expression, values, job }, style, owner) {
    this.style = style;
    this.#owner = owner;
    this.#latest = new Latest(owner.signal);
    this.#values = new Values(expression, values, () => this.refresh(TYPING_REST));
    this.#input.text = expression;
    const remove = () => {
      this.#latest.restart();
      this.#dropJob();
      owner.onRemove(this);
    };
    this.element = html("li", { class: "dice-row" },
      seriesKey(style),
      this.#input.element,
      html("button", { class: "button roller", "data-rapid": true, onclick: () => this.#rollOnce() }, icon("die"), "Roll"),
      html("button", { class: "button quiet square", "aria-label": "Remove this expression", onclick: remove }, icon("cross")),
      html("div", { class: "details" }, this.#input.notice.element, this.#values.element, this.#outcome, this.#roll));
    this.refresh(0, job);
  }

  /** @returns {Entry} */
  get entry() {
    return { expression: this.#input.text, values: this.#values.texts, job: this.job?.view.id };
  }

  focus() {
    this.#input.focus();
  }

  /**
   * Estimates afresh. The last estimate stays, dimmed, until the answer comes.
   * @param {number} [delay] @param {string} [linkedJob] The id of a job that may have the answer.
   */
  refresh(delay = 0, linkedJob = undefined) {
    fill(this.#roll);
    this.#dropJob();
    this.#start(async (signal) => {
      await pause(delay, signal);
      if (this.#input.text.trim() === "") return this.#show();
      if (this.#values.lacking) return this.#show(undefined, html("p", { class: "muted" }, this.#values.lacking));
      const body = this.#request();
      if (this.#values.over.length) return this.#sweep(body, signal);
      const job = await findJob(body, linkedJob, signal);
      signal.throwIfAborted();
      return job ? this.#follow(job, signal) : this.#show(await call("/v1/dice/estimate", { body, signal }));
    });
  }

  #request() {
    return { expression: this.#input.text, ...this.#values.request, ...this.#owner.options() };
  }

  /** @param {Estimate} [estimate] @param {HTMLElement | false} [instead] */
  #show(estimate, instead) {
    this.series = estimate && { ...this.#label(), estimate };
    this.sweep = undefined;
    this.#announce(estimate ? summary(estimate) : [instead]);
  }

  /** @param {object} request @param {AbortSignal} signal */
  async #sweep(request, signal) {
    const { over } = this.#values;
    const { rows, warnings } = await call("/v1/dice/sweep", { body: { ...request, over }, signal });
    this.series = undefined;
    this.sweep = { ...this.#label(), over, rows, warnings };
    this.#announce(sweepSummary(this.sweep));
  }

  #label() {
    return { name: this.#input.text.trim(), values: this.#values.description, style: this.style };
  }

  /** @param {import("../base/dom.js").Child[]} outcome */
  #announce(outcome) {
    fill(this.#outcome, outcome);
    this.element.classList.remove("stale");
    this.#owner.onChange();
  }

  #jobButton() {
    const onclick = () => this.#start(async (signal) => {
      this.#show();
      const job = await startJob(this.#request());
      if (!signal.aborted) await this.#follow(job, signal);
      else if (!this.#owner.signal.aborted) abandonJob(job);
    });
    return html("button", { class: "button", onclick }, "Run it as a job");
  }

  /** @param {Job} job @param {AbortSignal} signal */
  async #follow(job, signal) {
    this.job = job;
    this.#show();
    const estimate = await followJob(job, this.#outcome, signal);
    signal.throwIfAborted();
    if (!estimate) this.job = null;
    this.#show(estimate, html("div", { class: "row" }, html("p", { class: "muted" }, "The job was cancelled."), this.#jobButton()));
  }

  /** Leaving the page does not come here, so a job outlasts a reload. */
  #dropJob() {
    const { job } = this;
    this.job = null;
    if (job && !this.#owner.isWanted(job)) abandonJob(job);
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task */
  #start(task) {
    const signal = this.#latest.restart();
    this.#input.clearError();
    this.element.classList.add("stale");
    this.work = task(signal).catch((failure) => {
      if (signal.aborted) return;
      const { span } = failure;
      if (hasCode(failure, "unset_variable") && span && this.#values.require([...this.#input.text].slice(span.start, span.end).join(""))) {
        return this.refresh();
      }
      this.#showFailure(failure);
      this.#show(undefined, hasCode(failure, "too_costly", "dice_budget_exhausted", "unreachable") && !this.#values.over.length && this.#jobButton());
    });
  }

  /** Only a fault of the expression marks it as wrong. @param {unknown} failure */
  #showFailure(failure) {
    const words = describeFailure(failure).replace(/POST the request to \/v1\/dice\/jobs/, "run it as a job");
    if (failure instanceof Problem && failure.span) this.#input.showError(words, failure.span);
    else this.#input.notice.say(words);
  }

  async #rollOnce() {
    const expression = this.#input.text;
    if (expression.trim() === "") return this.focus();
    if (this.#values.lacking) return this.#values.element.querySelector("input")?.focus();
    if (this.#values.over.length) return fill(this.#roll, html("p", { class: "notice" }, "A roll needs one value in each box, and not a range."));
    try {
      const roll = await call("/v1/dice/roll", { body: { expression, ...this.#values.request } });
      if (expression === this.#input.text) fill(this.#roll, drawRoll(expression, roll));
    } catch (failure) {
      if (expression === this.#input.text) fill(this.#roll, html("p", { class: "notice" }, prose(describeFailure(failure))));
    }
  }
}
