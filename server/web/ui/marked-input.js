// A text box that grows with its text and can underline part of it. The underline is drawn by an
// unseen copy of the text that lies behind the box and gives it its height.
import { fill, html } from "../base/dom.js";
import { Notice } from "./notice.js";

/** @import { Span } from "../base/problem.js" */

/**
 * Makes the box one for many lines.
 * @typedef {object} Editor
 * @property {string} label
 * @property {(copy: HTMLElement, text: string, mark?: Span) => void} draw The mark is in UTF-16 units.
 * @property {(key: string, box: HTMLTextAreaElement) => boolean} type Whether it has dealt with the key.
 */

export class MarkedInput {
  #copy = html("div", { "aria-hidden": true });
  #box;
  #label;
  /** @type {Editor | undefined} */
  #editor;
  /** @type {Span | undefined} */
  #mark;

  /** The words that go with the underline; the owner places them. */
  notice = new Notice();

  /** @param {{label: string, placeholder: string, onInput(event: InputEvent): void, onEnter?(): void}} options */
  constructor({ label, placeholder, onInput, onEnter }) {
    this.#label = label;
    this.#box = html("textarea", {
      rows: 1,
      placeholder,
      "aria-label": label,
      "aria-describedby": this.notice.element.id,
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      oninput: (event) => {
        this.clearError();
        onInput(event);
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.isComposing || !(this.#editor?.type(event.key, this.#box) ?? event.key === "Enter")) return;
        event.preventDefault();
        if (!this.#editor) onEnter?.();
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

  /** The box stays the same one, so it keeps its focus, its caret and what can be undone. @param {Editor | undefined} editor */
  use(editor) {
    if (editor === this.#editor) return;
    this.#editor = editor;
    this.#box.ariaLabel = editor?.label ?? this.#label;
    this.#draw();
  }

  focus() {
    this.#box.focus();
  }

  selectAll() {
    this.#box.select();
  }

  /** Selects what is underlined, and brings it into view. */
  goToError() {
    if (!this.#mark) return;
    this.#box.setSelectionRange(this.#mark.start, this.#mark.end);
    this.#box.focus({ preventScroll: true });
    this.#copy.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  }

  clearError() {
    this.showError("");
  }

  /** @param {string} message @param {Span} [span] */
  showError(message, span) {
    this.notice.say(message);
    this.#box.ariaInvalid = String(message !== "");
    const units = (/** @type {number} */ points) => [...this.text, " "].slice(0, points).join("").length;
    // An empty span, where something is missing, underlines the place after it.
    this.#mark = span && { start: units(span.start), end: units(Math.max(span.end, span.start + 1)) };
    this.#draw();
  }

  #draw() {
    if (this.#editor) return this.#editor.draw(this.#copy, this.text, this.#mark);
    const text = `${this.text} `;
    const { start, end } = this.#mark ?? { start: 0, end: 0 };
    fill(this.#copy, text.slice(0, start), this.#mark && html("mark", {}, text.slice(start, end)), text.slice(end));
  }
}
