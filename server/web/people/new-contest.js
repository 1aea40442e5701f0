// Makes a contest whose secret the server deals, or one of card strategies.
import { fill, html } from "../base/dom.js";
import { pricedSize, sizeChoice } from "../cards/sessions.js";
import { levelChoice } from "../garden/levels.js";
import { labelledChoice } from "../ui/choice.js";
import { form, textField } from "../ui/form.js";
import { hostContest } from "./contests.js";

const GAMES = [
  { value: "garden_game", face: "Garden", meaning: "Everyone gets the same secret rule, and the fewest strokes win. You can play too." },
  { value: "card_game", face: "Cards", meaning: "Everyone gets the same hidden hand, and the fewest guesses win, or on a priced deck the lowest cost. You can play too." },
  { value: "card_strategy", face: "Programs", meaning: "Each entrant uploads a whole card strategy, which is played against every hand." },
];
const DECKS = [{ value: true, face: "Priced" }, { value: false, face: "Plain" }];
const NEW_DECK = "The contest gets prices of its own, so its best strategy is nowhere to be copied.";
const PLAIN_DECK = "The fewest guesses win. Anyone can print the house's strategy, which is the best known.";
const WEEK = 7 * 24 * 60 * 60 * 1000;

/** As a box for a date and time wants it. @param {number} time */
function localTime(time) {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {import("../base/address.js").Visit} visit */
export function render({ query }) {
  let game = GAMES.find(({ value }) => value === query.get("kind")) ?? GAMES[0];
  const [garden, hand] = [{ level: 2, rulebook: "full" }, { cards: 2 }];
  /** By the kind. @type {Record<string, boolean>} */
  const priced = { card_game: false, card_strategy: true };
  const title = textField("Title, if you like", { maxlength: 80 });
  const closing = textField("Closes", { type: "datetime-local", required: true, min: localTime(Date.now()), value: localTime(Date.now() + WEEK) });
  const playersOnly = html("input", { type: "checkbox" });
  const options = html("div", { class: "form" });

  /** The choice of deck is not drawn again when it changes, as that would take the focus from it. */
  function cardOptions() {
    const dependent = html("div", { class: "form" });
    const chooseDeck = (/** @type {boolean} */ isPriced) => {
      priced[game.value] = isPriced;
      if (isPriced) hand.cards = pricedSize(hand.cards);
      fill(dependent,
        game.value === "card_strategy" && html("p", { class: "muted" }, isPriced ? NEW_DECK : PLAIN_DECK),
        sizeChoice(isPriced, hand.cards, (cards) => (hand.cards = cards)));
    };
    chooseDeck(priced[game.value]);
    return [labelledChoice("Deck", { label: "Deck", options: DECKS, chosen: priced[game.value], onChoose: chooseDeck }), dependent];
  }

  function showOptions() {
    fill(options,
      html("p", { class: "muted" }, game.meaning),
      game === GAMES[0] ? levelChoice(garden) : cardOptions(),
      game.value !== "card_strategy" &&
        html("label", { class: "tick" }, playersOnly, "Only for players with a key, each under their own name"));
  }

  const submit = () => hostContest({
    kind: game.value,
    options: game === GAMES[0] ? garden : { ...hand, priced: priced[game.value] },
    title: title.input.value.trim() || undefined,
    closes_at: new Date(closing.input.value).toISOString(),
    players_only: playersOnly.checked || undefined,
  });
  const onChoose = (/** @type {string} */ kind) => {
    game = GAMES.find(({ value }) => value === kind) ?? game;
    showOptions();
  };
  showOptions();
  return html("div", { class: "sheet" },
    html("div", { class: "stack page-title" },
      html("h1", {}, "Make a contest"),
      html("p", { class: "lead" }, "One puzzle for a group or a class, with one link and live standings.")),
    form("Make the contest", submit, [
      labelledChoice("Game", { label: "Game", options: GAMES, chosen: game.value, onChoose }), options, title.element, closing.element,
    ], { primary: true }));
}
