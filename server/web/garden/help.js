// How to play, with pictures of the words that are most often misread.
import { html } from "../base/dom.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { drawGarden } from "./drawing.js";
import { drawPiece } from "./pieces.js";
import { WORD_PICTURES } from "./word-pictures.js";

/** @import { Child } from "../base/dom.js" */

const LEGEND = [
  ["large white stone", "White stone"],
  ["large grey plant", "Grey plant"],
  ["large black buddha", "Black Buddha"],
  ["small black stone", "Small"],
  ["water", "Water"],
];

function wordPictures() {
  return WORD_PICTURES.flatMap(({ rule, meaning, shaded, cases }) => [
    html("h3", {}, html("code", {}, rule)),
    html("p", { class: "muted" }, meaning),
    html("div", { class: "pictures" }, cases.map(({ garden, follows, why }) =>
      html("figure", {},
        drawGarden(garden, shaded),
        html("figcaption", {}, html("b", {}, icon(follows ? "check" : "cross"), follows ? "Yes" : "No"), " ", why)))),
  ]);
}

export function openWordHelp() {
  openDialog("What the words mean", ...wordPictures());
}

/** @param {Child[]} more Shown first. */
export function openHelp(...more) {
  openDialog("How to play",
    ...more,
    html("ol", { class: "steps" },
      html("li", {}, "The Master flags each garden: a white flag if it follows her secret rule, and a black flag if it breaks it. A flag has nothing to do with the colours of the pieces."),
      html("li", {}, "Build a garden and predict its flag. Tap one on the table to start from it."),
      html("li", {}, "After five right predictions you may guess the rule, in any wording. If you are wrong, she shows you a garden that proves it."),
      html("li", {}, "A garden costs 1 stroke, a wrong guess 2 and a hint 3. Par is what a program that forgets nothing needs.")),
    html("ul", { class: "legend" }, LEGEND.map(([square, name]) => html("li", {}, drawPiece(square), name))),
    html("p", {}, "A rule counts squares (", html("code", {}, "atleast 2 Water"),
      "), compares two counts, or says where one thing lies from another. A thing may have a size, a colour and a place. Harder rules join these with not, and, or, and xor: one but not both."),
    ...wordPictures(),
    html("p", { class: "muted" }, "By keyboard: Tab moves between parts, the arrow keys move within the garden and the pieces, and Space places a piece."));
}
