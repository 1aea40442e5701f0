// A player's slips: why an answer cannot be right, and which was wrong once they have shown their hand.
import { call } from "../base/api.js";
import { fill, html } from "../base/dom.js";
import { counted, listed } from "../base/words.js";
import { openDialog } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { drawHand } from "./card.js";
import { Deck } from "./deck.js";
import { MEASURES } from "./feedback.js";

/** @import { Feedback, Step } from "./types.js" */

/** Why no hand fits an answer, by the names on the screen. @param {Feedback} feedback @param {{cards: number, history: Step[]}} view */
export function explainRefusal(feedback, { cards, history }) {
  const { correct_cards: same, lower_ranks: lower, correct_ranks: ranks, higher_ranks: higher, correct_suits: suits } = feedback;
  if (same > Math.min(ranks, suits)) return `A card that is exactly right also matches in rank and in suit, so Ranks and Suits must each be at least ${same}.`;
  if (lower + ranks + higher > cards) return `Lower, Ranks and Higher add up to ${lower + ranks + higher}, but your hand has only ${counted(cards, "card")}.`;
  return history.length === 0
    ? "No hand gives those numbers for this guess. Count again, or press Find a slip."
    : "No hand gives those numbers and your earlier ones too. Count again, or press Find a slip.";
}

/** What going back to an answer loses, if anything. @param {number} index @param {number} given How many answers there are. */
export function laterAnswersGo(index, given) {
  const later = given - index - 1;
  return later > 0 ? `The house will guess afresh from there, so your ${later === 1 ? "later answer goes" : `${later} later answers go`} too.` : "";
}

/** "Lower is 0, not 1". @param {Feedback} given @param {Feedback} right */
function differences(given, right) {
  return listed(MEASURES.filter(({ key }) => given[key] !== right[key]).map(({ key, name }) => `${name} is ${right[key]}, not ${given[key]}`));
}

/**
 * @param {Step[]} history With the answer that was refused, if one was.
 * @param {number} given How many answers were taken.
 * @param {(index: number, feedback: Feedback) => Promise<void>} onMend
 */
export function openSlipFinder(history, given, onMend) {
  const size = history[0].guess.length;
  const notice = new Notice();
  const submit = notice.button("", check);
  const body = html("div", { class: "stack", tabindex: -1 });
  const deck = new Deck(size, submit, () => {
    submit.disabled = deck.hand.length < size;
    submit.textContent = submit.disabled ? `Pick ${counted(size - deck.hand.length, "card")}` : "Check my answers";
  });

  async function check() {
    const steps = history.map(({ guess, feedback }) => ({ guess, feedback }));
    /** @type {{slips: {index: number, feedback: Feedback}[]}} */
    const { slips: [slip] } = await call("/v1/cards/check", { body: { answer: deck.hand, history: steps } });
    if (!slip) return notice.say("Every answer so far is right for that hand.");
    const { index, feedback } = slip;
    const mend = () => onMend(index, feedback).then(() => dialog.close());
    fill(body,
      html("p", {}, `The slip is in answer ${index + 1}, to `, drawHand(history[index].guess), `. ${differences(history[index].feedback, feedback)}.`),
      html("p", { class: "muted" }, laterAnswersGo(index, given)),
      notice.button("Go back to it", mend));
    body.focus();
  }

  deck.pick([]);
  fill(body, html("p", { class: "muted" }, "Pick the hand that you had in mind. The house's guesser is not told."), deck.element, deck.row);
  const dialog = openDialog("Find a slip", body, notice.element);
}
