// The judged gardens, in order or sorted by flag, above the hints and guesses. Each is drawn once, however long the game.
import { fill, html, onResize } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { choice } from "../ui/choice.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { judgedGarden } from "./judged.js";

/** @import { GameView, Garden } from "./types.js" */
/** @typedef {{title: string, link?: HTMLElement, shapes: string | null}} Heading `shapes` says what the level's secrets look like. */

const ARRANGEMENTS = [{ value: "order", face: "In order" }, { value: "flag", face: "By flag" }];

/** @param {string} shapes */
export const shapesText = (shapes) => [html("b", {}, "The secret: "), shapes];

export class Table {
  /** A line under the title, for the owner to fill. */
  progress = html("p", { class: "progress" });
  #journal = html("ul", { class: "journal", "aria-label": "Hints and guesses", tabindex: 0 });
  /** @type {HTMLElement[]} */
  #entries = [];
  /** @type {number[]} */
  #contradictions = [];
  #arrangement = recall("arrangement", "order");
  #piles = html("div", { class: "piles" });
  #view;
  #onPick;

  /** @param {GameView} view @param {Heading} heading @param {AbortSignal} signal @param {(garden: Garden) => void} onPick */
  constructor(view, { title, link, shapes }, signal, onPick) {
    this.#view = view;
    this.#onPick = onPick;
    const onChoose = (/** @type {string} */ arrangement) => {
      remember("arrangement", (this.#arrangement = arrangement));
      this.#arrange();
    };
    this.expander = html("button", { class: "button quiet square expander", "aria-label": "Show all gardens" });
    this.expander.addEventListener("click", () => this.expand(this.expander.ariaPressed !== "true"));
    this.element = html("section", { class: "table", "aria-label": "Judged gardens" },
      html("div", { class: "table-head" },
        html("div", { class: "game-title" }, html("h1", {}, title), this.progress, link),
        shapes && html("button", { class: "button quiet shapes-button", onclick: () => openDialog("This level", html("p", {}, shapesText(shapes))) }, "Shapes"),
        choice({ label: "Arrangement", options: ARRANGEMENTS, chosen: this.#arrangement, onChoose }),
        this.expander),
      shapes && html("p", { class: "shapes muted" }, shapesText(shapes)),
      this.#piles,
      this.#journal);
    this.expand(false);
    this.#arrange();
    onResize(this.#piles, signal, () => this.#scrollToNews());
  }

  /** On a small screen the table is a strip until it is expanded. @param {boolean} expanded */
  expand(expanded) {
    this.element.classList.toggle("expanded", expanded);
    this.expander.ariaPressed = String(expanded);
    fill(this.expander, icon(expanded ? "collapse" : "expand"));
  }

  /** @param {GameView} view @param {HTMLElement[]} journal Its lines. */
  update(view, journal) {
    this.#view = view;
    this.#addEntries();
    fill(this.#journal, journal);
    this.#journal.scrollTop = this.#journal.scrollHeight;
  }

  /** Takes off the marks of a rule, and goes back to the newest garden. */
  clearContradictions() {
    this.markContradictions([]);
    this.#scrollToNews();
  }

  /** Marks the gardens that a rule gets wrong. @param {number[]} indexes */
  markContradictions(indexes) {
    this.#contradictions = indexes;
    this.#mark();
    if (indexes.length) this.#scrollToNews();
  }

  #arrange() {
    const names = this.#arrangement === "flag" ? ["Gardens that follow the rule", "Gardens that break the rule"] : ["Gardens in order"];
    fill(this.#piles, names.map((name) => html("ol", { class: "pile", "aria-label": name, tabindex: 0 })));
    this.#entries.forEach((_, index) => this.#lay(index));
    this.#addEntries();
  }

  #addEntries() {
    for (const entry of this.#view.table.slice(this.#entries.length)) {
      this.#entries.push(judgedGarden(entry, this.#onPick));
      this.#lay(entry.index);
    }
    this.#mark();
    this.#scrollToNews();
  }

  /** @param {number} index */
  #lay(index) {
    const pile = this.#view.table[index].flag === "white" ? this.#piles.firstElementChild : this.#piles.lastElementChild;
    pile?.append(this.#entries[index]);
  }

  /** The garden that the last guess or prediction was about. */
  #newest() {
    const guess = this.#view.guesses.at(-1);
    const last = this.#view.table[this.#entries.length - 1];
    return guess?.counterexample && guess.turn >= last.turn ? guess.counterexample.index : last.index;
  }

  #mark() {
    const counterexamples = this.#view.guesses.map(({ counterexample }) => counterexample?.index);
    const newest = this.#view.turn > 0 && this.#view.status === "active" ? this.#newest() : -1;
    this.#entries.forEach((entry, index) => {
      const contradicts = this.#contradictions.includes(index);
      const counterexample = counterexamples.includes(index);
      entry.classList.toggle("contradiction", contradicts);
      entry.classList.toggle("counterexample", counterexample);
      entry.classList.toggle("newest", index === newest);
      entry.children[1].textContent = contradicts ? "Contradicts" : counterexample ? "Counterexample" : "";
    });
  }

  #scrollToNews() {
    const entry = this.#entries[this.#contradictions.at(-1) ?? this.#newest()];
    for (const pile of this.#piles.children) {
      const target = pile.contains(entry) ? entry : pile.lastElementChild;
      if (!(target instanceof HTMLElement)) continue;
      // Not scrollIntoView, which would move the page as well.
      pile.scrollTo(
        target.offsetLeft - (pile.clientWidth - target.offsetWidth) / 2,
        target.offsetTop - (pile.clientHeight - target.offsetHeight) / 2);
    }
  }
}
