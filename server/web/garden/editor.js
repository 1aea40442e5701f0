// The garden being built. A tap puts the chosen piece on a square, or lifts it if it is there already.
import { fill, html } from "../base/dom.js";
import { moveByArrows } from "../ui/arrows.js";
import { drawGarden } from "./drawing.js";
import { palette } from "./palette.js";
import { describeSquare, gardenOf, sameGarden, SIDE } from "./squares.js";

/** @import { Garden } from "./types.js" */

export class Editor {
  #picture = html("div", { "aria-hidden": true });
  /** @type {Garden[]} */
  #earlier = [];
  #squares;
  #onChange;

  /** @param {Garden} garden @param {string} inHand The piece that a tap places. @param {() => void} onChange */
  constructor(garden, inHand, onChange) {
    this.garden = garden;
    this.inHand = inHand;
    this.#onChange = onChange;
    this.#squares = garden.flatMap((squares, row) =>
      squares.map((_, column) => html("button", { onclick: () => this.#place(row, column) })));
    moveByArrows(this.#squares);
    this.board = html("div", { class: "board" },
      this.#picture,
      html("div", { class: "squares", "data-rapid": true, role: "group", "aria-label": "Your garden" }, this.#squares));
    this.palette = palette(inHand, (square) => {
      this.inHand = square;
      onChange();
    });
    this.#draw();
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Replaces the garden, as one step that can be undone. @param {Garden} garden */
  load(garden) {
    if (sameGarden(garden, this.garden)) return;
    this.#earlier.push(this.garden);
    this.#show(garden);
  }

  clear() {
    this.load(gardenOf());
  }

  undo() {
    this.#show(this.#earlier.pop() ?? this.garden);
  }

  focus() {
    this.#squares.find((square) => square.tabIndex === 0)?.focus();
  }

  /** @param {number} row @param {number} column */
  #place(row, column) {
    const garden = structuredClone(this.garden);
    garden[row][column] = garden[row][column] === this.inHand ? "empty" : this.inHand;
    this.load(garden);
  }

  /** @param {Garden} garden */
  #show(garden) {
    this.garden = garden;
    this.#draw();
    this.#onChange();
  }

  #draw() {
    fill(this.#picture, drawGarden(this.garden));
    this.garden.flat().forEach((square, at) => {
      const place = `Row ${Math.floor(at / SIDE) + 1}, column ${(at % SIDE) + 1}`;
      this.#squares[at].setAttribute("aria-label", `${place}: ${describeSquare(square)}`);
    });
  }
}
