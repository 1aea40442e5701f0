// The game in which the player guesses the house's hand.
import { fill, html } from "../base/dom.js";
import { Session } from "../base/session.js";
import { counted } from "../base/words.js";
import { passFor } from "../people/contests.js";
import { contestLink, cutShort, standingsLink } from "../people/entry.js";
import { commitmentCheck } from "../ui/commitment.js";
import { confirmGivingUp } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { drawHand, priceOf } from "./card.js";
import { Deck } from "./deck.js";
import { describeFeedback, helpButton, historyTable, measureList } from "./feedback.js";
import { GAMES, start } from "./sessions.js";

/** @typedef {Session<import("./types.js").GameView>} Game */

const HOW_PLAIN = "The five numbers will count cards of the hidden hand.";
const HOW_PRICED = "Each guess costs its cards' prices, so find the hand as cheaply as you can.";

/** @param {Game} game */
function picker(game) {
  const { cards: size, prices } = game.view;
  const notice = new Notice();
  const submit = notice.button("", guess);
  const deck = new Deck(size, submit, () => {
    const lacking = size - deck.hand.length;
    const repeated = !lacking && game.view.history.some(({ guess }) => guess.every((card) => deck.hand.includes(card)));
    game.note({ hand: deck.hand });
    submit.textContent = lacking ? `Pick ${counted(lacking, "card")}` : repeated ? "Already guessed" : prices ? `Guess for ${priceOf(deck.hand, prices)}` : "Guess";
    submit.ariaDisabled = String(lacking > 0 || repeated);
  }, prices);

  async function guess() {
    if (submit.ariaDisabled === "true") return;
    await game.move("guesses", { guess: deck.hand });
    deck.pick([]);
  }

  deck.pick(game.bookmark.notes?.hand ?? []);
  return [deck.element, notice.element, deck.row];
}

/** @param {Game} game */
function ending({ view, bookmark }) {
  const { status, reveal, history, cards, contest, prices, cost } = view;
  const cause = cutShort(view);
  if (!reveal) return [cause ?? html("p", { class: "lead" }, "You are watching someone else's game.")];
  const notice = new Notice();
  const again = () => start(GAMES, { cards, priced: prices && true });
  return [
    cause,
    html("h2", {}, status === "won" ? `Found in ${counted(history.length, "guess", "guesses")}${prices ? `, for ${cost}` : ""}` : "The hand was"),
    html("div", { class: "felt" }, drawHand(reveal.answer)),
    html("div", { class: "row even" },
      contest ? standingsLink(contest) : notice.button("Play again", again),
      html("a", { class: "button", href: `#/cards/watch/${reveal.answer.join("-")}${prices ? `?prices=${prices.join("")}` : ""}` }, "See the house try")),
    notice.element,
    commitmentCheck(bookmark.commitment, reveal),
  ];
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ parts: [id], query, signal }) {
  /** @type {Game} */
  const game = await Session.open(GAMES.base, id, { pass: passFor(query.get("contest")) });
  if (game.view.prices) game.note({ priced: true });
  const left = html("p", { class: "progress" });
  const record = html("section", { class: "record", "aria-label": "Guesses so far", tabindex: 0 });
  const remark = html("p", { class: "remark", role: "status" });
  const play = html("div", { class: "play", tabindex: -1 }, game.playable && picker(game));
  const giveUp = html("button", { class: "button quiet", onclick: () => confirmGivingUp(game, "The game ends, and the hand is shown.") }, "Give up");

  function showTurn() {
    const { history, guesses_left: guessesLeft, status, prices, cost } = game.view;
    const last = history.at(-1);
    const standing = prices ? `Cost so far ${cost} · ${guessesLeft} left` : `${counted(guessesLeft, "guess", "guesses")} left`;
    left.textContent = status === "active" ? standing : "";
    remark.textContent = last ? `The hand has ${describeFeedback(last.feedback)}` : `Pick your first guess. ${prices ? HOW_PRICED : HOW_PLAIN}`;
    remark.hidden = status !== "active";
    giveUp.hidden = !game.playable;
    fill(record, last && historyTable(history, { prices }), measureList());
    if (last) requestAnimationFrame(() => (record.scrollTop = record.children[0].clientHeight - record.clientHeight));
    if (game.playable) return;
    fill(play, ending(game));
    if (status !== "active") play.focus({ preventScroll: true });
  }

  game.onChange = showTurn;
  showTurn();
  if (!game.playable || game.view.contest) game.watch(signal);
  return html("div", { class: "screen card-game" },
    html("div", { class: "table-head" }, html("div", { class: "game-title" }, html("h1", {}, "You guess"), left, contestLink(game.view)), giveUp, helpButton()),
    record, remark, play);
}
