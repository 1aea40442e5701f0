import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { PHONE, sharedBrowser } from "./support/browser.js";
import { sessionId } from "./support/cards.js";
import { earnGuessWith, giveUp } from "./support/garden.js";

const GAMES = "/v1/garden/games";
const HOUR = 60 * 60 * 1000;
const DAY = 24 * HOUR;
const LEVEL = { level: 1, rulebook: "full" };

const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

describe("the daily garden in the browser", () => {
  const { server, play } = sharedBrowser();

  /** A day's secret, learnt by giving up a game of it. */
  async function spoil(daily) {
    const game = await server.open(GAMES, { daily, ...LEVEL });
    return { game, rule: (await game.move("resign")).reveal.secret };
  }

  async function win(player, daily) {
    const { rule } = await spoil(daily);
    await player.go(`/garden/daily/${daily}/1/full`);
    await player.find("button", "Clear").waitFor();
    const [path, token] = [`${GAMES}/${sessionId(player)}`, await player.stored("key")];
    await earnGuessWith(server, { first: await server.get(path), move: (name, body) => server.post(`${path}/${name}`, body, { token }) }, rule);
    await player.page.reload();
    await player.press("Guess");
    await player.find("textbox", "Rule as text").fill(rule);
    await player.press("Guess this rule");
    await player.sees("You found the rule");
  }

  for (const [timezoneId, offset] of [["Pacific/Kiritimati", 14 * HOUR], ["Pacific/Pago_Pago", -11 * HOUR]]) {
    it(`turns at midnight in ${timezoneId}, in a page that is open`, () => play({ ...PHONE, timezoneId }, async (player) => {
      const date = dayOf(Date.now() + offset);
      const midnight = Date.parse(date) - offset;
      const link = (day) => player.page.locator(`a[href="#/garden/daily/${day}/2/full"]`);
      // The page's clock stands just before the last midnight there, and then runs on by itself.
      await player.page.clock.install({ time: midnight - HOUR });
      await player.page.clock.pauseAt(midnight - 500);
      await player.go("/");
      await link(dayOf(Date.parse(date) - DAY)).waitFor();
      await player.page.clock.resume();
      await link(date).click();
      await player.find("button", "Clear").waitFor();
      assert.equal((await server.get(`${GAMES}/${sessionId(player)}`)).daily, date);
    }));
  }

  it("shows how everyone did, and mends no streak with an old day", () => play({ ...PHONE, timezoneId: "UTC" }, async (player) => {
    const today = dayOf(Date.now());
    await win(player, today);
    await player.sees("1 of 1 player solved it.");
    await player.reads(".histogram tbody tr > *", ["5", "1, with you"]);
    await player.check("garden-daily");
    await win(player, dayOf(Date.now() - 2 * DAY));
    await player.go("/");
    await player.sees(/^2 gardens solved$/);
  }));

  it("asks before showing a friend's game to someone who has not played it", () => play(PHONE, async (player) => {
    const { game, rule } = await spoil("today");
    const open = () => player.go(`/garden/game/${game.id}`);
    await open();
    await player.sees("would give the secret away");
    assert.equal(await player.page.locator(".secret, .entry").count(), 0);
    await player.check("garden-spoiler");
    await player.press("Show it anyway");
    await player.reads(".secret code", [rule]);
    await player.page.reload();
    await player.follow("Play it first");
    await giveUp(player);
    await open();
    await player.page.locator(".ending:not(:has(.share)) .secret").waitFor();
  }));
});
