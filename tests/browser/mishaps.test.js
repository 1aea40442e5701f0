// What goes wrong on a real phone: double taps, reloads and a network that comes and goes.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually } from "../api/support/server.js";
import { PHONE, sharedBrowser } from "./support/browser.js";
import { rowsReach, sessionId, setNumbers } from "./support/cards.js";
import { openGame, openGuessable, square, tap } from "./support/garden.js";

const posts = (requests) => requests.filter((request) => request.startsWith("POST")).map((request) => request.split("/").at(-1));

describe("a mishap", () => {
  const { server, play } = sharedBrowser({ flags: ["--call-samples", 1e6, "--job-threads", 1] });

  it("of a double tap makes one move in the garden", () => play(PHONE, async (player) => {
    const game = await openGuessable(player, server);
    await player.doubleTap(square(player, 1, 1), () => player.find("button", "Row 1, column 1: large black stone").waitFor());
    await player.find("button", "Row 1, column 1: empty").waitFor();
    await player.press("Guess");
    await tap(player, "at least", "2", "Water");
    await player.sees(/fits every|contradict/);
    const requests = player.requests();
    await player.doubleTap(player.find("button", /^Guess (this|it)/), () => player.find("button", /^Predict black/).waitFor());
    await player.press("Hint");
    await player.doubleTap(player.find("button", /^Take a hint/), () => player.sees("3 left"));
    await player.press("Close");
    assert.deepEqual(posts(requests).filter((name) => !["explain", "generate"].includes(name)), ["guesses", "hints"]);
    assert.equal((await game.view()).turn, 7);
  }));

  it("of a double tap gives one answer and adds no row", () => play(PHONE, async (player) => {
    const { history } = await server.post("/v1/cards/solve", { answer: "3C KH" });
    await player.go("/cards/think/2");
    await player.press(/^Keep it in your head/);
    await setNumbers(player, history[0].feedback);
    const requests = player.requests();
    await player.doubleTap(player.find("button", "Answer"), () => rowsReach(player, 1));
    assert.equal((await server.get(`/v1/cards/guessers/${sessionId(player)}`)).turn, 1);

    player.provoke("/estimate", 422);
    await player.go("/dice?e=1d6&method=1e7");
    await player.doubleTap(player.find("button", "Run it as a job"), () => player.sees("10,000,000 samples, good"));
    assert.equal(await player.page.locator(".dice-row").count(), 1);
    assert.deepEqual(posts(requests), ["feedback", "estimate", "jobs"]);
  }));

  it("of a reload loses no rule, half made or whole", () => play(PHONE, async (player) => {
    await openGame(player, server, "atleast 1 Water");
    await player.press("Guess");
    await tap(player, "at least", "2", "Stone", "and…", "Water", "above");
    await player.page.reload();
    await player.reads(".chip", ["at least", "2", "Stone", "and", "Water", "above", ""]);
    await tap(player, "Plant");
    await player.sees(/contradict/);

    await player.go("/garden/compose");
    await player.find("heading", "Challenge your friends").waitFor();
    await player.find("textbox", "Rule as text").fill("exactly 3 ponds");
    await player.page.reload();
    await player.reads(".chip", ["exactly", "3", "Water"]);
  }));

  it("of a long outage is got over, in a rule, in dice and in a job", () => play(PHONE, async (player) => {
    await openGuessable(player, server);
    await player.press("Guess");
    await player.outage(() => tap(player, "at least", "1", "Water"));
    await player.press("Guess this rule");
    await player.sees("You found the rule");

    await player.go("/dice?e=3d6");
    await player.sees("3 to 18");
    await player.outage(() => player.find("textbox", "Dice expression").fill("4d6"));
    await player.sees("4 to 24");

    player.provoke("/estimate", 422);
    await player.go("/dice?e=50d6&method=1e10");
    await player.press("Run it as a job");
    await player.find("progressbar").waitFor();
    await player.outage(() => {});
    await player.press("Cancel");
    await player.sees("The job was cancelled.");
    await player.reads("#banner", [""]);
  }));

  it("of a guess from a tab that is a move behind keeps the guess, and says so", () => play(PHONE, async (player) => {
    const game = await openGuessable(player, server);
    await player.press("Guess");
    await tap(player, "at least", "1", "Water");
    await player.sees("It fits every garden");
    await game.move("hints");
    player.provoke("/guesses", 409);
    await player.press("Guess this rule");
    await player.sees("your last move was not made");
    await player.press("Guess this rule");
    await player.sees("You found the rule");
  }));

  it("of a lost reply is told as that, and its notice leaves the buttons on a small screen", () => play({ ...PHONE, viewport: { width: 360, height: 580 } }, async (player) => {
    const game = await openGame(player, server, "atleast 1 Water");
    const assertButtonsInSight = async () => {
      const { y, height } = await player.page.locator(".predictions").boundingBox();
      assert.ok(y + height <= 580, `the buttons end at ${y + height}`);
    };
    player.provoke("/gardens", "ERR_FAILED");
    await player.page.route("**/gardens", async (route) => (await route.fetch(), route.abort()));
    await player.press(/^Predict black/);
    await eventually(async () => (await player.page.evaluate(() => window.skipPauses()), player.page.locator(".workbench .notice:not(:empty)").count()));
    await assertButtonsInSight();
    await player.page.unrouteAll();

    player.provoke("/gardens", 409);
    await square(player, 1, 1).click();
    await player.press(/^Predict black/);
    await player.sees("Your earlier move was made, though its reply was lost");
    await assertButtonsInSight();
    await player.check("garden-lost-reply");
    assert.equal((await game.view()).turn, 1);
  }));
});
