// The house guesses a hand that is only in the player's head, and the player gives the numbers.
import { fill, html } from "../base/dom.js";
import { Session } from "../base/session.js";
import { counted } from "../base/words.js";
import { choice, numberOptions } from "../ui/choice.js";
import { Notice } from "../ui/notice.js";
import { drawHand } from "./card.js";
import { historyTable, MEASURES } from "./feedback.js";
import { GUESSERS, start } from "./sessions.js";

/** @typedef {Session<import("./types.js").GuesserView>} Guesser */

const WORDING = {
  impossible_feedback: "No hand fits those numbers and the earlier ones. Check them; if an earlier one was a slip, start again.",
};

/** @param {Guesser} guesser @param {Notice} notice */
function answerForm(guesser, notice) {
  const { cards } = guesser.view;
  const feedback = Object.fromEntries(MEASURES.map(({ key }) => [key, 0]));
  const fullMarks = { ...feedback, correct_cards: cards, correct_ranks: cards, correct_suits: cards };
  /** @param {object} numbers */
  const send = (numbers) => notice.attempt(() => guesser.move("feedback", { feedback: numbers }), WORDING);
  return [
    ...MEASURES.map(({ key, name, meaning }) =>
      html("div", { class: "answer" },
        html("p", {}, html("b", {}, name), " ", html("small", {}, meaning)),
        choice({ label: name, options: numberOptions(0, cards), chosen: 0, onChoose: (value) => (feedback[key] = value) }))),
    notice.element,
    html("div", { class: "row even" },
      html("button", { class: "button", onclick: () => send(fullMarks) }, "That's my hand"),
      html("button", { class: "button primary", onclick: () => send(feedback) }, "Answer")),
  ];
}

/** @param {Guesser["view"]} view */
function standing({ status, history, candidates }) {
  if (status === "solved") return `The house found it in ${counted(history.length, "guess", "guesses")}.`;
  if (status !== "active") return "This game was given up.";
  return candidates === 1 ? "Only this hand fits. Is it yours?" : `Guess ${history.length + 1}, of ${counted(candidates, "hand")} that fit.`;
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ parts: [id], signal }) {
  /** @type {Guesser} */
  const guesser = await Session.open(GUESSERS.base, id);
  const [answerNotice, restartNotice] = [new Notice(), new Notice()];
  const felt = html("div", { class: "felt", role: "status", tabindex: -1 });
  const form = html("div", { class: "play" });
  const record = html("div");
  const restart = () => restartNotice.attempt(() => start(GUESSERS, guesser.view.cards));

  function showTurn() {
    const { guess, history, cards } = guesser.view;
    guesser.note({ cards });
    fill(felt, drawHand(guess), html("p", {}, standing(guesser.view)));
    fill(form, guesser.playable && answerForm(guesser, answerNotice));
    form.hidden = !guesser.playable;
    fill(record, history.length > 0 && historyTable(history));
    if (guesser.bookmark.token) felt.focus();
  }

  guesser.onChange = showTurn;
  showTurn();
  if (!guesser.bookmark.token) guesser.watch(signal);
  return html("div", { class: "sheet guesser" },
    html("h1", {}, "The house guesses"),
    felt, form, record, restartNotice.element,
    html("button", { class: "button quiet", onclick: restart }, "Start again"));
}
