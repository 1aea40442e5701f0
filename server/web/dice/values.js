// A box for each variable and parameter of an expression. What is typed in one is kept while the
// expression is retyped, and comes back with its name. A variable may be given a range, for a sweep.
import { fill, html } from "../base/dom.js";
import { listed } from "../base/words.js";
import { namesIn, plainName } from "./names.js";

/** @typedef {Record<string, string>} Texts What is typed in each box, by its name in braces. */

const MOST_SWEPT = 2;
const LARGEST = 2 ** 31 - 1;

/** @param {string} text @returns {number | undefined} */
function integer(text) {
  const plain = text.normalize("NFKC").replace(/[−–]/, "-").trim();
  return /^[+-]?\d+$/.test(plain) && Math.abs(Number(plain)) <= LARGEST ? Number(plain) : undefined;
}

/** "1 to 9", "1..9", "1-9" or "10 to 20 by 2". @param {string} text */
function range(text) {
  const [, ...parts] = /^(.*?\d)\s*(?:to|\.{2,3}|[-–:])\s*(.+?)(?:\s*(?:by|step|:)(.+))?$/i.exec(text.normalize("NFKC").trim()) ?? [];
  const [from, to, step] = [parts[0] ?? "", parts[1] ?? "", parts[2] ?? "1"].map(integer);
  if (from === undefined || to === undefined || !step) return undefined;
  return { from: Math.min(from, to), to: Math.max(from, to), step: Math.abs(step) };
}

export class Values {
  element = html("div", { class: "row values" });
  /** @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();
  #names = namesIn("");
  #onInput;

  /** @param {string} expression @param {Texts} texts @param {() => void} onInput */
  constructor(expression, texts, onInput) {
    this.#onInput = onInput;
    for (const [written, text] of Object.entries(texts)) this.#box(plainName(written)).value = text;
    this.follow(expression);
  }

  /** Shows the boxes that an expression needs. @param {string} expression */
  follow(expression) {
    this.#names = namesIn(expression);
    this.#draw();
  }

  /** @returns {boolean} Whether there was an empty box to put the caret in. */
  focusEmpty() {
    const name = this.#shown.find((shown) => this.#box(shown).value.trim() === "");
    if (name !== undefined) this.#box(name).focus();
    return name !== undefined;
  }

  /** Adds a box that the server asks for. @param {string} written @returns {boolean} Whether it is new. */
  require(written) {
    const name = plainName(written);
    if (this.#shown.includes(name)) return false;
    this.#names.variables.push(name);
    this.#draw();
    return true;
  }

  /** @returns {Texts} */
  get texts() {
    return Object.fromEntries(this.#shown.map((name) => [`{${name}}`, this.#box(name).value]));
  }

  /** What must still be typed, or "" once every box holds a value. */
  get lacking() {
    const names = this.#shown.filter((name) => this.#value(name) === undefined && !this.over.some(({ variable }) => variable === name));
    if (this.over.length > MOST_SWEPT) return "Only two of them can have ranges.";
    if (names.length === 0) return "";
    const wrong = names.find((name) => this.#box(name).value.trim());
    const orRange = names.some((name) => this.#names.variables.includes(name)) ? " A range, such as 1 to 10, makes a sweep." : "";
    return (wrong ? `{${wrong}} needs a whole number, of up to nine digits.` : `Give ${listed(names.map((name) => `{${name}}`))} a value.`) + orRange;
  }

  /** The variables that have ranges. @returns {import("./types.js").Axis[]} */
  get over() {
    return this.#names.variables.flatMap((variable) => {
      const values = range(this.#box(variable).value);
      return values ? { variable, ...values } : [];
    });
  }

  /** Those that have one value, such as "ac = 15, bonus = 5". */
  get description() {
    return this.#shown.filter((name) => this.#value(name) !== undefined).map((name) => `${name} = ${this.#value(name)}`).join(", ");
  }

  /** The fields that they add to a request. */
  get request() {
    const { parameters, variables } = this.#names;
    return {
      args: parameters.map((name) => this.#value(name)),
      variables: Object.fromEntries(variables.map((name) => [name, this.#value(name)])),
    };
  }

  get #shown() {
    return [...new Set([...this.#names.parameters, ...this.#names.variables])];
  }

  /** @param {string} name */
  #value(name) {
    return integer(this.#box(name).value);
  }

  /** @param {string} name */
  #box(name) {
    const box = this.#boxes.get(name) ?? html("input", { autocomplete: "off", oninput: this.#onInput });
    this.#boxes.set(name, box);
    return box;
  }

  #draw() {
    fill(this.element, this.#shown.map((name) => html("label", { class: "field" }, `{${name}}`, this.#box(name))));
  }
}
