// Builds a rule by tapping. The rule is a line of chips, of which one part is selected; the keys
// below fill the selected word, and then move on to the next blank. A thing that is filled already
// stays selected, so that words can be added to it.
import { fill, html } from "../base/dom.js";
import { icon } from "../ui/icons.js";
import { openWordHelp } from "./help.js";
import { Draft, JOINS } from "./rule-draft.js";
import { GLOSSES, keysFor, pictureOf, TURNS } from "./rule-keys.js";
import { COUNTS, LINKS, PLACES, readThing, reopened, slotsAfter, spell, toggled } from "./rule-words.js";

/** @import { Part } from "./rule-draft.js" */

/** In place of a word's number: a part as a whole is selected, or the word that joins it. */
const WHOLE = -1;
const JOINING_WORD = -2;

/** @param {string | undefined} text */
const gloss = (text) => text && html("small", { "aria-hidden": true }, text);

export class RuleBuilder {
  draft = new Draft();
  #selected = this.draft.root;
  #place = 0;
  /** @type {import("./rule-keys.js").Page} */
  #page = "";
  /** The thing that was last filled, to which the next words most likely belong. @type {{part: Part, place: number} | undefined} */
  #lastThing;
  #countsOnly;
  #chips = html("div", { class: "chips", role: "group", "aria-label": "Your rule" });
  #keys = html("div", { class: "keys", role: "group" });
  #slate = html("div", { class: "slate", role: "group", "aria-label": "Keys and meaning" });
  #actions = html("div", { class: "rule-actions", role: "group", "aria-label": "Change the selected part" });
  #onEdit;

  /**
   * @param {() => void} onEdit @param {HTMLElement} meaning Shown in the keys' place when there are none.
   * @param {boolean} countsOnly Whether to begin with no more than level 1 needs.
   */
  constructor(onEdit, meaning, countsOnly) {
    this.#onEdit = onEdit;
    this.#countsOnly = countsOnly;
    this.#slate.append(this.#keys, meaning);
    this.element = html("div", { class: "builder", "data-rapid": true }, this.#chips, this.#slate, this.#actions);
    this.#draw();
  }

  /** @param {Part} [root] None for an empty rule. */
  load(root) {
    this.draft = new Draft(root);
    this.#lastThing = undefined;
    this.#countsOnly &&= !root || (root.type === "clause" && ["", ...COUNTS].includes(root.words[0]));
    this.#selectNextBlank();
    this.#draw();
  }

  /** @param {Part} part @param {number} place @param {import("./rule-keys.js").Page} [page] */
  #select(part, place, page = "") {
    this.#selected = part;
    this.#place = place;
    this.#page = page;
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
    // A clause's first word decides what the others can be.
    const reachable = place > 0 && part.words[0] === "" ? 0 : place;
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
      part.words.flatMap((word, place) => [place === 2 && LINKS[part.words[0]], this.#chip(part, place, word)]),
      inner);
  }

  /** The selected word, if it is a thing that has been filled. */
  get #thing() {
    const { words } = this.#selected;
    return slotsAfter(words[0] ?? "")[this.#place] === "thing" && this.#page !== "others" ? words[this.#place] : "";
  }

  /** After `is` comes either a description or a place. */
  get #followsIs() {
    return this.#selected.words[this.#place - 1] === "is";
  }

