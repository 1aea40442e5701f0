// A rule's builder and its text box, kept in step, with the server's reading of it in English.
import { call, Problem } from "../base/api.js";
import { html } from "../base/dom.js";
import { Latest, pause, TYPING_REST } from "../base/time.js";
import { MarkedInput } from "../ui/marked-input.js";
import { describeFailure } from "../ui/notice.js";
import { RuleBuilder } from "./rule-builder.js";
import { Draft, partOf } from "./rule-draft.js";

/** @import { Explanation, Garden } from "./types.js" */

/**
 * @typedef {object} Owner
 * @property {() => Garden[]} gardens Those that the rule should be tried on.
 * @property {(explanation: Explanation | null) => void} onExplained Null while there is no whole rule.
 */

export class RuleField {
  #sentence = html("p", { class: "sentence", role: "status" });
  #builder = new RuleBuilder(() => this.#tapped(), this.#sentence);
  #input = new MarkedInput({
    label: "Rule as text",
    placeholder: "Or type it: at least 2 water",
    onInput: () => this.#explain("typed", TYPING_REST),
  });
  #latest;
  #owner;

  /** @param {AbortSignal} signal @param {Owner} owner */
  constructor(signal, owner) {
    this.#latest = new Latest(signal);
    this.#owner = owner;
    this.element = html("div", { class: "rule-field" }, this.#builder.element, this.#input.element, this.#input.notice.element);
  }

  get text() {
    return this.#input.text;
  }

  /** Shows a rule. One with blanks cannot be read back, so then the builder stays as it is. @param {string} text */
  load(text) {
    if (Draft.hasBlanks(text)) return this.#tapped();
    this.#input.text = text;
    return this.#explain("typed", 0);
  }

  stop() {
    this.#latest.restart();
  }

  #tapped() {
    this.#input.text = this.#builder.draft.text;
    return this.#explain("tapped", 0);
  }

  /** @param {Explanation | null} explanation */
  #report(explanation) {
    this.#sentence.textContent = explanation?.sentence ?? "";
    this.#owner.onExplained(explanation);
  }

  /** @param {"typed" | "tapped"} source @param {number} delay */
  async #explain(source, delay) {
    const signal = this.#latest.restart();
    const rule = this.text;
    this.#report(null);
    if (source === "tapped" && this.#builder.draft.unfinished) return;
    if (rule.trim() === "") return this.#builder.load();
    try {
      await pause(delay, signal);
      /** @type {Explanation} */
      const explanation = await call("/v1/garden/explain", { body: { rule, gardens: this.#owner.gardens() }, signal });
      if (source === "typed") this.#builder.load(partOf(explanation.tree));
      this.#report(explanation);
    } catch (failure) {
      if (signal.aborted) return;
      this.#input.showError(describeFailure(failure), failure instanceof Problem ? failure.span : undefined);
    }
  }
}
