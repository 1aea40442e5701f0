// The list of expressions that this browser keeps between visits. One that a link brought takes its place only if the reader says so.
import { html } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { readState } from "./link.js";

const FIRST_VISIT = "e=3d6&e=4d6dl1";

/** @param {string} query */
const listIn = (query) => JSON.stringify(readState(new URLSearchParams(query)).entries.map(({ expression, values }) => [expression, values]));

export class OwnList {
  #isLinked;
  #hasOwn;
  #latest = "";

  /** @param {URLSearchParams} query The address's. */
  constructor(query) {
    const own = recall("dice", FIRST_VISIT);
    /** What the page is to show. */
    this.query = query.has("e") ? query : new URLSearchParams(own);
    this.isFirstVisit = listIn(String(this.query)) === listIn(FIRST_VISIT);
    this.#isLinked = listIn(String(this.query)) !== listIn(own);
    this.#hasOwn = ![FIRST_VISIT, "e="].some((plain) => listIn(plain) === listIn(own));
    const keep = () => {
      this.element.hidden = true;
      this.#isLinked = false;
      this.record(this.#latest);
    };
    this.element = html("div", { class: "row linked", hidden: !(this.#isLinked && this.#hasOwn) },
      html("span", { class: "muted" }, "From a link."),
      html("a", { class: "button quiet", href: "#/dice" }, "Back to mine"),
      html("button", { class: "button quiet", onclick: keep }, "Keep it"));
  }

  /** Someone who has no list yet makes a link's their own by changing it. */
  noteEdit() {
    this.#isLinked &&= this.#hasOwn;
  }

  /** @param {string} query The page as it now stands. */
  record(query) {
    this.#latest = query;
    if (!this.#isLinked) remember("dice", query);
  }
}
