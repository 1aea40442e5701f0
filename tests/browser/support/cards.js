// What a player does on the card games' pages.
import { priceOf } from "../../api/support/cards.js";

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
export const NUMBERS = { Cards: "correct_cards", Lower: "lower_ranks", Ranks: "correct_ranks", Higher: "higher_ranks", Suits: "correct_suits" };

export async function pick(player, hand, prices) {
  for (const card of hand) {
    const [rank, suit] = card;
    await player.press(`${RANKS[rank] ?? rank} of ${SUITS[suit]}${prices ? `, price ${priceOf([card], prices)}` : ""}`);
  }
}

/** Sets the five numbers, given as a list or by the API's names. */
export async function setNumbers(player, feedback) {
  for (const [at, [name, key]] of Object.entries(NUMBERS).entries()) {
    await player.click(player.find("radiogroup", name).getByRole("radio", { name: String(feedback[key] ?? feedback[at]) }));
  }
}

export const rowsReach = (player, count) => player.page.locator(".history tbody tr").nth(count - 1).waitFor();
export const sessionId = (player) => player.page.url().split("/").at(-1);
