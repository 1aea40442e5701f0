// The guided first game. The coach keeps no state: what to say follows from the game and the editor.
// Two kinds of piece could explain the opening, and she never says which one does.
import { sameGarden } from "./squares.js";

/** @import { GameView, Garden } from "./types.js" */
/** @import { Remark } from "./commentary.js" */
/** @typedef {{text: string, target?: "board" | "palette" | "table" | "predictions" | "guess"}} Advice */

/** @type {Record<string, string>} */
const NAMES = { buddha: "Buddha", plant: "plant", stone: "stone", water: "pond" };

/** @param {Garden} garden @param {string} type */
const has = (garden, type) => garden.flat().some((square) => square.endsWith(type));

/** The types of which "there is one" gives these gardens their flags. @param {GameView["table"]} table */
const suspects = (table) => Object.keys(NAMES).filter((type) => table.every(({ garden, flag }) => has(garden, type) === (flag === "white")));

/** What to try once one suspect is left, by the number of right predictions so far. @type {Advice[]} */
const EXPERIMENTS = [
  { text: "That tells you which piece matters. Change the garden, and use what you know.", target: "board" },
  { text: "Do you see which piece matters? Each garden costs a stroke, and the fewest strokes win. Test your idea.", target: "board" },
  { text: "Changing one thing teaches most. Tap a garden above to start from it, and try to turn its flag.", target: "table" },
  { text: "Does the place matter? The company? Try any garden you like.", target: "board" },
  { text: "One more right prediction, and you may guess the rule.", target: "board" },
];

/** @param {GameView} view @param {string[]} left The suspects. @param {string} inHand @returns {Advice} */
function tellApart(view, left, inHand) {
  const [pieces, either] = [" and a ", " or a "].map((joiner) => `a ${left.map((type) => NAMES[type]).join(joiner)}`);
  const held = left.find((type) => inHand.endsWith(type));
  if (view.table.length > 2) return { text: `It could still be ${either}. Build a garden that has just one of them.`, target: held ? "board" : "palette" };
  if (held) return { text: `Now tap a square, to see what a ${NAMES[held]} does alone.`, target: "board" };
  return { text: `Garden 1 follows a secret rule, and garden 2 breaks it. Only the first has ${pieces}. Which matters? Choose one below.`, target: "palette" };
}

/** @param {GameView} view @param {{garden: Garden, inHand: string}} editor @param {boolean} guessing @returns {Advice} */
export function advise(view, { garden: draft, inHand }, guessing) {
  if (guessing && !view.can_guess) return { text: "Trying a rule is free, but guessing must be earned. Tap Build to go on." };
  if (guessing) return { text: "Which piece earns a white flag? Say so in words, or tap: at least, 1, and the piece. A wrong guess costs 2 strokes." };
  if (view.can_guess) return { text: "That makes five. Now tap Guess and tell the Master her rule.", target: "guess" };
  const untried = draft.flat().some((square) => square !== "empty") &&
    !view.table.some(({ garden }) => sameGarden(garden, draft));
  if (untried) return { text: "Will this garden follow the rule? Predict a white flag if you think so, and a black flag if not.", target: "predictions" };
  const left = suspects(view.table);
  return left.length > 1 ? tellApart(view, left, inHand) : EXPERIMENTS[Math.min(view.correct_predictions, EXPERIMENTS.length - 1)];
}

/** The last move's result and the advice, as one remark. @param {Remark} result @param {Advice} advice @returns {Remark} */
export function coached(result, { text, target }) {
  // Advice on a rule or a new garden would only be confused by the verdict on the last one.
  if (!target || target === "predictions" || !result.tone) return { text };
  return { ...result, text: `${result.brief} ${text}` };
}
