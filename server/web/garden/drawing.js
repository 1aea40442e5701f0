// Draws a garden: raked gravel, rings around each piece, the lines between squares, the pieces.
import { svg } from "../base/dom.js";
import { placePiece } from "./pieces.js";
import { describeGarden, SIDE } from "./squares.js";

/** @import { Flag, Garden } from "./types.js" */

const SQUARE = 100;
const WIDTH = SIDE * SQUARE;
const FURROW = 10;

const FURROWS = Array.from({ length: WIDTH / FURROW }, (_, at) => `M0 ${(at + 0.5) * FURROW}H${WIDTH}`).join("");
const GRID = [1, 2, 3].map((at) => `M${at * SQUARE} 0V${WIDTH}M0 ${at * SQUARE}H${WIDTH}`).join("");

/**
 * @param {Garden} garden
 * @param {[row: number, column: number][]} [shaded] Squares to point out.
 */
export function drawGarden(garden, shaded = []) {
  const pieces = garden
    .flatMap((squares, row) =>
      squares.map((square, column) => ({ square, x: (column + 0.5) * SQUARE, y: (row + 0.5) * SQUARE })))
    .filter(({ square }) => square !== "empty");
  // All the outer rings go down before any inner one, so that the rings of neighbours merge.
  const rings = [2, 1, 0].flatMap((ring) =>
    pieces.map(({ square, x, y }) =>
      svg("circle", { cx: x, cy: y, r: (square.startsWith("small") ? 32 : 49) + ring * FURROW })));

  return svg("svg", { class: "garden", viewBox: `0 0 ${WIDTH} ${WIDTH}`, role: "img", "aria-label": describeGarden(garden) },
    svg("g", { class: "raked" }, svg("path", { d: FURROWS }), rings),
    shaded.map(([row, column]) =>
      svg("rect", { class: "pointed-out", x: column * SQUARE, y: row * SQUARE, width: SQUARE, height: SQUARE })),
    svg("path", { class: "grid", d: GRID }),
    pieces.map(({ square, x, y }) => placePiece(square, x, y)));
}

/** A flag is put as what it means, since pieces are white and black too. */
export const VERDICTS = { white: "Follows", black: "Breaks" };

/** A white flag is square with a tick; a black one is forked with a cross. @param {Flag} flag */
export function drawFlag(flag) {
  const white = flag === "white";
  return svg("svg", { class: `flag ${flag}-flag`, viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { class: "cloth", d: white ? "M3 23V2H21V16H3" : "M3 23V2H23L18 9 23 16H3" }),
    svg("path", { d: white ? "M8 9l3 3 5-6" : "M7.5 6l6 6M13.5 6l-6 6" }));
}
