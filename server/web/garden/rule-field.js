// A rule's builder and its text box, kept in step, with the server's reading of it in English.
import { call } from "../base/api.js";
import { html } from "../base/dom.js";
import { describeFailure, Problem } from "../base/problem.js";
import { Latest, pause, TYPING_REST } from "../base/time.js";
import { MarkedInput } from "../ui/marked-input.js";
import { RuleBuilder } from "./rule-builder.js";
import { partOf } from "./rule-draft.js";
import { RuleMeaning } from "./rule-meaning.js";

/** @import { Explanation, Garden } from "./types.js" */

/** @typedef {{text: string, root?: import("./rule-draft.js").Part}} Work A rule with blanks cannot be read back from its text. */

/**
 * @typedef {object} Owner
 * @property {Work} work What to start from.
 * @property {boolean} [countsOnly] Whether the builder begins with no more than level 1 needs.
 * @property {(work: Work) => void} onEdit
 * @property {() => void} [onEnter]
 * @property {() => Garden[]} gardens Those that the rule should be tried on.
 * @property {(explanation: Explanation | null) => void} onExplained Null while there is no whole rule.
 */

export class RuleField {
  /** Resolves once the rule has been explained or refused, or has changed again. */
  reading = Promise.resolve();
  #meaning = new RuleMeaning();
  #builder;
  #input = new MarkedInput({
    label: "Rule as text",
    placeholder: "Or say it: no plant touches water",
    onInput: () => this.#edited(false),
    onEnter: () => this.#owner.onEnter?.(),
  });
  #tapped = false;
  #latest;
  #owner;

  /** @param {AbortSignal} signal @param {Owner} owner */
  constructor(signal, owner) {
    this.#latest = new Latest(signal);
    this.#owner = owner;
    this.#builder = new RuleBuilder(() => this.#edited(true), this.#meaning.element, owner.countsOnly ?? false);
    this.#input.text = owner.work.text;
    this.#tapped = Boolean(owner.work.root);
    this.#builder.load(owner.work.root);
    this.element = html("div", { class: "rule-field" }, this.#builder.element, this.#input.element, this.#input.notice.element);
  }

  /** Asks the server about the rule as it stands. @param {number} [delay] */
  read(delay = 0) {
    this.reading = this.#explain(delay);
  }

  stop() {
    this.#latest.restart();
  }

  /** @param {boolean} tapped */
  #edited(tapped) {
    const { draft } = this.#builder;
    this.#tapped = tapped;
    if (tapped) this.#input.text = draft.text;
    this.#owner.onEdit({ text: this.#input.text, root: tapped ? draft.root : undefined });
    this.read(tapped ? 0 : TYPING_REST);
  }

  /** @param {Explanation | null} explanation @param {AbortSignal} signal */
  #report(explanation, signal) {
    this.#meaning.show(explanation, signal);
    this.#owner.onExplained(explanation);
  }

  /** @param {number} delay */
  async #explain(delay) {
    const signal = this.#latest.restart();
    const rule = this.#input.text;
    this.#input.clearError();
    this.#report(null, signal);
    if (this.#tapped && this.#builder.draft.unfinished) return;
    if (rule.trim() === "") return this.#builder.load();
    try {
      await pause(delay, signal);
      /** @type {Explanation} */
      const explanation = await call("/v1/garden/explain", { body: { rule, gardens: this.#owner.gardens() }, signal });
      if (!this.#tapped) this.#builder.load(partOf(explanation.tree));
      this.#report(explanation, signal);
    } catch (failure) {
      if (signal.aborted) return;
      this.#input.showError(describeFailure(failure), failure instanceof Problem ? failure.span : undefined);
    }
  }
}
