// The house guesses a hand that is only in the player's head, and the player gives the numbers.
import { isMine } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { hasCode } from "../base/problem.js";
import { Session } from "../base/session.js";
import { counted } from "../base/words.js";
import { choice, numberOptions } from "../ui/choice.js";
import { Notice } from "../ui/notice.js";
import { drawHand } from "./card.js";
import { helpButton, historyTable, MEASURES } from "./feedback.js";
import { GUESSERS, start } from "./sessions.js";
import { openSlipFinder } from "./slips.js";

/** @import { Feedback } from "./types.js" */
/** @typedef {Session<import("./types.js").GuesserView>} Guesser */

const NOTHING = /** @type {Feedback} */ (Object.fromEntries(MEASURES.map(({ key }) => [key, 0])));

/**
 * @param {number} cards @param {Feedback} preset What the numbers show at first.
 * @param {Notice} notice @param {(feedback: Feedback) => void} send
 */
function answerForm(cards, preset, notice, send) {
  const feedback = { ...preset };
  const fullMarks = { ...NOTHING, correct_cards: cards, correct_ranks: cards, correct_suits: cards };
  return [
    ...MEASURES.map(({ key, name, meaning }) =>
      html("div", { class: "answer" },
        html("p", {}, html("b", {}, name), " ", html("small", {}, meaning)),
        choice({ label: name, options: numberOptions(0, cards), chosen: preset[key], onChoose: (value) => (feedback[key] = value) }))),
    notice.element,
    html("div", { class: "row even" },
      html("button", { class: "button", onclick: () => send(fullMarks) }, "That's my hand"),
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
  const restart = () => otherNotice.attempt(() => start(GUESSERS, guesser.view.cards));
  /** The answer to the present guess that the server would not take. @type {Feedback | undefined} */
  let refused;

  /** @param {Feedback} feedback */
  const send = (feedback) => answerNotice.attempt(() => guesser.move("feedback", { feedback }).catch((failure) => {
    if (hasCode(failure, "impossible_feedback")) {
      refused = feedback;
      finder.hidden = false;
      // The server's advice on the order of the numbers is for programs.
      failure.message = failure.message.replace(/Count again, in the order.*/, "Count again, or find the slip below.");
    }
    throw failure;
  }));

  /** Goes back to a guess, with the numbers set ready. @param {number} index @param {Feedback} feedback */
  async function goBack(index, feedback) {
    if (index < guesser.view.history.length) await guesser.move("undo", { to: index });
    showTurn(feedback);
  }

  function findSlip() {
    const { history, guess } = guesser.view;
    openSlipFinder(refused ? [...history, { guess, feedback: refused }] : history, goBack);
  }

  function showTurn(feedback = NOTHING) {
    const { view: { guess, history, cards }, playable } = guesser;
    const change = (/** @type {number} */ index) => otherNotice.attempt(() => goBack(index, history[index].feedback));
    refused = undefined;
    answerNotice.say("");
    fill(felt, drawHand(guess), html("p", {}, standing(guesser.view)));
    fill(form, playable && answerForm(cards, feedback, answerNotice, send));
    form.hidden = !playable;
    finder.hidden = !playable || history.length === 0;
    fill(record, history.length > 0 && historyTable(history, playable ? change : undefined));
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
