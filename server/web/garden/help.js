// How to play, with pictures of the two relations that are most often misread.
import { html } from "../base/dom.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { drawGarden } from "./drawing.js";
import { drawPiece } from "./pieces.js";
import { RELATION_PICTURES } from "./relation-pictures.js";

/** @import { Child } from "../base/dom.js" */

const LEGEND = [
  ["large white stone", "White stone"],
  ["large grey plant", "Grey plant"],
  ["large black buddha", "Black Buddha"],
  ["small black stone", "Small"],
  ["water", "Water"],
];

function relationPictures() {
  return RELATION_PICTURES.flatMap(({ rule, meaning, shaded, cases }) => [
    html("h3", {}, html("code", {}, rule)),
    html("p", { class: "muted" }, meaning),
    html("div", { class: "pictures" }, cases.map(({ garden, follows, why }) =>
      html("figure", {},
        drawGarden(garden, shaded),
        html("figcaption", {}, html("b", {}, icon(follows ? "check" : "cross"), follows ? "Yes" : "No"), " ", why)))),
  ]);
}

export function openRelationHelp() {
  openDialog("Where things lie", ...relationPictures());
}

/** @param {Child[]} more Shown first. */
export function openHelp(...more) {
  openDialog("How to play",
    ...more,
    html("ol", { class: "steps" },
      html("li", {}, "The Master flags each garden: white if it follows her secret rule, black if it does not."),
      html("li", {}, "Build a garden and predict its flag. Tap one on the table to start from it."),
      html("li", {}, "After five right predictions you may guess the rule, in any wording. If you are wrong, she shows you a garden that proves it."),
      html("li", {}, "The fewer gardens, guesses and hints you use, the better.")),
    html("ul", { class: "legend" }, LEGEND.map(([square, name]) => html("li", {}, drawPiece(square), name))),
    html("p", {}, "A rule counts squares (", html("code", {}, "atleast 2 Water"),
      ") or says where one thing lies from another. Harder rules join these with not, and, or, and xor: one but not both."),
    ...relationPictures(),
    html("p", { class: "muted" }, "By keyboard: Tab moves between parts, the arrow keys move within the garden and the pieces, and Space places a piece."));
}
