// A game in words: the progress towards guessing, the latest result, and the hints and guesses so far.
import { html } from "../base/dom.js";
import { counted } from "../base/words.js";
import { gist } from "./rule-words.js";

/** @import { GameView } from "./types.js" */
/** @typedef {{verdict?: string, tone?: "good" | "bad", text: string, brief?: string}} Remark `brief` leaves room for more. */

const FEW_MOVES = 20;
const VERBS = { white: "follows", black: "breaks" };

/** A pebble for each right prediction and a hollow for each one still needed, and the score. @param {GameView} view */
export function progress({ correct_predictions: right, predictions_needed: needed, can_guess: canGuess, strokes }) {
  return [
    !canGuess && html("span", { class: "pebbles", "aria-hidden": true },
      Array.from({ length: right + needed }, (_, at) => html("i", { class: at < right ? "earned" : null }))),
    `${canGuess ? "Now you may guess" : `${right} of ${right + needed} right`} · ${counted(strokes, "stroke")}`,
  ];
}

/** @param {GameView} view @returns {Remark} */
function lastMove({ table, guesses, hints }) {
  const built = table.findLast(({ by }) => by === "student");
  const [guess, hint] = [guesses.at(-1), hints.at(-1)];
  const turn = Math.max(...[built, guess, hint].map((move) => move?.turn ?? -1));
  if (guess?.counterexample && guess.turn === turn) {
    const { index, flag } = guess.counterexample;
    const text = `Garden ${index + 1} ${VERBS[flag]} her rule but ${VERBS[flag === "white" ? "black" : "white"]} yours.`;
    return { verdict: "Not the rule.", tone: "bad", text, brief: `See garden ${index + 1}.` };
  }
  if (hint?.turn === turn) return { verdict: "Hint.", text: hint.text };
  if (!built) return { text: "Some gardens follow the secret rule. Build one, and predict its flag." };
  const words = { text: `Garden ${built.index + 1} ${VERBS[built.flag]} the rule.`, brief: `It ${VERBS[built.flag]} the rule.` };
  return built.correct ? { verdict: "Right.", tone: "good", ...words } : { verdict: "Not so.", tone: "bad", ...words };
}

/** @param {GameView} view @returns {Remark} */
export function latestResult(view) {
  const remark = lastMove(view);
  if (view.moves_left > FEW_MOVES) return remark;
  return { ...remark, text: `${remark.text} ${counted(view.moves_left, "move")} left.` };
}

/** @param {GameView} view */
export function journalLines({ guesses, hints }) {
  return [...guesses, ...hints].sort((first, second) => first.turn - second.turn).map((move) =>
    "text" in move
      ? html("li", {}, html("b", {}, "Hint "), move.text)
      : html("li", {},
        html("b", {}, "Guess "),
        `“${gist(move.sentence)}”`,
        move.counterexample ? ` fails on garden ${move.counterexample.index + 1}.` : " is right."));
}
