// The rules of card guessing, written apart from the engine so that tests can judge it.
import { parlor } from "./binary.js";

const RANKS = [..."23456789TJQKA"];

export const DECK = [..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit));

export const inDeckOrder = (hand) => DECK.filter((card) => hand.includes(card));

/** How many items two lists share, using each once. */
function inCommon(ours, theirs) {
  const left = [...theirs];
  return ours.filter((item) => left.includes(item) && left.splice(left.indexOf(item), 1)).length;
}

export function feedback(answer, guess) {
  const ranks = (hand) => hand.map((card) => RANKS.indexOf(card[0]));
  const suits = (hand) => hand.map((card) => card[1]);
  return {
    correct_cards: inCommon(answer, guess),
    lower_ranks: ranks(answer).filter((rank) => rank < Math.min(...ranks(guess))).length,
    correct_ranks: inCommon(ranks(answer), ranks(guess)),
    higher_ranks: ranks(answer).filter((rank) => rank > Math.max(...ranks(guess))).length,
    correct_suits: inCommon(suits(answer), suits(guess)),
  };
}

export const priceOf = (cards, prices) => cards.reduce((sum, card) => sum + prices[DECK.indexOf(card)], 0);

async function playHouse(cards, strategy, prices, ...more) {
  const deck = strategy === "thrifty" ? ["--prices", "-"] : [];
  const input = deck.length ? JSON.stringify(prices) : undefined;
  return (await parlor(["strategy", "--cards", cards, "--strategy", strategy, ...deck, ...more], { input })).stdout;
}

export const houseTree = (cards, strategy, prices) => playHouse(cards, strategy, prices, "--tree");

/** The prices of all the cards in all of the house's games. */
export async function houseCost(cards, strategy, prices) {
  return priceOf((await playHouse(cards, strategy, prices)).match(/\w\w/g), prices);
}
