// Guessing the rule. Trying a rule against the table is free; only the button spends a guess.
import { html } from "../base/dom.js";
import { counted, listed } from "../base/words.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { RuleField } from "./rule-field.js";

/** @import { Explanation, Game } from "./types.js" */

const MOST_NAMED = 4;

/** @param {number[]} indexes */
function contradictionText(indexes) {
  if (indexes.length === 0) return "It fits every garden on the table.";
  if (indexes.length === 1) return `Garden ${indexes[0] + 1} contradicts it.`;
  if (indexes.length > MOST_NAMED) return `${indexes.length} gardens contradict it.`;
  return `Gardens ${listed(indexes.map((index) => String(index + 1)))} contradict it.`;
}

export class GuessPanel {
  #notice = new Notice();
  #fit = html("p", { role: "status" });
  #submit = html("button", { class: "button primary", onclick: () => this.#guess() });
  /** @type {Explanation | null} */
  #explanation = null;
  #fits = false;
  #game;
  #field;
  #onContradictions;
  #onBack;

  /**
   * @param {Game} game @param {AbortSignal} signal
   * @param {{onContradictions(indexes: number[]): void, onBack(): void}} listeners
   */
  constructor(game, signal, { onContradictions, onBack }) {
    this.#game = game;
    this.#onContradictions = onContradictions;
    this.#onBack = onBack;
    this.#field = new RuleField(signal, {
      work: game.bookmark.notes.work ?? { text: "" },
      countsOnly: game.view.level === 1 || game.bookmark.notes.guided,
      onEdit: (work) => {
        game.note({ work });
        this.#notice.say("");
      },
      onEnter: () => this.#enter(),
      gardens: () => game.view.table.map(({ garden }) => garden),
      onExplained: (explanation) => this.#show(explanation),
    });
    const onkeydown = (/** @type {KeyboardEvent} */ { key, target }) => {
      if (key === "Escape") onBack();
      if (key === "Enter" && target === this.element) this.#enter();
    };
    this.element = html("section", { class: "guess", "aria-label": "Guess the rule", tabindex: -1, onkeydown },
      html("h2", {}, "What is the rule?"),
      this.#field.element,
      this.#fit,
      this.#notice.element,
      html("div", { class: "guess-actions" },
        html("button", { class: "button", onclick: onBack }, icon("back"), "Build"),
        this.#submit));
  }

  /** Tries the rule against the table as it now stands. */
  update() {
    this.#field.read();
  }

  close() {
    this.#field.stop();
    this.#notice.say("");
  }

  /** @param {Explanation | null} explanation */
  #show(explanation) {
    const { table, can_guess: canGuess, predictions_needed: needed } = this.#game.view;
    const wrong = table.filter(({ index, flag }) => (explanation?.flags?.[index] ?? flag) !== flag).map(({ index }) => index);
    this.#explanation = explanation;
    this.#fits = wrong.length === 0;
    this.#onContradictions(wrong);
    this.#fit.className = `fit ${wrong.length ? "bad" : "good"}`;
    this.#fit.textContent = explanation && contradictionText(wrong);
    this.#submit.disabled = !canGuess || !explanation;
    if (!canGuess) this.#submit.textContent = `Needs ${counted(needed, "more right prediction")}`;
    else this.#submit.textContent = wrong.length ? "Guess it anyway" : "Guess this rule";
  }

  /** A rule that the table already refutes takes a second Enter, on the button that says so. */
  async #enter() {
    await this.#field.reading;
    if (this.#submit.disabled) return;
    if (this.#fits) this.#guess();
    else this.#submit.focus();
  }

  #guess() {
    this.#notice.attempt(async () => {
      await this.#game.move("guesses", { rule: this.#explanation?.rule });
      this.#onBack();
    });
  }
}
