// Boxes for an expression's variables and arguments. One appears when the server says that it is needed.
import { html } from "../base/dom.js";

/** @import { Problem } from "../base/api.js" */
/** @typedef {Record<string, string>} Texts What is typed in each box, by the box's name. */

/** A variable's box is named with its braces, so it cannot be taken for this one. */
const ARGUMENTS = "Arguments";

/** Anything but a whole number is sent as typed, for the server to say what is wrong. @param {string} text */
function integer(text) {
  const plain = text.normalize("NFKC").replace(/[−–]/, "-").trim();
  return /^[+-]?\d+$/.test(plain) ? Number(plain) : text;
}

export class Values {
  element = html("div", { class: "row values" });
  /** @type {Texts} */
  texts = {};
  #onInput;

  /** @param {Texts} texts @param {() => void} onInput */
  constructor(texts, onInput) {
    this.#onInput = onInput;
    for (const [name, text] of Object.entries(texts)) this.#add(name, text);
  }

  /** The fields that they add to a request. */
  get request() {
    const { [ARGUMENTS]: args, ...variables } = this.texts;
    const set = Object.entries(variables).filter(([, text]) => text.trim());
    return {
      args: args?.split(/[\s,]+/).filter(Boolean).map(integer),
      variables: Object.fromEntries(set.map(([name, text]) => [name.slice(1, -1).trim().replace(/\s+/g, " "), integer(text)])),
    };
  }

  /**
   * Adds the box that a refusal calls for, or takes away the arguments if none are wanted.
   * @param {Problem} problem @param {string} expression
   * @returns {boolean} Whether to ask again, since the request is now another.
   */
  adapt({ code, span, expected }, expression) {
    if (code === "unset_variable" && span) this.#add([...expression].slice(span.start, span.end).join(""), "");
    if (code !== "bad_arity") return false;
    if (expected) this.#add(ARGUMENTS, "");
    return !expected && this.#remove(ARGUMENTS);
  }

  /** Takes away the variables that an expression no longer names. @param {string} expression */
  prune(expression) {
    for (const name of Object.keys(this.texts)) {
      if (name !== ARGUMENTS && !expression.includes(name)) this.#remove(name);
    }
  }

  /** @param {string} name @param {string} text */
  #add(name, text) {
    if (name in this.texts) return;
    this.texts[name] = text;
    const box = html("input", { value: text, autocomplete: "off" });
    box.addEventListener("input", () => {
      this.texts[name] = box.value;
      this.#onInput();
    });
    this.element.append(html("label", { class: "field" }, name, box));
  }

  /** @param {string} name @returns {boolean} Whether it was there. */
  #remove(name) {
    const box = [...this.element.children].find(({ textContent }) => textContent === name);
    box?.remove();
    delete this.texts[name];
    return Boolean(box);
  }
}
