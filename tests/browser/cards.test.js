import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { NUMBERS, pick, rowsReach, sessionId, setNumbers } from "./support/cards.js";

/** The five headings have room between them, and each stands over its number. */
async function assertHeadingsFit({ page }) {
  const textBoxes = (selector) => page.locator(selector).evaluateAll((cells) => cells.slice(0, 5).map((cell) => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    return range.getBoundingClientRect().toJSON();
  }));
  const [headings, numbers] = [await textBoxes(".history thead th:not(.words)"), await textBoxes(".history tbody td")];
  headings.forEach(({ left, width }, at) => {
    assert.ok(at === 0 || left - headings[at - 1].right >= 5, `heading ${at + 1} is too near the one before`);
    assert.ok(Math.abs(left + width / 2 - numbers[at].left - numbers[at].width / 2) < 1.5, `heading ${at + 1} is off its column`);
  });
}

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
        if (view.turn === 2) await player.check("cards-guessing").then(() => assertHeadingsFit(player));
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
    await player.sees("Lower, Ranks and Higher add up to 4, but your hand has only 2 cards.");
    await player.check("cards-answering");
    for (const [at, { feedback }] of history.slice(0, -1).entries()) {
      await setNumbers(player, feedback);
      await player.press("Answer");
      await rowsReach(player, at + 1);
    }
    await player.confirm("That's my hand", "No, go back");
    await player.confirm("That's my hand", "Yes, it is");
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
    await player.follow("Continue You guess: 5 cards");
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

  it("keeps a half-entered answer, asks before later answers go, and fits five cards", () => play(PHONE, async (player) => {
    const { history } = await server.post("/v1/cards/solve", { answer: "2C 7D 9H QH AS" });
    const shown = () => player.page.locator(".answer label:has(:checked)").allTextContents();
    const numbers = ({ feedback }) => Object.values(NUMBERS).map((key) => String(feedback[key]));
    await player.go("/cards/think/5");
    await player.press(/^Keep it in your head/);
    for (const [at, step] of history.slice(0, 3).entries()) {
      await setNumbers(player, step.feedback);
      await player.page.reload();
      await player.sees(`Guess ${at + 1}, of`);
      assert.deepEqual(await shown(), numbers(step));
      await player.press("Answer");
      await rowsReach(player, at + 1);
      assert.deepEqual(await shown(), ["0", "0", "0", "0", "0"]);
    }
    await player.page.locator(".history").scrollIntoViewIfNeeded();
    await player.check("cards-five-answers");
    await assertHeadingsFit(player);

    await player.press("Change answer 1");
    await player.sees("your 2 later answers go too");
    await player.press("Leave it");
    await rowsReach(player, 3);
    await player.confirm("Change answer 2", "Change it");
    await player.sees("Guess 2, of");
    await player.page.reload();
    await player.sees("Guess 2, of");
    assert.deepEqual(await shown(), numbers(history[1]));
  }));

  it("finds an earlier slip, and goes back to it", () => play(PHONE, async (player) => {
    const { history } = await server.post("/v1/cards/solve", { answer: "7H QS" });
    const answer = async (numbers, rows) => {
      await setNumbers(player, numbers);
      await player.press("Answer");
      if (rows) await rowsReach(player, rows);
    };
    await player.go("/cards/think/2");
    await player.press(/^Keep it in your head/);
    await player.press("What the numbers mean");
    await player.press("Close");
    await answer([0, 1, 0, 1, 0], 1);
    await player.press("Change answer 1");
    await player.sees("Guess 1, of 1,326");
    await player.press("Answer");
    await rowsReach(player, 1);
    player.provoke("/feedback", 422);
    await answer([2, 2, 0, 0, 0]);
    await player.sees("Ranks and Suits must each be at least 2.");
    await player.check("cards-slip");

    await player.press("Find a slip");
    await pick(player, ["7H", "QS"]);
    await player.press("Check my answers");
    await player.sees(/The slip is in answer 1, .*Lower is 0, not 1\./);
    await player.check("cards-slip-found");
    await player.press("Go back to it");
    await player.sees("Guess 1, of 1,326");
    await player.press("Answer");
    await player.reads(".history td:not(:last-child)", Object.values(NUMBERS).map((key) => String(history[0].feedback[key])));
  }));
});