  /** @param {string} word */
  #choose(word) {
    const [part, place] = [this.#selected, this.#place];
    const isPlace = PLACES.includes(word);
    if (word in TURNS) return this.#select(part, place, TURNS[word]);
    if (place === JOINING_WORD) part.type = word;
    else if (this.#followsIs && isPlace) part.words[place] = `in ${word}`;
    else if (this.#thing) {
      part.words[place] = toggled(this.#followsIs ? readThing(this.#thing).words.join(" ") : this.#thing, word);
      if (!isPlace) return;
    } else if (place === 0) part.words = reopened(part.words, word);
    else {
      // What follows `is` may not suit another relation, nor the other way round.
      if (word !== part.words[place] && [word, part.words[place]].includes("is")) part.words[place + 1] = "";
      part.words[place] = word;
    }
    if (slotsAfter(part.words[0] ?? "")[place] === "thing" && !this.#followsIs) this.#lastThing = { part, place };
    this.#selectNextBlank();
  }

  /** The row under the keys, which leads to a thing's other words and back. */
  #sideKeys() {
    /** @param {string} name @param {() => void} change */
    const key = (name, change) => this.#button({ class: "key side" }, change, name);
    const turn = (/** @type {string} */ name) => key(name, () => this.#choose(name));
    const last = this.#lastThing;
    const thing = last && slotsAfter(last.part.words[0])[last.place] === "thing" && last.part.words[last.place];
    if (this.#thing || this.#page === "places") {
      return [this.#place === 0 && turn("other…"), this.#page !== "places" && turn("in…"), key("done", () => this.#selectNextBlank())];
    }
    if (this.#followsIs) return [turn("in…")];
    if (this.#countsOnly && this.#place === 0) return [key("other kinds of rule…", () => (this.#countsOnly = false))];
    const isNext = last && (this.#place === WHOLE || (last.part === this.#selected && this.#place === last.place + 1));
    return thing && isNext ? [
      key("add a word…", () => this.#select(last.part, last.place)),
      key("in…", () => this.#select(last.part, last.place, "places")),
    ] : [];
  }

  #drawKeys() {
    const { prompt, rows } =
      this.#place === WHOLE ? { prompt: "Tap a word to change it, or add to the rule", rows: [] }
      : this.#place === JOINING_WORD ? { prompt: "Change the joining word", rows: [JOINS] }
      : keysFor(this.#selected.words, this.#place, this.#page, this.#countsOnly);
    const held = this.#thing ? this.#thing.split(" ") : undefined;
    const sideKeys = this.#sideKeys().filter(Boolean);
    /** @param {string} word */
    const key = (word) => this.#button({ class: "key", "data-word": word, "aria-pressed": held?.includes(word) }, () => this.#choose(word),
      pictureOf(word), spell(word), gloss(GLOSSES[word]));
    this.#keys.ariaLabel = prompt;
    fill(this.#keys,
      html("p", { class: "muted", "aria-hidden": true }, prompt),
      rows.map((row) => html("div", { class: row.length > 6 ? `key-row numbers of-${row.length}` : "key-row" }, row.map(key))),
      sideKeys.length > 0 && html("div", { class: "key-row" }, sideKeys));
  }

  #drawActions() {
    const part = this.#selected;
    const negate = () => {
      const under = this.draft.toggleNot(part);
      if (under !== part) this.#select(under, WHOLE);
    };
    const remove = () => {
      this.draft.remove(part);
      this.#lastThing = undefined;
      this.#selectNextBlank();
    };
    fill(this.#actions,
      !this.#countsOnly && JOINS.map((word) => this.#button(
        { class: "key", disabled: this.draft.text === "" },
        () => this.#select(this.draft.join(part, word), 0),
        `${word}…`, gloss(GLOSSES[word]))),
      !this.#countsOnly &&
        this.#button({ class: "key", "aria-pressed": Boolean(this.draft.negation(part)) }, negate, "not", gloss(GLOSSES.not)),
      this.#button({ class: "key", "aria-label": "Remove", title: "Remove the selected part" }, remove, icon("erase"), gloss("remove")),
      html("button", { class: "key", "aria-label": "Help with the words", onclick: openWordHelp }, icon("help"), gloss("help")));
  }

  #draw() {
    this.element.classList.toggle("whole", this.#place === WHOLE);
    fill(this.#chips, this.#drawPart(this.draft.root));
    this.#drawKeys();
    // A long meaning scrolls, and with no keys beside it the keyboard would have no way there.
    this.#slate.tabIndex = this.#keys.querySelector("button") ? -1 : 0;
    this.#drawActions();
    this.#chips.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }
}
