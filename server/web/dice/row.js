// One expression or program: its text box, its odds, which follow the typing, and its last roll.
import { call } from "../base/api.js";
import { bookmarks } from "../base/bookmarks.js";
import { fill, html, prose } from "../base/dom.js";
import { JOBS } from "../base/kinds.js";
import { describeFailure, hasCode, Problem, unless } from "../base/problem.js";
import { Latest, pause, TYPING_REST } from "../base/time.js";
import { icon } from "../ui/icons.js";
import { MarkedInput } from "../ui/marked-input.js";
import { seriesKey } from "./chart/plot.js";
import { SEED } from "./link.js";
import { looksLikeProgram } from "./names.js";
import { parts } from "./parts.js";
import { doubts, offerButtons, pointsTo, refusalWords, summary } from "./summary.js";
import { Values } from "./values.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Job } from "./jobs.js" */
/** @import { Estimate, ProgramResult, Request, Series, Sweep } from "./types.js" */
/** @typedef {{expression: string, values: import("./values.js").Texts, job?: string}} Entry */

/**
 * @typedef {object} Owner
 * @property {AbortSignal} signal
 * @property {() => {name: string, options: object}} method The same for every row.
 * @property {() => void} onEdit Typing has rested, and the answer is yet to come.
 * @property {() => void} onChange
 * @property {(row: Row) => void} onProgram The row has become a program.
 * @property {(row: Row) => void} onRemove
 */

const PROGRAMS = "/v1/dice/programs";

/** A program is half written for longer than an expression, and may cost more. */
const PROGRAM_REST = 3 * TYPING_REST;

