// The notation at a glance. Each line is an expression that a tap puts on the chart.
import { html } from "../base/dom.js";
import { openDialog } from "../ui/dialog.js";
import { exampleButton } from "./examples.js";

/** @type {Record<string, import("./examples.js").Example[]>} */
export const NOTATION = {
  "Dice": [
    ["3d6 + 2", "Three six-sided dice, plus 2"],
    ["d%", "1 to 100"],
    ["4dF", "Fate dice: -1, 0 or 1"],
    ["2d[1, 1, 2, 5]", "Faces of your own"],
    ["(1d4)d6", "A rolled number of dice"],
    ["[3:18]", "Any of 3 to 18, evenly"],
  ],
  "Keeping, rerolling and exploding": [
    ["4d6kh3", "Keep the highest 3; kl keeps the lowest"],
    ["4d6dl1", "Drop the lowest; dh drops the highest"],
    ["2d6ro<=2", "Reroll 1s and 2s once"],
    ["2d6rr1", "Reroll 1s until they are gone"],
    ["3d6!", "A 6 adds another die"],
    ["2d6min3", "A die counts as at least 3"],
  ],
  "Reading a pool": [
    ["8d10 count >= 8", "How many dice pass"],
    ["5d6 largest set", "The most dice alike"],
    ["5d6 longest run", "The longest straight"],
    ["pool(d6, 2d8) keep highest 2", "Mixed dice"],
    ["6 of (4d6kh3) keep highest", "Six separate rolls"],
    ["draw 5 from [4 of 1, 48 of 0]", "Aces in five cards"],
    ["let {b} = 2d6; 3d6 count pairs > {b}", "Highest against highest, as in Risk"],
    ["let {b} = 2d6; 4d6 drop matching {b}", "Dice that cancel their like"],
  ],
  "Questions": [
    ["d20 + 5 >= 15", "The chance of yes"],
    ["(2d6) == 7 or (2d6) == 11", "Either of two rolls; and asks for both"],
    ["if(d20 >= 11, 2d6, 0)", "One value or another"],
    ["let {x} = 2d6; {x} given {x} > 6", "Only the rolls above 6"],
    ["turns(2d6, 30)", "Rolls that it takes to reach 30"],
  ],
  "Arithmetic": [
    ["floor(1.5 * 2d6)", "Round down; also ceil and round"],
    ["abs(d6 - d6)", "The difference, without its sign"],
    ["max(d8, d6)", "The greater; also min"],
  ],
  "Names and labels": [
    ["2d6[fire] + 1d4[cold]", "Labels, which a roll adds up"],
    ["let {die} = d6; {die} * {die}", "One roll, used twice"],
    ["d20 + {bonus}", "A variable gets a box", { "{bonus}": "5" }],
    ["d20 + 5 >= {ac}", "A range in the box makes a sweep", { "{ac}": "10 to 20" }],
    ["{n}, {size}: {n}d{size}", "Parameters, named first", { "{n}": "3", "{size}": "8" }],
  ],
  "Programs, in the language of Jasper Flick's AnyDice": [
    ['output 2d6 named "two dice"\noutput d12 named "one die"', "Paste a program into any box. Each output is drawn"],
    ["loop N over {1..4} {\n  output [count {5, 6} in Nd6]\n}", "A loop"],
    ["function: spread ROLL:s {\n  result: 1@ROLL - #ROLL@ROLL\n}\noutput [spread 4d6]", "A function, called with each roll from highest to lowest"],
  ],
};

/** @param {(entry: import("./row.js").Entry) => void} onPick */
export function openNotation(onPick) {
  /** @type {typeof onPick} */
  const pick = (entry) => {
    dialog.close();
    onPick(entry);
  };
  const dialog = openDialog("Notation",
    html("p", { class: "muted" }, "Tap one to try it."),
    ...Object.entries(NOTATION).map(([title, examples]) => html("section", { class: "stack dice-examples" },
      html("h3", { class: "eyebrow" }, title),
      html("div", {}, examples.map((example) => exampleButton(example, pick))))));
}
