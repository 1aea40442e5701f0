// The editor with its tools and the two buttons that predict a flag, and so submit the garden.
import { fill, html } from "../base/dom.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { drawFlag, VERDICTS } from "./drawing.js";
import { Editor } from "./editor.js";
import { openHelp } from "./help.js";
import { openHints, openResignation } from "./hints.js";
import { gardenOf, sameGarden } from "./squares.js";

/** @import { Flag, Game } from "./types.js" */

const WORDING = { garden_on_table: "That garden is already on the table. Change a square first." };

/** @param {import("../ui/icons.js").IconName} picture @param {string} name @param {() => void} onclick */
function tool(picture, name, onclick) {
  return html("button", { class: "tool", onclick }, icon(picture), name);
}

export class Workbench {
  #game;
  #notice = new Notice();
  #stamp = html("div", { class: "stamp" });
  #undo = tool("undo", "Undo", () => this.editor.undo());

  /** @param {Game} game @param {{onEdit(): void, onGuess(): void}} listeners */
  constructor(game, { onEdit, onGuess }) {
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
        html("div", { class: "tools" },
          tool("help", "Help", () => openHelp()),
          tool("hint", "Hint", () => openHints(game)),
          tool("flag", "Give up", () => openResignation(game))),
        html("div", { class: "board-space" }, this.editor.board),
        html("div", { class: "tools" },
          this.guessButton,
          tool("rake", "Clear", () => this.editor.clear()),
          this.#undo)),
      this.editor.palette,
      this.#notice.element,
      html("div", { class: "predictions" },
        this.#prediction("white", "it follows the rule"),
        this.#prediction("black", "it breaks the rule")));
  }

  update() {
    this.#undo.ariaDisabled = String(!this.editor.canUndo);
    this.guessButton.classList.toggle("ready", this.#game.view.can_guess);
    this.#showFlag();
  }

  /** While the board holds a garden that is on the table, it wears that garden's flag. */
  #showFlag() {
    const entry = this.#game.view.table.find(({ garden }) => sameGarden(garden, this.editor.garden));
    this.editor.board.dataset.flag = entry?.flag ?? "";
    fill(this.#stamp, entry && html("p", { class: `flagged ${entry.flag}` },
      drawFlag(entry.flag), `${VERDICTS[entry.flag]} · garden ${entry.index + 1}`));
  }

  /** @param {Flag} prediction @param {string} meaning */
  #prediction(prediction, meaning) {
    const predict = () => this.#game.move("gardens", { garden: this.editor.garden, prediction });
    return html("button", { class: `button flagged ${prediction}`, onclick: () => this.#notice.attempt(predict, WORDING) },
      drawFlag(prediction),
      html("span", {}, `Predict ${prediction} flag `, html("small", {}, meaning)));
  }
}
