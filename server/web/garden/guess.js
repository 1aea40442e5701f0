// Guessing the rule. Trying a rule against the table is free; only the button spends a guess.
import { call } from "../base/api.js";
import { html } from "../base/dom.js";
import { listed } from "../base/words.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { RuleField } from "./rule-field.js";

/** @import { Explanation, Game } from "./types.js" */

const MOST_NAMED = 4;
const MOST_COMPARED = 6;
/** How many milliseconds a reading must have been in sight before Enter spends a guess on it. */
const TIME_TO_READ = 400;

/** Which earlier guess means the same, or -1. @param {string} rule @param {{rule: string}[]} guesses @param {AbortSignal} signal */
async function earlierGuess(rule, guesses, signal) {
  const same = guesses.findLastIndex((guess) => guess.rule === rule);
  for (let at = guesses.length - 1; same < 0 && at >= Math.max(0, guesses.length - MOST_COMPARED); at--) {
    const { equivalent } = await call("/v1/garden/compare", { body: { a: rule, b: guesses[at].rule }, signal });
    if (equivalent) return at;
  }
  return same;
}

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
  #shownAt = 0;
  #triedAs = -1;
  #game;
  #field;
  #onContradictions;
  #onBack;
  #obstacle;

  /**
   * @param {Game} game @param {AbortSignal} signal
   * @param {{onContradictions(indexes: number[]): void, onBack(): void, obstacle(): string}} listeners
   */
  constructor(game, signal, { onContradictions, onBack, obstacle }) {
    this.#obstacle = obstacle;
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
      onChosen: () => this.element.focus({ preventScroll: true }),
      onExplained: (explanation, untilChanged) => this.#show(explanation, untilChanged),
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
    // Without it the page only scrolls.
    this.#field.element.querySelector("textarea")?.addEventListener("focus", () =>
      import("./keyboard.js").then(({ keepAboveKeyboard }) => keepAboveKeyboard(this.element, signal), () => {}), { once: true });
  }

  /** Tries the rule against the table as it now stands. */
  update() {
    this.#field.read();
  }

  close() {
    this.#field.stop();
    this.element.classList.remove("typing");
    this.#notice.say("");
  }

  /** Draws the button and the rule's fit again, from the explanation in hand. */
  refresh() {
    const explanation = this.#explanation;
    const wrong = this.#game.view.table.filter(({ index, flag }) => (explanation?.flags?.[index] ?? flag) !== flag).map(({ index }) => index);
    const obstacle = this.#obstacle();
    const isRepeat = this.#triedAs >= 0;
    this.#fits = wrong.length === 0;
    this.#onContradictions(wrong);
    this.#fit.className = `fit ${wrong.length ? "bad" : "good"}`;
    this.#fit.textContent = explanation && `${isRepeat ? `This rule was tried before, as guess ${this.#triedAs + 1}. ` : ""}${contradictionText(wrong)}`;
    this.#submit.disabled = Boolean(obstacle) || !explanation;
    this.#submit.textContent = obstacle || (this.#fits ? "Guess this rule" : isRepeat ? "Guess it again anyway" : "Guess it anyway");
  }

  /** @param {Explanation | null} explanation @param {AbortSignal} signal */
  async #show(explanation, signal) {
    this.#explanation = explanation;
    this.#shownAt = performance.now();
    this.#triedAs = -1;
    this.refresh();
    // A wrong guess left a garden on the table that contradicts it. So much is said even if this fails.
    const at = explanation && !this.#fits ? await earlierGuess(explanation.rule, this.#game.view.guesses, signal).catch(() => -1) : -1;
    if (at < 0 || signal.aborted) return;
    this.#triedAs = at;
    this.refresh();
  }

  /** Enter guesses only a rule whose reading is in sight. One that the table refutes takes another, on the button that says so. */
  #enter() {
    if (this.#submit.disabled || performance.now() - this.#shownAt < TIME_TO_READ) return;
    if (this.#fits && this.#field.isExplained) this.#guess();
    else this.#submit.focus();
  }

  #guess() {
    this.#notice.attempt(async () => {
      await this.#game.move("guesses", { rule: this.#explanation?.rule });
      this.#onBack();
    });
  }
}
