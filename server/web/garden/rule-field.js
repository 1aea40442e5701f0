// A rule's builder and its text box, kept in step, with the server's reading of it in English.
import { call } from "../base/api.js";
import { fill, html } from "../base/dom.js";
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
 * @property {() => void} [onChosen] After a reading was chosen, whose button is now gone.
 * @property {() => Garden[]} gardens Those that the rule should be tried on.
 * @property {(explanation: Explanation | null, signal: AbortSignal) => void} onExplained Null while there is no whole rule.
 *   The signal aborts when the rule changes.
 */

export class RuleField {
  #meaning = new RuleMeaning();
  #builder;
  #input = new MarkedInput({
    label: "Rule as text",
    placeholder: "Or say it: no plant touches water",
    onInput: () => this.#edited(false),
    onEnter: () => this.#owner.onEnter?.(),
  });
  /** Stands in the builder's place while the text is refused, so that no tap can write over the text. */
  #refusal = html("div", { class: "refusal" });
  #offers = html("div", { class: "stack" });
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
    fill(this.#refusal, this.#input.notice.element, this.#offers);
    this.element = html("div", { class: "rule-field" }, html("div", { class: "rule-view" }, this.#builder.element, this.#refusal), this.#input.element);
  }

  /** Whether the sentence is on show, as it is not while a word is being chosen. */
  get isExplained() {
    return this.#meaning.element.offsetHeight > 0;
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
    this.#owner.onExplained(explanation, signal);
  }

  /** @param {string} text */
  #replaceText(text) {
    this.#input.text = text;
    this.#tapped = false;
    this.#owner.onEdit({ text });
    this.read();
  }

  /** @param {"built" | "unread" | "refused"} state */
  #showState(state) {
    this.element.dataset.state = state;
    this.#builder.element.inert = state !== "built";
    if (state !== "refused") fill(this.#offers);
  }

  /** @param {unknown} failure @param {AbortSignal} signal */
  async #refuse(failure, signal) {
    const problem = failure instanceof Problem ? failure : undefined;
    const readings = problem?.details.readings ?? [];
    // Without its buttons, the message quotes the readings itself.
    const offering = readings.length > 0 ? await import("./readings.js").catch(() => undefined) : undefined;
    if (signal.aborted) return;
    const message = describeFailure(failure);
    this.#input.showError(offering?.withoutQuotes(message) ?? message, readings.length > 1 ? undefined : problem?.span);
    if (this.#tapped) return;
    this.#builder.load();
    this.#showState("refused");
    fill(this.#offers,
      offering?.readingButtons(readings, (rule) => {
        this.#replaceText(rule);
        this.#owner.onChosen?.();
      }),
      html("button", { class: "button quiet", onclick: () => this.#replaceText("") }, "Clear it, and tap instead"));
  }

  /** Asks the server about the rule as it stands. @param {number} [delay] */
  async read(delay = 0) {
    const signal = this.#latest.restart();
    const rule = this.#input.text;
    this.#input.clearError();
    this.#report(null, signal);
    this.#showState(this.#tapped || rule.trim() === "" ? "built" : "unread");
    if (this.#tapped && this.#builder.draft.unfinished) return;
    if (rule.trim() === "") return this.#builder.load();
    try {
      await pause(delay, signal);
      /** @type {Explanation} */
      const explanation = await call("/v1/garden/explain", { body: { rule, gardens: this.#owner.gardens() }, signal });
      if (!this.#tapped) this.#builder.load(partOf(explanation.tree));
      this.#showState("built");
      this.#report(explanation, signal);
    } catch (failure) {
      if (!signal.aborted) await this.#refuse(failure, signal);
    }
  }
}
