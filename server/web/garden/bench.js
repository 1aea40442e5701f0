// The editor with its tools, whose garden is kept as a draft. A game and a party each add their own buttons.
import { fill, html } from "../base/dom.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { drawFlag, VERDICTS } from "./drawing.js";
import { Editor } from "./editor.js";
import { gardenOf, sameGarden } from "./squares.js";

/** @import { Entry, Flag } from "./types.js" */

/** @typedef {{bookmark: {notes?: any}, note(notes: object): void, view: {table: Entry[]}}} Drafter */

const WORDING = { garden_on_table: "That garden is already on the table. Change a square first." };

/** @param {import("../ui/icons.js").IconName} picture @param {string} name @param {() => void} onclick */
export function tool(picture, name, onclick) {
  return html("button", { class: "tool", onclick }, icon(picture), name);
}

/** @param {(prediction: Flag) => unknown} onPredict */
export function predictionButtons(onPredict) {
  /** @param {Flag} flag @param {string} meaning */
  const button = (flag, meaning) => html("button", { class: `button flagged ${flag}`, onclick: () => onPredict(flag) },
    drawFlag(flag),
    html("span", {}, `Predict ${flag} flag `, html("small", {}, meaning)));
  return html("div", { class: "predictions" }, button("white", "it follows the rule"), button("black", "it breaks the rule"));
}

export class Bench {
  #game;
  #notice = new Notice();
  #stamp = html("div", { class: "stamp" });
  #undo = tool("undo", "Undo", () => this.editor.undo());

  /** @param {Drafter} game @param {{tools: HTMLElement[], actions: HTMLElement, onEdit(): void, onGuess(): void}} parts */
  constructor(game, { tools, actions, onEdit, onGuess }) {
    this.#game = game;
    const { draft = gardenOf() } = game.bookmark.notes;
    this.editor = new Editor(draft, "large black stone", () => {
      game.note({ draft: this.editor.garden });
      this.#notice.say("");
      onEdit();
    });
    this.editor.board.append(this.#stamp);
    this.#undo.toggleAttribute("data-rapid");
    this.guessButton = tool("guess", "Guess", onGuess);
    this.guessButton.classList.add("guess-tool");
    this.element = html("section", { class: "workbench", "aria-label": "Build a garden" },
      html("div", { class: "bench" },
        html("div", { class: "tools" }, tools),
        html("div", { class: "board-space" }, this.editor.board),
        html("div", { class: "tools" },
          this.guessButton,
          tool("rake", "Clear", () => this.editor.clear()),
          this.#undo)),
      this.editor.palette,
      this.#notice.element,
      actions);
  }

  /** Makes a move, and says here why if it fails. @param {() => Promise<unknown>} move */
  attempt(move) {
    return this.#notice.attempt(move, WORDING);
  }

  /** @param {boolean} canGuess */
  update(canGuess) {
    this.#undo.ariaDisabled = String(!this.editor.canUndo);
    this.guessButton.classList.toggle("ready", canGuess);
    this.#showFlag();
  }

  /** While the board holds a garden that is on the table, it wears that garden's flag. */
  #showFlag() {
    const entry = this.#game.view.table.find(({ garden }) => sameGarden(garden, this.editor.garden));
    this.editor.board.dataset.flag = entry?.flag ?? "";
    fill(this.#stamp, entry && html("p", { class: `flagged ${entry.flag}` },
      drawFlag(entry.flag), `${VERDICTS[entry.flag]} · garden ${entry.index + 1}`));
  }
}
