// Builds a rule by tapping. The rule is a line of chips, of which one part is selected; the keys
// below fill the selected word, and then move on to the next blank.
import { fill, html } from "../base/dom.js";
import { icon } from "../ui/icons.js";
import { openRelationHelp } from "./help.js";
import { Draft, JOINS } from "./rule-draft.js";
import { isComparison, keysFor, MORE, pictureOf, spell } from "./rule-words.js";

/** @import { Part } from "./rule-draft.js" */

/** In place of a word's number: a part as a whole is selected, or the word that joins it. */
const WHOLE = -1;
const JOINING_WORD = -2;

/** @type {Record<string, string>} */
const GLOSSES = { and: "both", or: "either", xor: "just one", not: "opposite" };

/** @param {string} text */
const gloss = (text) => html("small", { "aria-hidden": true }, text);

export class RuleBuilder {
  draft = new Draft();
  #selected = this.draft.root;
  #place = 0;
  #more = false;
  #chips = html("div", { class: "chips", role: "group", "aria-label": "Your rule" });
  #keys = html("div", { class: "keys", role: "group" });
  #actions = html("div", { class: "rule-actions", role: "group", "aria-label": "Change the selected part" });
  #onEdit;

  /** @param {() => void} onEdit @param {HTMLElement} sentence Shown in the keys' place when there are none. */
  constructor(onEdit, sentence) {
    this.#onEdit = onEdit;
    this.element = html("div", { class: "builder", "data-rapid": true },
      this.#chips, html("div", { class: "slate" }, this.#keys, sentence), this.#actions);
    this.#draw();
  }

  /** @param {Part} [root] None for an empty rule. */
  load(root) {
    this.draft = new Draft(root);
    this.#selectNextBlank();
    this.#draw();
  }

  /** @param {Part} part @param {number} place */
  #select(part, place) {
    this.#selected = part;
    this.#place = place;
    this.#more = false;
  }

  #selectNextBlank() {
    const part = this.draft.unfinished;
    this.#select(part ?? this.draft.root, part ? part.words.indexOf("") : WHOLE);
  }

  /** A button that changes something, after which the focus goes to the keys that are now on offer.
   * @param {import("../base/dom.js").Attributes} attributes @param {() => void} change
   * @param {import("../base/dom.js").Child[]} face
   */
  #button(attributes, change, ...face) {
    const onclick = () => {
      const before = this.draft.text;
      change();
      this.#draw();
      (this.#keys.querySelector("button") ?? this.#actions.querySelector("button"))?.focus({ preventScroll: true });
      if (this.draft.text !== before) this.#onEdit();
    };
    return html("button", { ...attributes, onclick }, face);
  }

  /** @param {Part} part @param {number} place @param {string} word */
  #chip(part, place, word) {
    // A clause's first word decides what its second can be.
    const blank = part.words.indexOf("");
    const reachable = place === 1 && blank === 0 ? 0 : place;
    const current = part === this.#selected && place === this.#place;
    return this.#button(
      { class: word ? "chip" : "chip blank", "aria-current": current, "aria-label": word ? null : `Blank ${place + 1}` },
      () => this.#select(part, reachable),
      spell(word));
  }

  /** @param {Part} part @returns {HTMLElement} */
  #drawPart(part) {
    const inner = part.parts.flatMap((child, at) => [
      part.type === "not" ? this.#chip(part, WHOLE, "not") : at > 0 && this.#chip(part, JOINING_WORD, part.type),
      this.#drawPart(child),
    ]);
    return html("span", { class: `part ${part.type === "clause" ? "clause" : "group"} ${part === this.#selected ? "selected" : ""}` },
      part.words.map((word, place) => this.#chip(part, place, word)),
      inner);
  }

  /** @param {string} word */
  #choose(word) {
    const { words } = this.#selected;
    if (word === MORE) {
      this.#more = true;
      return;
    }
    if (this.#place === JOINING_WORD) this.#selected.type = word;
    else {
      if (this.#place === 0 && isComparison(word) !== isComparison(words[0])) words[1] = "";
      words[this.#place] = word;
    }
    this.#selectNextBlank();
  }

  #drawKeys() {
    const { prompt, rows } =
      this.#place === WHOLE ? { prompt: "Tap a word to change it, or add to the rule", rows: [] }
      : this.#place === JOINING_WORD ? { prompt: "Change the joining word", rows: [JOINS] }
      : keysFor(this.#selected.words, this.#place, this.#more);
    this.#keys.ariaLabel = prompt;
    fill(this.#keys,
      html("p", { class: "muted", "aria-hidden": true }, prompt),
      rows.map((row) => html("div", { class: `key-row of-${row.length}` }, row.map((word) =>
        this.#button({ class: "key", "data-word": word }, () => this.#choose(word), pictureOf(word), spell(word))))));
  }

  #drawActions() {
    const part = this.#selected;
    const negate = () => {
      const under = this.draft.toggleNot(part);
      if (under !== part) this.#select(under, WHOLE);
    };
    const remove = () => {
      this.draft.remove(part);
      this.#selectNextBlank();
    };
    fill(this.#actions,
      JOINS.map((word) => this.#button(
        { class: "key", disabled: this.draft.text === "" },
        () => this.#select(this.draft.join(part, word), 0),
        `${word}…`, gloss(GLOSSES[word]))),
      this.#button({ class: "key", "aria-pressed": Boolean(this.draft.negation(part)) }, negate, "not", gloss(GLOSSES.not)),
      this.#button({ class: "key", "aria-label": "Remove", title: "Remove the selected part" }, remove, icon("erase"), gloss("remove")),
      html("button", { class: "key", "aria-label": "Help with the words", onclick: openRelationHelp }, icon("help"), gloss("help")));
  }

  #draw() {
    this.element.classList.toggle("whole", this.#place === WHOLE);
    fill(this.#chips, this.#drawPart(this.draft.root));
    this.#drawKeys();
    this.#drawActions();
    this.#chips.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }
}
