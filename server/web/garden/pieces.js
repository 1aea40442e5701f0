// The artwork of the pieces, each drawn once in a hidden sheet and used by reference.
// A square is 100 units wide with the piece at its centre. Type shows in the outline, and colour
// in the texture as well as the tone: white is hollow, grey is striped and black is solid.
import { svg } from "../base/dom.js";
import { COLOURS } from "./squares.js";

const SMALL_SCALE = 0.58;

/** @typedef {{body: string, lines?: string, transform?: string}} Shape */

/** @param {number} x @param {number} y Where it leaves the stem. @param {number} angle @returns {Shape} */
const leaf = (x, y, angle) => ({
  body: "M0 0C-21-8-19-32 0-45C19-32 21-8 0 0Z",
  lines: "M0-5V-24",
  transform: `translate(${x} ${y}) rotate(${angle})`,
});

/** Each type's shapes, from back to front. @type {Record<string, Shape[]>} */
const SHAPES = {
  stone: [{
    body: "M-41 24Q-42 10-37-2L-25-23Q-22-28-16-29L7-33Q12-34 16-30L33-13Q36-10 37-5L42 22Q43 30 35 32Q0 38-34 32Q-41 31-41 24Z",
    lines: "M-19-22-8-6 14-9 14-25M-8-6-15 24M14-9 29 13",
  }],
  plant: [{ body: "M-9 39Q-2 33-1.5 20V-2H1.5V20Q2 33 9 39Z" }, leaf(-2, 21, -70), leaf(2, 21, 70), leaf(0, 2, 0)],
  buddha: [
    { body: "M-6-38a6 6 0 1 1 12 0a6 6 0 1 1-12 0Z" },
    {
      body: "M-8-11C-19-9-23-4-25 6L-27 18C-41 21-42 37-30 39H30C42 37 41 21 27 18L25 6C23-4 19-9 8-11Z",
      lines: "M-15 5Q-17 21 0 23Q17 21 15 5M-24 31Q0 27 24 31",
    },
    { body: "M-14-22a14 14.5 0 1 1 28 0a14 14.5 0 1 1-28 0Z", lines: "M-8.5-21q3 2.5 6 0M2.5-21q3 2.5 6 0" },
  ],
};

const POND = "M-44 6C-46-12-32-17-25-26C-17-38 2-42 18-37C36-31 46-14 43 4C41 18 33 20 26 29C18 40 0 41-14 36C-28 32-42 24-44 6Z";
const WAVES = "M-10-17q5-6 10 0t10 0t10 0M-28 2q5-6 10 0t10 0t10 0t10 0M-8 20q5-6 10 0t10 0";

/** @param {string} type @param {string} colour */
function feature(type, colour) {
  return svg("g", { id: `${colour}-${type}`, class: `feature ${colour}-piece` },
    svg("ellipse", { class: "piece-shadow", cx: 3, cy: 36, rx: type === "plant" ? 20 : 42, ry: 8 }),
    SHAPES[type].map(({ body, lines, transform }) =>
      svg("g", { transform },
        svg("path", { d: body, fill: colour === "grey" ? "url(#stripes)" : null }),
        lines && svg("path", { class: "piece-lines", d: lines }))));
}

document.body.append(svg("svg", { class: "piece-sheet", "aria-hidden": true },
  svg("defs", {},
    svg("pattern", { id: "stripes", width: 13, height: 13, patternUnits: "userSpaceOnUse", patternTransform: "rotate(-40)" },
      svg("rect", { class: "stripe-light", width: 13, height: 13 }),
      svg("rect", { class: "stripe-dark", width: 13, height: 5.5 })),
    svg("radialGradient", { id: "depth" }, svg("stop", { class: "deep", offset: 0.3 }), svg("stop", { class: "shallow", offset: 1 })),
    svg("g", { id: "water" },
      svg("path", { class: "pond", d: POND, fill: "url(#depth)" }),
      svg("path", { class: "waves", d: WAVES })),
    Object.keys(SHAPES).flatMap((type) => COLOURS.map((colour) => feature(type, colour))))));

/** @param {string} square Not "empty". @param {number} x @param {number} y Its centre. */
export function placePiece(square, x, y) {
  const [size, colour, type] = square.split(" ");
  return svg("use", {
    href: type ? `#${colour}-${type}` : "#water",
    class: `${size}-piece`,
    transform: `translate(${x} ${y}) scale(${size === "small" ? SMALL_SCALE : 1})`,
  });
}

/** A piece by itself, as decoration. @param {string} square */
export function drawPiece(square) {
  return svg("svg", { class: "piece", viewBox: "-50 -50 100 100", "aria-hidden": true }, placePiece(square, 0, 0));
}
