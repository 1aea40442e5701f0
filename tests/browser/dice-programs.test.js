import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { box, link, savedLines } from "./support/dice.js";

const editor = (player) => player.find("textbox", "AnyDice program");
const caret = (player) => editor(player).evaluate(({ value, selectionStart, selectionEnd }) => value.slice(selectionStart, selectionEnd));

async function paste(player, text) {
  await player.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await player.page.keyboard.press("Control+V");
}

describe("AnyDice's programs in the browser", () => {
  const { play } = sharedBrowser({ flags: ["--call-exact-steps", 2e7] });

  it("are run as soon as they are pasted, and their outputs keep their names as text", () => play(PHONE, async (player) => {
    await player.go("/dice");
    await player.sees("3 to 18");
    await box(player).focus();
    await paste(player, '\\ Two ways \\\r\noutput 2d6 named "<img src=x>"\r\noutput d{1, 7} named "=1+1"\r\noutput d{}');
    await player.reads(".outputs tbody tr > *", [
      "<img src=x>", "16.67%", "7", "2.42", "2 to 12",
      "=1+1", "50%", "4", "3", "1 to 7",
      "output 3", "", "It has no outcomes.",
    ]);
    assert.deepEqual(await Promise.all([".dice-row", ".canvas .series", "main img"].map((all) => player.page.locator(all).count())), [1, 2, 0]);
    await player.check("program");
    assert.equal((await savedLines(player)).at(-1), `"'=1+1",7,0.5,1,0.5,exact,,`);
    await player.sees("The file leaves out “output 3”");

    await editor(player).fill("d4");
    await player.sees("1 to 4");
    assert.equal(await box(player).inputValue(), "d4");
    await player.find("slider").focus();
    await paste(player, "output 2^60 + d2");
    await player.sees("A browser rounds values of over 15 digits");
    await player.press(/^loop N over/);
    await player.sees("best 3 of 6");
  }));

  it("are typed from the keyboard, with the mistake marked in its line", () => play(DESKTOP, async (player) => {
    const { keyboard } = player.page;
    player.provoke("/v1/dice/", 422);
    await player.go("/dice?e=");
    await box(player).focus();
    await keyboard.type("loop N over {1..2} {");
    await editor(player).waitFor();
    await keyboard.type("\noutput Nd4\n}");
    await player.sees("2 outputs");
    assert.equal(await editor(player).inputValue(), "loop N over {1..2} {\n  output Nd4\n}");
    await keyboard.press("Tab");
    assert.equal(await editor(player).evaluate((element) => element === document.activeElement), false);

    await editor(player).fill(`\\ 🎲 \\\n${"X: 3d6\n".repeat(60)}output X + WRONG\noutput 2`);
    await player.sees(/^Line 62: /);
    await player.reads(".wrong:nth-child(62) mark", ["WRONG"]);
    await player.press("Go to line 62");
    assert.equal(await caret(player), "WRONG");
    await player.check("program-mistake");
    await keyboard.type("100");
    await player.sees("103 to 118");

    await editor(player).fill("if 1 { output d3 }");
    await player.sees("1 to 3");
  }));

  it("can be read with fifty outputs, and travel in a link that cannot be cut in silence", () => play(PHONE, async (player) => {
    const program = `${"\\ A line of comment, to make the link long. \\\n".repeat(20)}loop N over {1..50} { output Nd6 named "[N] dice" }`;
    await player.go(link(program));
    await player.sees("50 outputs");
    assert.equal(await player.page.locator(".canvas .line").count(), 50);
    await player.check("program-fifty");
    for (const name of ["2 dice", "50 dice"]) await player.click(player.find("checkbox", name));
    await player.sees("2 of 50 outputs drawn.");
    await player.choose("At least");
    await player.find("slider").press("Home");
    await player.find("slider").press("ArrowRight");
    await player.press("Share");
    const shared = await player.page.locator(".share-text").textContent();
    assert.ok(shared.length < program.length / 2, shared);

    await play(DESKTOP, async (friend) => {
      await friend.page.goto(`${shared}).`);
      await friend.sees("2 of 50 outputs drawn.");
      assert.equal(await editor(friend).inputValue(), program);
      assert.equal(await friend.find("slider").getAttribute("aria-valuetext"), "At least 3; 2 dice: 97.22%; 50 dice: 100%");
      await friend.press("Draw all");
      await friend.page.getByText("The numbers").click();
      await friend.reads(".number-table tbody tr:nth-child(3) > :nth-child(-n+4)", ["3", "66.67%", "97.22%", "100%"]);
      await friend.page.goto(shared.slice(0, -9));
      await friend.sees("This link was cut short");
    });
  }));

  it("are offered as a job when they are too much for a call", () => play(PHONE, async (player) => {
    player.provoke("/programs", 422);
    await player.go(link("function: f S:s { result: 1@S * 2@S - 9@S }\noutput [f 12d10]"));
    await player.press("Run it as a job");
    await player.sees("1 output");
    await play(DESKTOP, async (friend) => {
      await friend.page.goto(player.page.url());
      await friend.sees("1 output");
    });
  }));
});
