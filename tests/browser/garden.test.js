import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually } from "../api/support/server.js";
import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { earnGuessAt, openGame, openGuessable, place, predict, square, tap } from "./support/garden.js";

const KEYBOARD_UP = { width: 360, height: 320 };
const PIECES = ["Large grey plant", "Small white Buddha", "Large black stone", "Small grey stone"];

describe("a garden game", () => {
  const { server, play } = sharedBrowser();

  for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    it(`is won by clicks alone on a ${name}`, () => play(device, async (player) => {
      const game = await openGame(player, server, "Plant leftof Water");
      await place(player, "Water", 2, 3);
      await predict(player, "white");
      await player.sees("Not so. Garden 3 breaks the rule.");
      await player.reads(".stamp", ["Breaks · garden 3"]);
      const [squares, stamp] = await Promise.all([".squares", ".stamp p"].map((part) => player.page.locator(part).boundingBox()));
      assert.ok(stamp.y >= squares.y + squares.height - 1, "the stamp covers no square");
      await place(player, "Large white plant", 4, 1);
      await player.reads(".stamp", [""]);
      await predict(player, "white");
      await player.sees("1 of 5 right · 2 strokes");
      for (const [at, piece] of PIECES.entries()) {
        await place(player, piece, 1, at + 1);
        await predict(player, "white");
      }
      for (const part of [".board", ".palette", ".predictions", ".remark", ".entry.newest"]) {
        const { x, y, width, height } = await player.page.locator(part).boundingBox();
        assert.ok(x >= 0 && y >= 0 && x + width <= device.viewport.width && y + height <= device.viewport.height, `${part} is in view`);
      }

      await player.press("Guess");
      await tap(player, "at least", "1", "Water");
      await player.sees(/contradicts? it/);
      const { refuted_by: refuting } = await spendGuess(player);
      await player.sees("Not the rule.");
      assert.ok(refuting.includes(2));
      await player.reads(".entry.newest .tag", ["Counterexample"]);
      await player.check("garden-counterexample");
      await player.find("button", "Clear").waitFor();
      const [tag, pile] = await Promise.all([".entry.newest .tag", ".pile"].map((part) => player.page.locator(part).boundingBox()));
      assert.ok(tag.x >= pile.x && tag.y >= pile.y && tag.x + tag.width <= pile.x + pile.width, "the tag is not clipped");

      await player.press("Guess");
      await player.sees(/contradicts? it/);
      assert.equal(await player.page.locator(".contradiction").count(), refuting.length + 1);
      await player.check("garden-guessing");
      await tap(player, "Remove", "Water", "right of", "Plant");
      await player.sees("It fits every garden on the table.");
      await player.press("Guess this rule");
      await player.sees("You found the rule");
      await player.sees("Checked: the secret never changed");
      await player.reads(".score li", ["6 gardens", "2 guesses", "0 hints"]);
      await player.reads(".share-text", [`Karensansui: solved in 8 strokes 🍂🌿🌿🌿🌿🌿❌🌸 ${server.url}/#/`]);
      await player.sees(/simple rival|another rule/);
      await player.check("garden-won");
      assert.equal((await game.view()).status, "won");
    }));
  }

  async function spendGuess(player) {
    const [reply] = await Promise.all([player.page.waitForResponse(/guesses$/), player.press("Guess it anyway")]);
    return reply.json();
  }

  it("teaches itself in a guided game", () => play(PHONE, async (player) => {
    await player.go("/");
    await player.sees("Learn by playing");
    await player.check("garden-home");
    await player.follow(/^Learn by playing/);
    await player.sees("Only the first has a Buddha and a pond. Which matters? Choose one below.");
    await player.check("garden-guided");
    await player.press("Guess");
    await player.sees("guessing must be earned");
    await player.press("Build");
    await player.choose("Large white Buddha");
    await player.sees("to see what a Buddha does alone");
    await square(player, 1, 2).click();
    await player.sees("Will this garden follow the rule?");
    await place(player, "Water", 2, 2);
    await predict(player, "white");
    await player.sees("It could still be a Buddha or a pond.");
    await square(player, 2, 2).click();
    await predict(player, "white");
    await player.sees("Not so. It breaks the rule. Do you see which piece matters? Each garden costs a stroke");
    await player.check("garden-guided-deduction");
    await place(player, "Large black stone", 1, 1);
    await predict(player, "black");
    await player.sees("Tap a garden above");
    await player.press("Start from garden 5");
    for (const column of [2, 3, 4]) {
      await place(player, "Water", 3, column);
      await predict(player, "white");
      assert.doesNotMatch(await player.page.locator(".remark").textContent(), /water|pond/i);
    }
    await player.sees("Now tap Guess");
    await player.press("Guess");
    await tap(player, "at least", "1", "Water");
    await player.press("Guess this rule");
    await player.follow("Play level 1");
    await player.find("heading", "Level 1").waitFor();
  }));

  it("has an editor that undoes, clears and starts from a judged garden", () => play(PHONE, async (player) => {
    await openGame(player, server, "atleast 1 Water");
    const drawn = () => player.page.locator(".board .garden").getAttribute("aria-label");
    await place(player, "Small grey Buddha", 2, 3);
    await place(player, "Water", 2, 4);
    const built = "Row 2: small grey Buddha in column 3, water in column 4.";
    assert.equal(await drawn(), built);
    await square(player, 2, 4).click();
    await place(player, "Empty", 2, 3);
    assert.equal(await drawn(), "Nothing but gravel.");
    await player.press("Undo");
    await player.press("Undo");
    await player.press("Clear");
    await player.press("Undo");
    assert.equal(await drawn(), built);

    await player.press("Show all gardens");
    await player.choose("By flag");
    await player.check("garden-by-flag");
    const black = await player.find("list", "Gardens that break the rule").getByRole("img").getAttribute("aria-label");
    await player.press("Start from garden 2");
    assert.equal(await drawn(), black);

    player.provoke("/gardens", 409);
    await player.press(/^Predict black/);
    await player.sees("That garden is already on the table.");
  }));

  it("is played by keyboard alone", () => play(DESKTOP, async (player) => {
    const game = await openGuessable(player, server);
    const keys = async (...names) => {
      for (const name of names) await player.page.keyboard.press(name);
    };
    const tabTo = async (locator) => {
      for (let tabs = 0; !(await locator.evaluate((element) => element === document.activeElement)); tabs++) {
        assert.ok(tabs < 40, `Tab never reached ${locator}`);
        await keys("Tab");
      }
    };
    await tabTo(square(player, 1, 1));
    await keys("ArrowDown", "ArrowRight", "Space");
    await tabTo(player.find("button", /^Predict black/));
    await keys("Enter");
    await player.sees("Right. Garden 8 breaks the rule.");
    assert.equal((await game.view()).table[7].garden[1][1], "large black stone");

    await keys("Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter");
    await tabTo(player.find("button", "at least"));
    await keys("Enter", "Tab", "Enter", "Tab", "Tab", "Tab", "Enter");
    await player.sees("It fits every garden");
    await tabTo(player.find("button", "Guess this rule"));
    await keys("Enter");
    await player.sees("You found the rule");
  }));

  it("moves in the palette the way that the arrows point", () => play(DESKTOP, async (player) => {
    await openGame(player, server, "atleast 1 Water");
    await player.choose("Large black stone");
    for (const [key, piece] of [["Down", "Large black plant"], ["Right", "Small white plant"], ["Down", "Small white Buddha"], ["Up", "Small white plant"]]) {
      await player.page.keyboard.press(`Arrow${key}`);
      assert.equal(await player.page.locator(".palette :checked:focus").getAttribute("aria-label"), piece);
    }
  }));

  it("closes the guess on Escape or Back, and makes it on Enter", () => play(DESKTOP, async (player) => {
    const game = await openGuessable(player, server);
    for (const leave of [() => player.page.keyboard.press("Escape"), () => player.page.goBack()]) {
      await player.press("Guess");
      await player.sees("What is the rule?");
      await leave();
      await player.find("button", "Clear").waitFor();
    }
    await player.press("Guess");
    const box = player.find("textbox", "Rule as text");
    const enterUntil = (isDone) => eventually(async () => (await box.press("Enter", { timeout: 500 }).catch(() => {}), isDone()));
    await box.fill("atleast 15 Water");
    await enterUntil(() => player.page.locator("button:focus", { hasText: "Guess it anyway" }).count());

    // The reading is held back, as on a slow network, so this Enter comes before it.
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await player.page.route("**/explain", async (route) => (await released, route.continue()));
    await box.fill("it has a pond");
    await box.press("Enter");
    release();
    await player.sees("It fits every garden");
    assert.equal((await game.view()).guesses.length, 0);
    await enterUntil(() => player.page.getByText("You found the rule").count());
    assert.equal((await game.view()).guesses.length, 1);
  }));

  it("offers readings as buttons, points out a guess that was tried, and stays above the keyboard", () => play({ ...PHONE }, async (player) => {
    await openGuessable(player, server);
    await player.press("Guess");
    const box = player.find("textbox", "Rule as text");
    await box.fill("no stones");
    await player.reads(".chip", ["at most", "0", "Stone"]);
    player.provoke("/explain", 422);
    await box.fill("two ponds");
    await player.reads(".readings button", ["There are exactly 2 water squares.", "There are at least 2 water squares."]);
    await player.reads(".refusal .notice", ["People read this in two ways."]);
    assert.equal(await player.page.locator(".chip:visible, .key:visible").count(), 0);
    await player.check("garden-readings");

    const assertInSight = async (...parts) => {
      for (const part of parts) {
        const { y, height } = await player.page.locator(part).first().boundingBox();
        assert.ok(y >= 0 && y + height <= KEYBOARD_UP.height, `${part} is in sight`);
      }
    };
    await player.page.setViewportSize(KEYBOARD_UP);
    await player.page.locator(".guess.typing").waitFor();
    await assertInSight(".readings button:last-child", "textarea", ".guess-actions");
    await player.check("garden-keyboard-readings");
    await player.press("There are at least 2 water squares.");
    await player.sees(/fits every|contradict/);
    await assertInSight(".sentence", "textarea", ".fit", ".guess-actions");
    await player.check("garden-keyboard");
    await player.press(/^Guess (this|it)/);
    await player.page.setViewportSize(PHONE.viewport);
    await player.sees("Not the rule.");
    assert.match(await player.page.locator(".journal li").textContent(), /^Guess “there are at least 2 water squares” fails on garden \d+\.$/);

    await player.press("Guess");
    await box.fill("not fewer than two ponds, or 9 or more");
    await player.sees("This rule was tried before, as guess 1.");
    await box.fill("a xylophone");
    await player.press("Clear it, and tap instead");
    await tap(player, "at least", "1", "Water");
    await player.press("Guess this rule");
    await player.sees("You found the rule");
  }));

  it("keeps the builder's joining words in reach on a small phone", () => play(PHONE, async (player) => {
    await openGuessable(player, server);
    await player.press("Guess");
    await tap(player, "at least", "2", "Stone", "and…", "Water", "above", "Plant", "or…", "exactly");
    await player.page.locator(".guess *").evaluateAll((parts) => parts.forEach((part) => part.scrollTo(0, 0)));
    const hidden = await player.page.locator(".rule-actions button").evaluateAll((keys) => keys.filter((key) => {
      const { x, width, bottom } = key.getBoundingClientRect();
      return !key.contains(document.elementFromPoint(x + width / 2, bottom - 2));
    }).map((key) => key.textContent));
    assert.deepEqual(hidden, []);
    await player.check("garden-long-guess");
  }));

  it("lets the keyboard scroll the meaning of a long rule", () => play(PHONE, async (player) => {
    await openGuessable(player, server);
    await player.press("Guess");
    await player.find("textbox", "Rule as text").fill("Large Plant above Water and Stone leftof Buddha and not Black adjacent White");
    await player.page.locator(".meaning figcaption").nth(1).waitFor();
    await player.find("button", "and…").press("Shift+Tab");
    await player.page.keyboard.press("End");
    await player.page.waitForFunction(() => document.querySelector(".slate:focus")?.scrollTop > 0);
    await player.check("garden-long-meaning");
  }));

  it("ends with strokes against par, and a review in words", () => play(PHONE, async (player) => {
    const level = { level: 2, rulebook: "full", seed: "review" };
    const game = await server.open("/v1/garden/games", level);
    const rule = await earnGuessAt(server, game, level);
    await player.go(`/garden/game/${game.id}/${game.token}`);
    await player.press("Shapes");
    await player.find("dialog").getByText(game.first.shapes).waitFor();
    await player.press("Close");
    await player.press("Guess");
    await player.find("textbox", "Rule as text").fill(rule);
    await player.press("Guess this rule");
    await player.reads(".against-par", ["5 strokes, 4 under par of 9"]);
    const { steps } = await server.get(`${game.path}/review`);
    await player.sees(/was the best one built/);
    await player.click(player.find("radiogroup", "Step to review").getByRole("radio").nth(1));
    await player.sees(`After garden 3, ${steps[1].fitting} of this level's secrets fitted. The table also allowed “`);
    assert.equal(await player.page.locator(".review code").count(), 0);
    await player.page.locator(".moments").scrollIntoViewIfNeeded();
    await player.check("garden-review");
  }));

  it("explains and offers the classic rulebook, which a link opens unless it names the other", () => play(PHONE, async (player) => {
    await player.go("/");
    await player.choose("Classic");
    await player.sees("Classic: a secret only counts");
    await player.follow(/^New game/);
    await player.find("heading", "Classic 1").waitFor();
    await player.go("/garden/new/2");
    await player.find("heading", "Classic 2").waitFor();
  }));

  it("gives hints, can be given up, and resumes the day's garden", () => play(DESKTOP, async (player) => {
    await player.go("/");
    await player.choose("3");
    await player.follow(/^Today's garden/);
    await player.press("Hint");
    await player.press(/^Take a hint/);
    await player.page.locator("dialog li").waitFor();
    await player.check("garden-hint");
    await player.press("Close");
    const address = player.page.url();
    const view = await server.get(`/v1/garden/games/${address.split("/").at(-1)}`);
    assert.deepEqual([view.level, view.rulebook], [2, "full"], "whichever level is chosen");
    await player.reads(".journal li", [`Hint ${view.hints[0].text}`]);

    await player.go("/");
    await player.sees("Continue");
    await player.check("garden-home-again");
    await player.go(`/garden/daily/${view.daily}/2/full`);
    await player.press("Give up");
    assert.equal(player.page.url(), address);
    await player.find("dialog").getByRole("button", { name: "Give up" }).click();
    await player.sees("The Master's rule");
    const { reveal } = await server.get(`/v1/garden/games/${view.id}`);
    await player.reads(".secret > *", [reveal.sentence, reveal.secret]);
    await player.sees(`/#/garden/daily/${view.daily}/2/full`);
  }));
});
