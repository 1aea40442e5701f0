// The guided first game. The coach keeps no state: what to say follows from the game and the editor.
import { sameGarden } from "./squares.js";

/** @import { GameView, Garden } from "./types.js" */
/** @import { Remark } from "./commentary.js" */
/** @typedef {{text: string, target?: "board" | "table" | "predictions" | "guess"}} Advice */

/** What to try next, by the number of right predictions so far. @type {Advice[]} */
const EXPERIMENTS = [
  { text: "The white garden follows a secret rule; the black one does not. Is it the water? Tap a square to add a pond.", target: "board" },
  { text: "Now test the opposite. Tap Clear, choose a stone or a plant below, and place it.", target: "board" },
  { text: "Changing one thing teaches most. Tap a black garden above to start from it, then add water.", target: "table" },
  { text: "Does the place matter? The company? Try any garden you like.", target: "board" },
  { text: "One more right prediction, and you may guess the rule.", target: "board" },
];

/** @param {GameView} view @param {Garden} draft @param {boolean} guessing @returns {Advice} */
export function advise(view, draft, guessing) {
  if (guessing && !view.can_guess) return { text: "Trying a rule is free, but guessing must be earned. Tap Build to go on." };
  if (guessing) return { text: "White gardens all have water. Say so by tapping: at least, 1, Water." };
  if (view.can_guess) return { text: "That makes five. Now tap Guess and tell the Master her rule.", target: "guess" };
  const untried = draft.flat().some((square) => square !== "empty") &&
    !view.table.some(({ garden }) => sameGarden(garden, draft));
  if (!untried) return EXPERIMENTS[Math.min(view.correct_predictions, EXPERIMENTS.length - 1)];
  return { text: "Will this garden follow the rule? Predict white if you think so, black if not.", target: "predictions" };
}

/** The last move's result and the advice, as one remark. @param {Remark} result @param {Advice} advice @returns {Remark} */
export function coached(result, { text, target }) {
  // Advice on a rule or a new garden would only be confused by the verdict on the last one.
  if (!target || target === "predictions") return { text };
  if (result.tone === "bad") return { ...result, text: `${result.text} A miss teaches too. Change a square, and predict the new garden.` };
  return result.tone === "good" ? { ...result, text } : { text };
}
