// Priced decks in the browser: a game, a season's board, and a class's contest.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";

import { register } from "../api/support/arena.js";
import { houseCost, houseTree, priceOf } from "../api/support/cards.js";
import { startServer } from "../api/support/server.js";
import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { pick, rowsReach, sessionId } from "./support/cards.js";

const grouped = (cost) => cost.toLocaleString("en");

async function upload(player, tree) {
  await player.page.getByLabel(/^A tree/).setInputFiles({ name: "tree.txt", mimeType: "text/plain", buffer: Buffer.from(tree) });
  await player.press("Score it");
}

async function savedPrices(player) {
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.follow("Save the prices")]);
  const { prices } = JSON.parse(await readFile(await download.path(), "utf8"));
  await player.reads(".price", prices.map(String));
  return prices;
}

describe("priced decks in the browser", () => {
  const { server, play } = sharedBrowser();

  for (const [device, cards] of [[PHONE, 3], [DESKTOP, 2]]) {
    it(`show each price and the cost so far, in a game of ${cards} cards`, () => play(device, async (player) => {
      await player.go("/cards");
      await player.choose(cards === 3 ? "5" : "2");
      await player.press(/^Guess at a price/);
      await player.sees("Cost so far 0");
      const look = () => server.get(`/v1/cards/games/${sessionId(player)}`);
      let view = await look();
      const { prices } = view;
      await player.reads(".price", prices.map(String));
      while (view.status === "active") {
        await player.sees(`Cost so far ${view.cost} `);
        const { guess } = await server.post("/v1/cards/advice", { cards, history: view.history, prices });
        await pick(player, guess, prices);
        if (view.turn === 1) await player.check("priced-guessing");
        await player.press(`Guess for ${priceOf(guess, prices)}`);
        await rowsReach(player, view.turn + 1);
        view = await look();
      }
      await player.sees(new RegExp(`^Found in .*, for ${view.cost}$`));
      await player.follow("See the house try");
      await player.sees(new RegExp(`The house found it in .*, for ${view.cost}\\.`));
      await player.check("priced-watch");
    }));
  }

  it("have a board for this month, and past winners that lead to theirs", async (t) => {
    const own = await startServer(t);
    const past = await own.get("/v1/cards/seasons/current");
    const tree = await houseTree(2, "best");
    await own.post("/v1/cards/strategies", { season: past.season, ranked: true, tree }, { token: await register(own, "<b>Ann</b>") });
    await own.stop();
    const later = await startServer(t, { store: own.store, flags: ["--clock-ahead", String(32 * 24 * 60 * 60)] });

    await play({ ...PHONE, site: later.url }, async (player) => {
      await player.go("/cards");
      await player.follow(/^This month's board/);
      const prices = await savedPrices(player);
      const cost = grouped(await houseCost(2, "thrifty", prices));
      await player.sees(`${cost} the house's cost`);
      await player.find("textbox", /^Your name/).fill("Bo");
      await upload(player, await houseTree(2, "thrifty", prices));
      await player.sees(`${cost} cost`);
      await player.reads(".ranking tbody :is(th, td:nth-child(3))", ["Bo same as the house", cost]);
      await player.reads(".winners tbody td", ["2", "<b>Ann</b>", grouped(await houseCost(2, "best", past.prices))]);
      await upload(player, tree);
      await player.sees(`Your earlier strategy, with ${cost}, is better`);
      await player.find("textbox", /^Your name/).fill("Cy");
      await upload(player, tree);
      await player.sees("This browser has entered under another name");
      await player.reads(".ranking .own th bdi", ["Bo"]);
      await player.check("season");

      await player.click(player.page.locator(".winners a"));
      await player.sees("This season has closed");
      await player.reads(".price", past.prices.map(String));
      await player.reads(".ranking tbody th bdi", ["<b>Ann</b>"]);
      assert.equal(await player.find("button", "Score it").count(), 0);
    });
  });

  it("are what a teacher sets unless told otherwise", () => play(DESKTOP, async (teacher) => {
    await teacher.go("/contest/new?kind=card_strategy");
    await teacher.sees("nowhere to be copied");
    await teacher.check("priced-contest-new");
    await teacher.press("Make the contest");
    await teacher.sees("Strategies for 2 priced cards");
    const prices = await savedPrices(teacher);
    const contest = sessionId(teacher);
    await server.post("/v1/cards/strategies", { contest, tree: await houseTree(2, "classic") }, { token: await register(server, "Cy") });
    await teacher.reads(".ranking tr > :is(:nth-child(2), :nth-child(3))", ["Name", "Cost", "Cy same as the house", grouped(await houseCost(2, "classic", prices))]);
    await teacher.check("priced-contest");
  }));
});
