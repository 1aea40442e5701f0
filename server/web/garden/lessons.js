// What a finished game's review comes to, in words. It says nothing that the outcome contradicts.
import { capitalised, counted } from "../base/words.js";
import { gist } from "./rule-words.js";

/** @import { Entry, Flag, GameView, Garden, ReviewStep } from "./types.js" */
/** @typedef {{garden: Garden, flag?: Flag, caption: string}} Picture */
/** @typedef {{turn: number, strokes: number, title: string, reason: string, pictures: Picture[]}} Moment `strokes` is about what it cost. */

const MOST_MOMENTS = 3;
const PREDICTIONS_NEEDED = 5;
export const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {GameView} view @param {ReviewStep} step */
export const entryOf = ({ table }, { turn }) => (turn ? table.find((entry) => entry.turn === turn) : undefined);

/** Whether hers was the only one of the level's secrets that still fitted. @param {ReviewStep} step */
export const isPinned = ({ fitting, estimated }) => fitting === 1 && !estimated;

/** @param {number | null} count @param {boolean} estimated */
export const howMany = (count, estimated) => (estimated ? `about ${BRIEF.format(count ?? 0)}` : (count ?? 0).toLocaleString("en"));

/** @param {Entry} entry @returns {Picture} */
const pictureOf = ({ garden, flag, index }) => ({ garden, flag, caption: `Garden ${index + 1}` });

/** A rule to quote within a sentence. @param {string} sentence */
export const quoted = (sentence) => `“${capitalised(gist(sentence))}”`;

/** @param {GameView} view @param {ReviewStep[]} steps */
function whenPinned(view, steps) {
  const last = steps[steps.length - 1];
  if (last.fitting === null) {
    if (last.rival_sentence) return `To the end, the table also fitted another rule: ${quoted(last.rival_sentence)}.`;
    const at = steps.findLastIndex(({ rival }) => rival);
    return at < 0 ? "The Master finds no other simple rule that fits the table."
      : `Garden ${(entryOf(view, steps[at + 1])?.index ?? 0) + 1} ruled out the last simple rival that the Master can find: ${quoted(steps[at].rival_sentence ?? "")}.`;
  }
  const pinned = steps.find(isPinned);
  if (!pinned) {
    return last.fitting === 1 ? "By the end very few of this level's secrets still fitted."
      : `The rule was never pinned down: at the end ${howMany(last.fitting, last.estimated)} of this level's secrets still fitted.`;
  }
  const entry = entryOf(view, pinned);
  return `${entry ? `Garden ${entry.index + 1}` : "The first two gardens"} pinned the rule down: from then on, no other secret of this level fitted.`;
}

/** Each garden that the player built, with the steps on either side of it. @param {GameView} view @param {ReviewStep[]} steps */
function builtGardens(view, steps) {
  return steps.slice(1).flatMap((after, at) => {
    const [entry, before] = [entryOf(view, after), steps[at]];
    return entry?.by === "student" && before.fitting && after.fitting ? { entry, before, after, kept: after.fitting / before.fitting } : [];
  });
}

/** @param {GameView} view @param {ReviewStep[]} steps */
function bestGarden(view, steps) {
  const [best] = builtGardens(view, steps).sort((first, second) => first.kept - second.kept);
  return best?.kept < 1 &&
    `Garden ${best.entry.index + 1} was the best one built: of ${howMany(best.before.fitting, best.before.estimated)} secrets it left ${howMany(best.after.fitting, best.after.estimated)}.`;
}

/** @param {GameView} view @param {ReviewStep[]} steps */
export const summary = (view, steps) => [whenPinned(view, steps), bestGarden(view, steps)].filter(Boolean).join(" ");

/** Gardens that taught little, where another would in fact have left clearly fewer secrets. @param {GameView} view @param {ReviewStep[]} steps @returns {Moment[]} */
function weakGardens(view, steps) {
  return builtGardens(view, steps).flatMap(({ entry, before, after, kept }) => {
    const gain = (after.fitting ?? 0) / (after.better_fitting ?? Infinity);
    if (!after.better || kept < 0.75 || gain < 1.5) return [];
    const [all, left] = [howMany(before.fitting, before.estimated), howMany(after.better_fitting, before.estimated)];
    const isUseless = kept === 1 && !before.estimated;
    return {
      turn: entry.turn,
      strokes: kept * (1 - 1 / gain),
      title: `Garden ${entry.index + 1} taught ${isUseless ? "nothing new" : "little"}`,
      reason: `${isUseless ? "All" : "Most"} of the secrets that still fitted (${all}) gave it the same flag. They disagree about the second garden here, which would have left ${left}.`,
      pictures: [pictureOf(entry), { garden: after.better, caption: "A sharper test" }],
    };
  }).sort((first, second) => second.strokes - first.strokes).slice(0, 2);
}

/** @param {GameView} view @param {ReviewStep[]} steps @returns {Moment[]} */
function wrongGuesses({ guesses, table }, steps) {
  return guesses.flatMap(({ turn, correct, refuted_by: [refuter] }, at) => {
    const before = steps.findLast((step) => step.turn < turn);
    const name = guesses.length > 1 ? `Guess ${at + 1}` : "The guess";
    if (refuter !== undefined) {
      const reason = `It gives garden ${refuter + 1} the wrong flag, and that was on the table already. Trying a rule is free; this guess cost 2 strokes.`;
      return { turn, strokes: 2, title: `${name} was already ruled out`, reason, pictures: [pictureOf(table[refuter])] };
    }
    if (correct || !before?.fitting || before.fitting < 4) return [];
    const reason = `It fitted the table, but so did ${howMany(before.fitting, before.estimated)} secrets. A garden to tell them apart costs 1 stroke, and a wrong guess 2.`;
    return { turn, strokes: 1, title: `${name} came early`, reason, pictures: [] };
  });
}

/** @param {GameView} view @param {ReviewStep[]} steps @returns {Moment[]} */
function spareGardens({ table }, steps) {
  const pinned = steps.find(isPinned);
  const earned = table.filter(({ correct }) => correct)[PREDICTIONS_NEEDED - 1];
  if (!pinned || !earned) return [];
  const ready = table.findLast(({ turn }) => turn <= Math.max(pinned.turn, earned.turn)) ?? earned;
  const spare = table.filter(({ by, index }) => by === "student" && index > ready.index).length;
  return spare < 2 ? [] : [{
    turn: ready.turn,
    strokes: spare,
    title: `The rule could have been guessed after garden ${ready.index + 1}`,
    reason: `Guessing was open, and only one of this level's secrets fitted. The gardens built after that cost ${counted(spare, "stroke")}.`,
    pictures: [],
  }];
}

/** The few that cost most, in the order of the game. @param {GameView} view @param {ReviewStep[]} steps */
export function moments(view, steps) {
  return [...wrongGuesses(view, steps), ...spareGardens(view, steps), ...weakGardens(view, steps)]
    .sort((first, second) => second.strokes - first.strokes)
    .slice(0, MOST_MOMENTS)
    .sort((first, second) => first.turn - second.turn);
}
