// Every kind of square at once, so that choosing one is a single tap.
import { html } from "../base/dom.js";
import { capitalised } from "../base/words.js";
import { moveByArrows } from "../ui/arrows.js";
import { choice } from "../ui/choice.js";
import { icon } from "../ui/icons.js";
import { drawPiece } from "./pieces.js";
import { COLOURS, describeSquare, SIZES, TYPES } from "./squares.js";

const FEATURES = TYPES.flatMap((type) => SIZES.flatMap((size) => COLOURS.map((colour) => `${size} ${colour} ${type}`)));

/** @param {string} chosen @param {(square: string) => void} onChoose */
export function palette(chosen, onChoose) {
  const options = [...FEATURES, "water", "empty"].map((square) => ({
    value: square,
    name: capitalised(describeSquare(square)),
    face: square === "empty" ? html("span", { class: "rake" }, icon("rake"), "Empty") : drawPiece(square),
  }));
  const element = choice({ label: "Piece to place", look: "palette", options, chosen, onChoose });
  moveByArrows([...element.querySelectorAll("input")]);
  return element;
}
