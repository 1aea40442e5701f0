import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { NUMBERS, pick, rowsReach, sessionId, setNumbers } from "./support/cards.js";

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
    await player.go("/cards/think/2");
    await player.press(/^Keep it in your head/);
    player.provoke("/feedback", 422);
    await setNumbers(player, [0, 2, 0, 2, 0]);
    await player.press("Answer");
    await player.sees("No hand fits those numbers");
    await player.check("cards-answering");
    for (const [at, { feedback }] of history.slice(0, -1).entries()) {
      await setNumbers(player, feedback);
      await player.press("Answer");
      await rowsReach(player, at + 1);
    }
    await player.press("That's my hand");
    await player.sees(`The house found it in ${history.length} guesses.`);
    assert.equal(await player.page.locator(".felt .hand").getAttribute("aria-label"), "3 of clubs and king of hearts");
  }));

  it("keeps picked cards and every unfinished game, and spends no turn on a guess already made", () => play(PHONE, async (player) => {
    await player.go("/cards");
    await player.choose("5");
    await player.press(/^You guess/);
    const hand = ["2C", "5D", "9H", "QS", "AS"];
    await pick(player, hand.slice(0, 3));
    await player.page.reload();
    await player.sees("Pick 2 cards");
    await pick(player, hand.slice(3));
    await player.press("Guess");
    await rowsReach(player, 1);
    await pick(player, [...hand].reverse());
    const requests = player.requests();
    await player.find("button", "Already guessed").press("Enter");
    const first = player.page.url();

    await player.go("/cards");
    await player.choose("1");
    await player.press(/^You guess/);
    await player.press("Give up");
    await player.click(player.find("dialog").getByRole("button", { name: "Give up" }));
    await player.sees("The hand was");
    await player.go("/cards");
    await player.click(player.find("link", "Continue You guess: 5 cards"));
    assert.equal(player.page.url(), first);
    assert.deepEqual(requests.filter((request) => request.endsWith("/guesses")), []);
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
