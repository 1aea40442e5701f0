// The house guesses a hand that is only in the player's head, and the player gives the numbers.
import { isMine } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { hasCode } from "../base/problem.js";
import { Session } from "../base/session.js";
import { counted, listed } from "../base/words.js";
import { choice, numberOptions } from "../ui/choice.js";
import { confirmAction } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { cardName, drawHand } from "./card.js";
import { helpButton, historyTable, MEASURES } from "./feedback.js";
import { GUESSERS, start } from "./sessions.js";
import { explainRefusal, laterAnswersGo, openSlipFinder } from "./slips.js";

/** @import { Feedback } from "./types.js" */
/** @typedef {Session<import("./types.js").GuesserView>} Guesser */

const NOTHING = /** @type {Feedback} */ (Object.fromEntries(MEASURES.map(({ key }) => [key, 0])));

/** The numbers as they were left for the present guess. @param {Guesser} guesser @returns {Feedback} */
function draftOf({ bookmark, view }) {
  const draft = bookmark.notes?.draft;
  return draft?.turn === view.turn ? draft.feedback : NOTHING;
}

/** @param {Guesser} guesser @param {Feedback} feedback */
function keepDraft(guesser, feedback) {
  guesser.note({ draft: { turn: guesser.view.turn, feedback } });
}

/** @param {Guesser} guesser @param {Notice} notice @param {(feedback: Feedback) => Promise<void>} send */
function answerForm(guesser, notice, send) {
  const { cards, guess } = guesser.view;
  const feedback = { ...draftOf(guesser) };
  const fullMarks = { ...NOTHING, correct_cards: cards, correct_ranks: cards, correct_suits: cards };
  const words = {
    question: "Is this your hand?",
    consequence: `The house has guessed the ${listed(guess.map((card) => cardName(card)))}. Saying yes ends the game.`,
    yes: "Yes, it is",
    no: "No, go back",
  };
  return [
    ...MEASURES.map(({ key, name, meaning }) => {
      const onChoose = (/** @type {number} */ value) => keepDraft(guesser, Object.assign(feedback, { [key]: value }));
      return html("div", { class: "answer" },
        html("p", {}, html("b", {}, name), " ", html("small", {}, meaning)),
        choice({ label: name, options: numberOptions(0, cards), chosen: feedback[key], onChoose }));
    }),
    notice.element,
    html("div", { class: "row even" },
      html("button", { class: "button", onclick: () => confirmAction(words, () => send(fullMarks)) }, "That's my hand"),
      html("button", { class: "button primary", onclick: () => send({ ...feedback }) }, "Answer")),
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
  const [answerNotice, otherNotice] = [new Notice(), new Notice()];
  const felt = html("div", { class: "felt", role: "status", tabindex: -1 });
  const form = html("div", { class: "play" });
  const record = html("div");
  const finder = html("button", { class: "button", onclick: findSlip }, "Find a slip");
  const restart = () => otherNotice.attempt(() => start(GUESSERS, { cards: guesser.view.cards }));
  /** The answer to the present guess that the server would not take. @type {Feedback | undefined} */
  let refused;

  /** @param {Feedback} feedback */
  const send = (feedback) => answerNotice.attempt(() => guesser.move("feedback", { feedback }).catch((failure) => {
    if (hasCode(failure, "impossible_feedback")) {
      refused = feedback;
      finder.hidden = false;
      failure.message = explainRefusal(feedback, guesser.view);
    }
    throw failure;
  }));

  /** Goes back to a guess, with the numbers set ready. @param {number} index @param {Feedback} feedback */
  async function goBack(index, feedback) {
    if (index < guesser.view.history.length) await guesser.move("undo", { to: index });
    keepDraft(guesser, feedback);
    showTurn();
  }

  /** @param {number} index */
  function change(index) {
    const { history } = guesser.view;
    const action = () => goBack(index, history[index].feedback);
    const consequence = laterAnswersGo(index, history.length);
    if (consequence) confirmAction({ question: `Change answer ${index + 1}?`, consequence, yes: "Change it", no: "Leave it" }, action);
    else otherNotice.attempt(action);
  }

  function findSlip() {
    const { history, guess } = guesser.view;
    openSlipFinder(refused ? [...history, { guess, feedback: refused }] : history, history.length, goBack);
  }

  function showTurn() {
    const { view: { guess, history }, playable } = guesser;
    refused = undefined;
    answerNotice.say("");
    fill(felt, drawHand(guess), html("p", {}, standing(guesser.view)));
    fill(form, playable && answerForm(guesser, answerNotice, send));
    form.hidden = !playable;
    finder.hidden = !playable || history.length === 0;
    fill(record, history.length > 0 && historyTable(history, { onChange: playable ? change : undefined }));
    if (isMine(guesser.bookmark)) felt.focus();
  }

  guesser.onChange = showTurn;
  showTurn();
  if (!guesser.playable) guesser.watch(signal);
  return html("div", { class: "sheet guesser" },
    html("div", { class: "heading-row" }, html("h1", {}, "The house guesses"), helpButton()),
    felt, form, record, otherNotice.element,
    html("div", { class: "row even" }, finder, html("button", { class: "button quiet", onclick: restart }, "Start again")));
}
