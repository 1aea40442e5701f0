import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { WORD_PICTURES } from "../../server/web/garden/word-pictures.js";
import { PHONE, sharedBrowser } from "./support/browser.js";
import { tap } from "./support/garden.js";

describe("rules in the browser", () => {
  const { server, play } = sharedBrowser();

  it("are built by tapping, in step with the text", () => play(PHONE, async (player) => {
    await player.go("/garden/compose");
    const box = player.find("textbox", "Rule as text");
    const chip = (name) => player.find("group", "Your rule").getByRole("button", { name, exact: true }).click();
    await tap(player, "exactly", "2", "Stone", "and…", "not", "Black", "above");
    assert.equal(await box.inputValue(), "exactly 2 Stone and not Black above …");
    await tap(player, "Small", "xor…", "at most", "more…", "42", "Empty");
    await chip("Stone");
    await tap(player, "or…", "Grey", "adjacent", "Water", "not");
    await chip("and");
    await tap(player, "or");
    const rule = "not ((exactly 2 Stone or Grey adjacent Water or not Black above Small) xor atmost 42 Empty)";
    assert.equal(await box.inputValue(), rule);
    await player.reads(".sentence", [(await server.post("/v1/garden/explain", { rule })).sentence]);
    await player.check("rule-long");

    await box.fill("a pond next to a rock, or at least 3 gray");
    await player.reads(".chip", ["Water", "adjacent", "Stone", "or", "at least", "3", "Grey"]);
    await chip("3");
    await tap(player, "Remove");
    assert.equal(await box.inputValue(), "Water adjacent Stone");

    player.provoke("/explain", 422);
    await box.fill("atleast 2 Watter");
    await player.reads("mark", ["Watter"]);
    assert.match(await player.find("alert").filter({ hasText: /./ }).textContent(), /"water"/);
    await player.check("rule-misspelt");
  }));

  it("can be of every kind, and are shown by a garden that follows and one that does not", () => play(PHONE, async (player) => {
    await player.go("/garden/compose");
    for (const [rule, ...keys] of [
      ["exactly 2 Large Black Stone in Corner", "exactly", "2", "Stone", "add a word…", "Black", "Small", "Large", "in…", "Corner"],
      ["odd Water", "other…", "odd", "Water"],
      ["more Piece in Top than Plant", "other…", "more", "Piece", "in…", "Top", "Plant"],
      ["asmany Grey as Feature in Edge", "other…", "as many", "Grey", "Feature", "in…", "Edge"],
      ["every Buddha samerow Water", "every", "Buddha", "same row", "Water"],
      ["every Stone is Small White", "every", "Stone", "is", "White"],
      ["every Water is in Centre", "every", "Water", "is", "in…", "Centre"],
      ["White Plant samecolumn Empty", "Plant", "add a word…", "White", "done", "same column", "Empty"],
    ]) {
      await tap(player, ...keys);
      if (rule.endsWith("Small White")) {
        await player.click(player.find("group", "Your rule").getByRole("button", { name: "White" }));
        await tap(player, "Small");
        await player.check("rule-thing");
        await tap(player, "done");
      }
      assert.equal(await player.find("textbox", "Rule as text").inputValue(), rule);
      const [chips, { sentence }] = [await player.page.locator(".chip").allTextContents(), await server.post("/v1/garden/explain", { rule })];
      await player.reads(".meaning > *", ["follows", sentence, "breaks"]);
      await tap(player, "Remove");
      await player.find("textbox", "Rule as text").fill(sentence);
      await player.reads(".chip", chips);
      await tap(player, "Remove");
    }
    await player.check("rule-empty");
    await tap(player, "every", "Stone");
    await player.check("rule-relations");
  }));

  it("begin as plain counts at level 1", () => play(PHONE, async (player) => {
    await player.go("/garden/new/1/full");
    await player.press("Guess");
    await player.reads(".keys button, .rule-actions button", ["at least", "at most", "exactly", "other kinds of rule…", "remove", "help"]);
    await player.check("rule-level-1");
    await tap(player, "other kinds of rule…", "Water", "above", "Stone", "and…");
    await player.press("Help with the words");
    await player.check("rule-help");
  }));

  it("are pictured truly in the help", async () => {
    for (const { rule, cases } of WORD_PICTURES) {
      for (const { garden, follows, why } of cases) {
        assert.equal((await server.post("/v1/garden/judge", { rule, garden })).follows, follows, `${rule}: ${why}`);
      }
    }
  });
});
