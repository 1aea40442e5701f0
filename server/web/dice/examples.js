// Expressions to try, which double as a short guide to the notation.
import { html } from "../base/dom.js";

const EXAMPLES = [
  ["2d20kh1", "Keep the highest"],
  ["4d6dl1", "Drop the lowest"],
  ["3d6!", "Sixes explode"],
  ["2d6ro<=2 + 4", "Reroll low dice once"],
  ["8d10 count >= 8", "Count successes"],
  ["4dF", "Fate dice"],
  ["(d20 + 5) >= 15", "Hit or miss"],
  ["(1d4)d6", "Dice of dice"],
];

/** @param {(expression: string) => void} onPick @param {import("../ui/notice.js").Notice} notice */
export function examples(onPick, notice) {
  return html("section", { class: "stack dice-examples" },
    html("h2", { class: "eyebrow" }, "Try one"),
    notice.element,
    html("div", {}, EXAMPLES.map(([expression, meaning]) =>
      html("button", { class: "button", onclick: () => onPick(expression) },
        html("code", {}, expression), " ", html("small", {}, meaning)))));
}