export class Row {
  /** The last answer: one for an expression, and one for each output of a program. @type {Series[]} */
  series = [];
  /** In its place, if a variable has a range. @type {Sweep | undefined} */
  sweep;
  /** Resolves once the work under way has ended, or has been replaced. */
  work = Promise.resolve();
  /** @type {Job | undefined} */
  job;
  isProgram = false;
  #outcome = html("div", { class: "outcome", role: "status", tabindex: -1 });
  #roll = html("div", { class: "roll", role: "status" });
  #input = new MarkedInput({
    label: "Dice expression",
    placeholder: "2d6+3, or AnyDice",
    onInput: ({ inputType }) => this.#edited(inputType !== "insertFromPaste"),
    onEnter: () => this.#rollOnce(),
  });
  #isTyped = false;
  #values;
  #latest;
  #owner;

  /** It asks nothing until `refresh`. @param {Entry} entry @param {number} style Its colour and marker. @param {Owner} owner */
  constructor({ expression, values }, style, owner) {
    this.style = style;
    this.#owner = owner;
    this.#latest = new Latest(owner.signal);
    this.#values = new Values(expression, values, () => this.refresh(TYPING_REST));
    this.#input.text = expression;
    // A program that is pasted over an expression takes its place, wherever the caret was.
    const onpaste = (/** @type {ClipboardEvent} */ { clipboardData }) =>
      !this.isProgram && looksLikeProgram(clipboardData?.getData("text") ?? "") && this.#input.selectAll();
    this.element = html("li", { class: "dice-row" },
      seriesKey({ style }),
      html("div", { class: "box", onpaste }, this.#input.element),
      html("button", { class: "button roller", "data-rapid": true, onclick: () => this.#rollOnce() }, icon("die"), "Roll"),
      html("button", { class: "button quiet square", "aria-label": "Remove this expression", onclick: () => owner.onRemove(this) }, icon("cross")),
      html("div", { class: "details" }, this.#input.notice.element, this.#values.element, this.#outcome, this.#roll));
  }

  /** @returns {Entry} */
  get entry() {
    return { expression: this.#input.text, values: this.isProgram ? {} : this.#values.texts, job: this.job?.view.id };
  }

  /** @returns {Request} */
  get request() {
    const text = this.#input.text.trimEnd();
    return this.isProgram ? { program: text } : { expression: text, ...this.#values.request, ...this.#owner.method().options, seed: SEED };
  }

  focus() {
    this.#input.focus();
  }

  stop() {
    this.#latest.restart();
  }

  /**
   * Asks afresh. The last answer stays, dimmed, until the new one comes.
   * @param {number} [delay] @param {string} [linkedJob] The id of a job that may have the answer.
   */
  refresh(delay = 0, linkedJob = undefined) {
    fill(this.#roll);
    this.job = undefined;
    const isPlainly = looksLikeProgram(this.#input.text);
    this.#start(async (signal) => {
      if (isPlainly) await this.#becomeProgram(signal);
      await pause(this.isProgram && delay ? PROGRAM_REST : delay, signal);
      if (delay) this.#owner.onEdit();
      if (!isPlainly && (await this.#answerExpression(linkedJob, signal))) return;
      await this.#becomeProgram(signal);
      await this.#answer(PROGRAMS, linkedJob, signal);
    });
  }

  /** @param {boolean} isTyped */
  #edited(isTyped) {
    this.#isTyped = isTyped;
    this.#values.follow(looksLikeProgram(this.#input.text) ? "" : this.#input.text);
    this.refresh(isTyped ? TYPING_REST : 0);
    if (!isTyped) this.#owner.onEdit();
  }

  /** Takes what a refusal or a warning offers. @param {string} text */
  #rewrite(text) {
    this.#input.text = text;
    this.#edited(false);
    if (!this.#values.focusEmpty()) this.#outcome.focus();
  }

  /** @param {AbortSignal} signal */
  async #becomeProgram(signal) {
    const isNew = !this.element.classList.contains("program");
    this.isProgram = true;
    const { editor } = await parts.programs.load();
    signal.throwIfAborted();
    this.#dress(editor);
    if (isNew) this.#owner.onProgram(this);
  }

  /** @param {import("../ui/marked-input.js").Editor | undefined} editor */
  #dress(editor) {
    this.isProgram = Boolean(editor);
    this.element.classList.toggle("program", this.isProgram);
    this.element.querySelector(".square")?.setAttribute("aria-label", `Remove this ${editor ? "program" : "expression"}`);
    this.#input.use(editor);
  }

  /** @param {string | undefined} linkedJob @param {AbortSignal} signal @returns {Promise<boolean>} False if the server says that it is a program. */
  async #answerExpression(linkedJob, signal) {
    const { lacking, over } = this.#values;
    this.isProgram = false;
    try {
      if (this.#input.text.trim() === "") this.#show([]);
      else if (lacking) await this.#askFor(lacking, signal);
      else if (over.length) await this.#sweep(signal);
      else await this.#answer("/v1/dice/estimate", linkedJob, signal);
    } catch (failure) {
      if (pointsTo(failure, PROGRAMS)) return false;
      if (!signal.aborted) this.#dress(undefined);
      throw failure;
    }
    this.#dress(undefined);
    return true;
  }

  /** What looks like a name may be a mistake, as in `{2d6,1d8}kh1`, so the text is checked first. @param {string} lacking @param {AbortSignal} signal */
  async #askFor(lacking, signal) {
    await call("/v1/dice/roll", { body: { expression: this.#input.text }, signal }).catch(unless("unset_variable", "bad_arity"));
    this.#show([html("p", { class: "muted" }, lacking)]);
  }

  /** @param {string} path @param {string | undefined} linkedJob @param {AbortSignal} signal */
  async #answer(path, linkedJob, signal) {
    const { request } = this;
    const saved = bookmarks().filter(({ notes, status }) => notes?.request === JSON.stringify(request) && status !== "cancelled");
    const ids = [linkedJob ?? [], saved.map(({ id }) => id)].flat();
    const job = ids.length > 0 && await (await parts.jobs.load()).findJob(ids, request, signal);
    if (job) await this.#follow(job, signal);
    else this.#showAnswer(await call(path, { body: request, signal }));
  }

  /** @param {Estimate | ProgramResult} answer */
  #showAnswer(answer) {
    const warnings = doubts(answer.warnings, (text) => this.#rewrite(text));
    if (!("outputs" in answer)) return this.#show([summary(answer), ...warnings], [{ ...this.#label(), estimate: answer }]);
    const { outputSeries, programSummary } = /** @type {NonNullable<typeof parts.programs.module>} */ (parts.programs.module);
    this.#show([...programSummary(answer), ...warnings], outputSeries(answer));
  }

  /** @param {AbortSignal} signal */
  async #sweep(signal) {
    const { over } = this.#values;
    const [reply, { sweepSummary }] = await Promise.all([
      call("/v1/dice/sweep", { body: { ...this.request, over, partial: true, quantiles: [] }, signal }),
      parts.sweeps.load(),
    ]);
    signal.throwIfAborted();
    const sweep = { ...reply, ...this.#label(), over };
    this.#show([...sweepSummary(sweep), ...doubts(sweep.warnings, (text) => this.#rewrite(text))], [], sweep);
  }

  #label() {
    return { name: this.#input.text.trim(), values: this.#values.description, style: this.style };
  }

  /** @param {Child[]} outcome @param {Series[]} [series] @param {Sweep} [sweep] */
  #show(outcome, series = [], sweep = undefined) {
    Object.assign(this, { series, sweep });
    fill(this.#outcome, outcome);
    this.element.classList.remove("stale");
    this.#owner.onChange();
  }

  #jobButton() {
    const onclick = () => this.#start(async (signal) => {
      const [request, origin] = [this.request, { values: this.entry.values, method: this.#owner.method().name }];
      this.#outcome.focus();
      this.#show([]);
      const job = await (await parts.jobs.load()).startJob(request, origin);
      if (signal.aborted) this.#owner.onChange();
      else await this.#follow(job, signal);
    }, true);
    return html("button", { class: "button", onclick }, "Run it as a job");
  }

  /** @param {Job} job @param {AbortSignal} signal */
  async #follow(job, signal) {
    const { followJob } = await parts.jobs.load();
    signal.throwIfAborted();
    this.job = job;
    this.#show([]);
    const answer = await followJob(job, this.#outcome, signal);
    signal.throwIfAborted();
    if (answer) return this.#showAnswer(answer);
    this.job = undefined;
    this.#show([html("div", { class: "row" }, html("p", { class: "muted" }, "The job was cancelled."), this.#jobButton())]);
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task @param {boolean} [isJob] */
  #start(task, isJob = false) {
    const signal = this.#latest.restart();
    this.#input.clearError();
    for (const offer of this.#outcome.querySelectorAll(".offer")) offer.remove();
    this.element.classList.add("stale");
    this.work = task(signal).catch((failure) => {
      if (signal.aborted) return;
      const { span } = failure;
      if (hasCode(failure, "unset_variable") && span && this.#values.require([...this.#input.text].slice(span.start, span.end).join(""))) {
        return this.refresh();
      }
      this.job = undefined;
      this.#showFailure(failure, isJob);
    });
  }

  /** Only a fault of the text marks it as wrong. @param {unknown} failure @param {boolean} isJob */
  #showFailure(failure, isJob) {
    const isSweep = !this.isProgram && this.#values.over.length > 0;
    const words = refusalWords(failure, isSweep);
    const { span, line, offers } = failure instanceof Problem ? failure.details : {};
    if (span) this.#input.showError(words, span);
    else this.#input.notice.say(words);
    const mayBeJob = isJob ? hasCode(failure, "unreachable", "busy", "rate_limited") : !isSweep && pointsTo(failure, JOBS);
    const finder = span && line && html("button", { class: "button", onclick: () => this.#input.goToError() }, `Go to line ${line}`);
    this.#show([html("div", { class: "row" }, offerButtons(offers, (text) => this.#rewrite(text)), mayBeJob && this.#jobButton(), finder || null)]);
    if (finder && !this.#isTyped) parts.programs.module?.scrollToMark(this.element);
  }

  async #rollOnce() {
    const expression = this.#input.text;
    if (expression.trim() === "" || this.isProgram) return this.focus();
    if (this.#values.lacking) return this.#values.focusEmpty();
    if (this.#values.over.length) return fill(this.#roll, html("p", { class: "notice" }, "A roll needs one value in each box, and not a range."));
    const asked = JSON.stringify(this.request);
    let shown;
    try {
      const [roll, { drawRoll }] = await Promise.all([call("/v1/dice/roll", { body: { expression, ...this.#values.request } }), parts.rolls.load()]);
      shown = drawRoll(roll, !this.element.classList.contains("stale") && Boolean(this.series[0]?.estimate.yes_or_no));
    } catch (failure) {
      // The row already says what is wrong with the text.
      if (!hasCode(failure, "bad_expression")) shown = html("p", { class: "notice" }, prose(describeFailure(failure)));
    }
    if (asked === JSON.stringify(this.request)) fill(this.#roll, shown);
  }
}
