// What a game and a party both have: the table, the bench and the guess, each wired to the others.
import { Layer } from "../base/address.js";
import { html } from "../base/dom.js";
import { Bench } from "./bench.js";
import { GuessPanel } from "./guess.js";
import { Table } from "./table.js";

/**
 * @typedef {object} Owner
 * @property {import("./types.js").GameView} view For the table.
 * @property {import("./table.js").Heading} heading
 * @property {HTMLElement[]} tools Those to the left of the board.
 * @property {HTMLElement} actions Those below the pieces.
 * @property {() => void} onEdit
 * @property {() => void} onSwitch Called when `guessing` has opened or closed.
 * @property {() => string} obstacle Why no rule can be guessed just now, or empty.
 */

export class Desk {
  remark = html("p", { class: "remark", role: "status" });
  ending = html("section", { class: "ending stack", "aria-label": "Result", tabindex: -1 });

  /** @param {import("./types.js").Game} game @param {AbortSignal} signal @param {Owner} owner */
  constructor(game, signal, { view, heading, tools, actions, onEdit, onSwitch, obstacle }) {
    this.guessing = new Layer("guess", signal, onSwitch);
    this.bench = new Bench(game, { tools, actions, onEdit, onGuess: () => this.guessing.open() });
    this.table = new Table(view, heading, signal, (garden) => {
      this.bench.editor.load(garden);
      this.table.expand(false);
      this.guessing.close();
      this.bench.editor.focus();
    });
    this.guess = new GuessPanel(game, signal, {
      onContradictions: (indexes) => this.table.markContradictions(indexes),
      onBack: () => this.guessing.close(),
      obstacle,
    });
  }

  putGuessAway() {
    this.guess.close();
    this.table.clearContradictions();
  }
}
