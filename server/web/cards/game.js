// The game in which the player guesses the house's hand.
import { fill, html } from "../base/dom.js";
import { Session } from "../base/session.js";
import { counted } from "../base/words.js";
import { contestPath, passFor } from "../people/contests.js";
import { commitmentCheck } from "../ui/commitment.js";
import { confirmGivingUp } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { drawHand } from "./card.js";
import { Deck } from "./deck.js";
import { describeFeedback, helpButton, historyTable, measureList } from "./feedback.js";
import { GAMES, start } from "./sessions.js";

/** @typedef {Session<import("./types.js").GameView>} Game */

/** @param {Game} game */
function picker(game) {
  const size = game.view.cards;
  const notice = new Notice();
  const held = html("div", { class: "held" });
  const submit = html("button", { class: "button primary", onclick: () => notice.attempt(guess) });
  const deck = new Deck(size, () => {
    const lacking = size - deck.hand.length;
    const repeated = !lacking && game.view.history.some(({ guess }) => guess.every((card) => deck.hand.includes(card)));
    game.note({ hand: deck.hand });
    fill(held, drawHand(deck.hand, size));
    submit.textContent = lacking ? `Pick ${counted(lacking, "card")}` : repeated ? "Already guessed" : "Guess";
    submit.ariaDisabled = String(lacking > 0 || repeated);
  });

  async function guess() {
    if (submit.ariaDisabled === "true") return;
    await game.move("guesses", { guess: deck.hand });
    deck.pick([]);
  }

  deck.pick(game.bookmark.notes?.hand ?? []);
  return [deck.element, notice.element, html("div", { class: "hand-row" }, held, submit)];
}

/** @param {Game} game */
function ending({ view: { status, reveal, history, cards, contest }, bookmark }) {
  if (!reveal) return [html("p", { class: "lead" }, "You are watching someone else's game.")];
  const notice = new Notice();
  return [
    html("h2", {}, status === "won" ? `Found in ${counted(history.length, "guess", "guesses")}` : "The hand was"),
    html("div", { class: "felt" }, drawHand(reveal.answer)),
    html("div", { class: "row even" },
      contest
        ? html("a", { class: "button primary", href: `#${contestPath(contest)}` }, "Standings")
        : html("button", { class: "button primary", onclick: () => notice.attempt(() => start(GAMES, cards)) }, "Play again"),
      html("a", { class: "button", href: `#/cards/watch/${reveal.answer.join("-")}` }, "See the house try")),
    notice.element,
    commitmentCheck(bookmark.commitment, reveal),
  ];
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ parts: [id], query, signal }) {
  /** @type {Game} */
  const game = await Session.open(GAMES.base, id, { pass: passFor(query.get("contest")) });
  const left = html("p", { class: "progress" });
  const record = html("section", { class: "record", "aria-label": "Guesses so far", tabindex: 0 });
  const remark = html("p", { class: "remark", role: "status" });
  const play = html("div", { class: "play", tabindex: -1 }, game.playable && picker(game));
  const giveUp = html("button", { class: "button quiet", onclick: () => confirmGivingUp(game, "The game ends, and the hand is shown.") }, "Give up");

  function showTurn() {
    const { history, guesses_left: guessesLeft, status } = game.view;
    const last = history.at(-1);
    left.textContent = status === "active" ? `${counted(guessesLeft, "guess", "guesses")} left` : "";
    remark.textContent = last ? `The hand has ${describeFeedback(last.feedback)}` : "Pick your first guess. The five numbers will count cards of the hidden hand.";
    remark.hidden = status !== "active";
    giveUp.hidden = !game.playable;
    fill(record, last && historyTable(history), measureList());
    if (last) requestAnimationFrame(() => (record.scrollTop = record.children[0].clientHeight - record.clientHeight));
    if (game.playable) return;
    fill(play, ending(game));
    if (status !== "active") play.focus({ preventScroll: true });
  }

  game.onChange = showTurn;
  showTurn();
  if (!game.playable) game.watch(signal);
  return html("div", { class: "screen card-game" },
    html("div", { class: "table-head" }, html("div", { class: "game-title" }, html("h1", {}, "You guess"), left), giveUp, helpButton()),
    record, remark, play);
}
