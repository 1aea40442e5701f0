// One garden in a frame of its flag's colour, with its number and how it came to the table.
import { html, spoken } from "../base/dom.js";
import { icon } from "../ui/icons.js";
import { drawFlag, drawGarden, VERDICTS } from "./drawing.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Entry, Flag, Garden } from "./types.js" */

/** @param {Garden} garden @param {Flag} flag @param {Child[]} [remarks] */
export function flaggedGarden(garden, flag, remarks = []) {
  return html("figure", { class: `judged flagged ${flag}` },
    html("figcaption", {}, drawFlag(flag), html("b", {}, VERDICTS[flag]), remarks),
    drawGarden(garden));
}

/**
 * @param {Entry} entry
 * @param {(garden: Garden) => void} onPick Called to start from this garden.
 */
export function judgedGarden({ index, garden, flag, by, correct, builder }, onPick) {
  const origin = by === "master" ? "the Master's" : builder ? `built by ${builder}` : `predicted ${correct ? "rightly" : "wrongly"}`;
  const action = `Start from garden ${index + 1}`;
  return html("li", { class: "entry" },
    flaggedGarden(garden, flag, [html("span", { class: "number" }, spoken(" garden "), index + 1, spoken(`, ${origin}`))]),
    html("span", { class: "tag" }),
    html("button", { class: "pick", "aria-label": action, title: action, onclick: () => onPick(garden) },
      html("span", {}, icon("copy"), "Start from this")));
}
