import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const NUMBERS = { Cards: "correct_cards", Lower: "lower_ranks", Ranks: "correct_ranks", Higher: "higher_ranks", Suits: "correct_suits" };

async function pick(player, hand) {
  for (const [rank, suit] of hand) await player.press(`${RANKS[rank] ?? rank} of ${SUITS[suit]}`);
}

const rowsReach = (player, count) => player.page.locator(".history tbody tr").nth(count - 1).waitFor();
const sessionId = (player) => player.page.url().split("/").at(-1);

describe("cards in the browser", () => {
  const { server, play } = sharedBrowser();

  for (const [name, device, cards] of [["phone", PHONE, 5], ["desktop", DESKTOP, 2]]) {
    it(`lets the player find a hand of ${cards} on a ${name}`, () => play(device, async (player) => {
      await player.go("/cards");
      await player.choose(String(cards));
      await player.check("cards-home");
      await player.press(/^You guess/);
      await player.sees("Pick your first guess");
      const look = () => server.get(`/v1/cards/games/${sessionId(player)}`);
      let view = await look();
      while (view.status === "active") {
        await pick(player, (await server.post("/v1/cards/advice", { cards, history: view.history })).guess);
        if (view.turn === 2) await player.check("cards-guessing");
        await player.press("Guess");
        await rowsReach(player, view.turn + 1);
        view = await look();
      }
      await player.sees(`Found in ${view.turn} guess`);
      await player.sees("Checked: the secret never changed");
      await player.reads(".history td", view.history.flatMap(({ feedback }) => Object.values(NUMBERS).map((key) => String(feedback[key]))));
      await player.check("cards-won");
    }));
  }

  it("finds a hand that the player keeps secret, and lets a slip be mended", () => play(PHONE, async (player) => {
    const { history } = await server.post("/v1/cards/solve", { answer: ["3C", "KH"] });
    const answer = (name, value) => player.find("radiogroup", name).getByRole("radio", { name: String(value) }).click();
    await player.go("/cards/think/2");
    await player.press(/^Keep it in your head/);
    player.provoke("/feedback", 422);
    await answer("Lower", 2);
    await answer("Higher", 2);
    await player.press("Answer");
    await player.sees("No hand fits those numbers");
    await player.check("cards-answering");
    for (const [at, { feedback }] of history.slice(0, -1).entries()) {
      for (const [name, key] of Object.entries(NUMBERS)) await answer(name, feedback[key]);
      await player.press("Answer");
      await rowsReach(player, at + 1);
    }
    await player.press("That's my hand");
    await player.sees(`The house found it in ${history.length} guesses.`);
    assert.equal(await player.page.locator(".felt .hand").getAttribute("aria-label"), "3 of clubs and king of hearts");
  }));

  it("shows the house finding a hand that is laid out", () => play(PHONE, async (player) => {
    const answer = ["2D", "TH", "AS"];
    const { history } = await server.post("/v1/cards/solve", { answer });
    await player.go("/cards/think/3");
    await pick(player, ["5C", ...answer]);
    await player.check("cards-think");
    await player.press("Find it");
    await player.sees(`The house found it in ${history.length} guesses.`);
    await player.check("cards-watch");
  }));

  it("ranks players, whose names stay text", () => play(PHONE, async (player) => {
    const name = "<img src=x onerror=alert(1)><b>Ann</b>";
    const { key } = await server.post("/v1/players", { name }, { status: 201 });
    const match = await server.open("/v1/cards/matches", { cards: 2, ranked: true }, key);
    await match.move("rounds", { guesses: match.first.open.map((game) => ({ game, guess: ["2C", "3C"] })) });
    await match.move("resign");
    await player.go("/cards/leaderboard");
    await player.reads(".ranking tbody th", [`${name} provisional`]);
    await player.check("cards-leaderboard");
    await player.choose("1");
    await player.sees("No one has played");
    await player.sees("3.462");
  }));
});
