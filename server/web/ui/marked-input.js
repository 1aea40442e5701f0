// A text box that grows with its text and can underline part of it. The underline is drawn by an
// unseen copy of the text that lies behind the box and gives it its height.
import { fill, html } from "../base/dom.js";
import { Notice } from "./notice.js";

/** @import { Span } from "../base/problem.js" */

export class MarkedInput {
  #copy = html("div", { "aria-hidden": true });
  #box;

  /** The words that go with the underline; the owner places them. */
  notice = new Notice();

  /** @param {{label: string, placeholder: string, onInput(): void, onEnter?(): void}} options */
  constructor({ label, placeholder, onInput, onEnter }) {
    this.#box = html("textarea", {
      rows: 1,
      placeholder,
      "aria-label": label,
      "aria-describedby": this.notice.element.id,
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      oninput: () => {
        this.clearError();
        onInput();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        onEnter?.();
      },
    });
    this.element = html("div", { class: "marked-input" }, this.#copy, this.#box);
    this.clearError();
  }

  get text() {
    return this.#box.value;
  }

  set text(text) {
    this.#box.value = text;
    this.clearError();
  }

  focus() {
    this.#box.focus();
  }

  clearError() {
    this.showError("");
  }

  /** @param {string} message @param {Span} [span] */
  showError(message, span) {
    this.notice.say(message);
    this.#box.ariaInvalid = String(message !== "");
    const points = [...this.text, " "];
    const { start, end } = span ?? { start: 0, end: 0 };
    // An empty span, where something is missing, underlines the place after it.
    const stop = span ? Math.max(end, start + 1) : 0;
    fill(this.#copy,
      points.slice(0, start).join(""),
      span && html("mark", {}, points.slice(start, stop).join("")),
      points.slice(stop).join(""));
  }
}
