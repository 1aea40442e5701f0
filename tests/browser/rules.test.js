import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { RELATION_PICTURES } from "../../server/web/garden/relation-pictures.js";
import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { place, predict, tap } from "./support/garden.js";

describe("rules in the browser", () => {
  const { server, play } = sharedBrowser();

  it("are built by tapping, in step with the text", () => play(PHONE, async (player) => {
    await player.go("/garden/compose");
    const box = player.find("textbox", "Rule as text");
    const chip = (name) => player.find("group", "Your rule").getByRole("button", { name, exact: true }).click();
    await tap(player, "exactly", "2", "Stone", "and…", "not", "Black", "above");
    assert.equal(await box.inputValue(), "exactly 2 Stone and not Black above …");
    await tap(player, "Small", "xor…", "at most", "more", "42", "Empty");
    await chip("Stone");
    await tap(player, "or…", "Grey", "adjacent", "Water", "not");
    await chip("and");
    await tap(player, "or");
    const rule = "not ((exactly 2 Stone or Grey adjacent Water or not Black above Small) xor atmost 42 Empty)";
    assert.equal(await box.inputValue(), rule);
    await player.reads(".sentence", [(await server.post("/v1/garden/explain", { rule })).sentence]);
    await player.check("rule-long");

    await box.fill("ponds next to rocks or at least 3 gray");
    await player.reads(".chip", ["Water", "adjacent", "Stone", "or", "at least", "3", "Grey"]);
    await chip("3");
    await tap(player, "Remove");
    assert.equal(await box.inputValue(), "Water adjacent Stone");

    player.provoke("/explain", 422);
    await box.fill("atleast 2 Watter");
    await player.reads("mark", ["Watter"]);
    assert.match(await player.find("alert").filter({ hasText: /./ }).textContent(), /Water/);
    await player.check("rule-misspelt");
  }));

  it("go to a friend as a link, whose token never reaches an address on the server", () => play(DESKTOP, async (author) => {
    await author.go("/garden/compose");
    author.provoke("/games", 422);
    await tap(author, "at least", "0", "Plant");
    await author.press("Make the link");
    await author.find("alert").filter({ hasText: /./ }).waitFor();
    await author.find("textbox").fill("atleast 1 Plant");
    await author.reads(".examples b", ["White", "White", "Black", "Black"]);
    await author.check("rule-compose");
    await author.press("Make the link");
    const link = await author.page.locator(".share-text").textContent();
    await author.check("rule-link");
    await author.go("/");
    await author.find("link", /^Your challenge/).click();
    await author.reads(".share-text", [link]);

    await play(PHONE, async (friend) => {
      const token = link.split("/").at(-1);
      const asked = [];
      friend.page.on("request", (request) => asked.push(request.url().split("#")[0]));
      await friend.page.goto(`${link}.`);
      await friend.find("heading", "A friend's rule").waitFor();
      assert.doesNotMatch(await friend.page.locator("main").textContent(), /at ?least 1 plant/i);
      await place(friend, "Small black plant", 1, 1);
      await predict(friend, "white");
      assert.deepEqual([...asked, friend.page.url()].filter((url) => url.includes(token)), []);
      await friend.press("Help");
      await friend.check("garden-help");
    });
    await author.sees("Garden 3 is white.");
    await author.find("link", "Let them play on this device").click();
    await author.find("button", "Clear").waitFor();
    await author.reads(".secret", []);
  }));

  it("are pictured truly in the help", async () => {
    for (const { rule, cases } of RELATION_PICTURES) {
      for (const { garden, follows, why } of cases) {
        assert.equal((await server.post("/v1/garden/judge", { rule, garden })).follows, follows, `${rule}: ${why}`);
      }
    }
  });
});
