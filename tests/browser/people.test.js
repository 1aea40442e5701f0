// A person has one record on every device, and marks go to whoever earned them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";

import { crowdOfPlayers } from "../api/support/arena.js";
import { CONTESTS, enter as enterByApi, ME, newPlayer, openCardContest, standings, winIn } from "../api/support/company.js";
import { eventually, startServer } from "../api/support/server.js";
import { sql } from "../api/support/store.js";
import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { pick, sessionId } from "./support/cards.js";
import { PREFIX, startProxy } from "./support/proxy.js";

const names = (player, expected) => player.reads(".ranking tbody th", expected);
const titles = (player, expected) => player.reads(".games strong", expected);
const isShownAs = (player, name) => player.reads(".masthead .who", [name]);
const treeOf = (strategy) => execFileSync(process.env.TEST_BINARY, ["strategy", "--cards", 2, "--strategy", strategy, "--tree"]);

async function enter(player, contest, name) {
  await player.go(`/contest/${contest.id}`);
  if (name) await player.find("textbox", "Your name in the standings").fill(name);
  await player.press("Play");
}

async function enterAndPlay(player, contest, name) {
  await enter(player, contest, name);
  await player.find("button", "Give up").waitFor();
  return sessionId(player);
}

async function giveKey(player, key) {
  await player.find("textbox", "Your key").fill(key);
  await player.press("Use this key");
}

async function upload(player, name, strategy) {
  if (name) await player.find("textbox", /^Your name/).fill(name);
  await player.page.getByLabel(/^A tree/).setInputFiles({ name: "tree.txt", mimeType: "text/plain", buffer: treeOf(strategy) });
  await player.press("Score it");
}

async function signIn(player, key) {
  await player.store("key", key);
  return key;
}

describe("one record, in the browser", () => {
  const { server, play } = sharedBrowser();
  const pair = (script) => play(PHONE, (phone) => play(DESKTOP, (laptop) => script(phone, laptop)));

  it("joins a laptop's player to a phone's, and is erased from both", () => pair(async (phone, laptop) => {
    const [friday, monday] = [await openCardContest(server, { title: "Friday" }), await openCardContest(server, { title: "Monday" })];
    await enterAndPlay(phone, monday, "K");
    await signIn(laptop, await newPlayer(server, "Kim"));
    await enterAndPlay(laptop, friday);
    await laptop.go(`/me/${await phone.stored("key")}`);
    await laptop.sees("This browser is playing as Kim");
    await laptop.check("people-arrival");
    await laptop.press("Both are me: join them");
    await phone.go("/me");
    for (const device of [laptop, phone]) {
      await titles(device, ["Friday", "Monday"]);
      await isShownAs(device, "Kim");
      device.provoke(ME, 401);
    }
    await phone.check("people-mine");

    await phone.confirm("Delete my data", "Delete it all");
    await phone.sees("Learn by playing");
    assert.deepEqual([await standings(friday), await standings(monday)], [[], []]);
    await laptop.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await laptop.sees("The player who was here has been deleted");
    await titles(laptop, ["No games yet"]);
    await isShownAs(laptop, "signed out");
    await eventually(async () => (await laptop.page.context().cookies()).length + (await phone.page.context().cookies()).length === 0);
  }));

  it("gives the next pupil at a computer nothing of the last one's, in any tab", async (t) => {
    await play({ ...DESKTOP }, async (desk) => {
      const contest = await openCardContest(server, { players_only: true });
      await signIn(desk, await newPlayer(server, "Ada"));
      const first = await enterAndPlay(desk, contest);
      const popup = desk.page.waitForEvent("popup");
      await desk.page.evaluate(() => void open(location.href));
      const tab = await popup;
      t.after(() => tab.close());
      await tab.getByRole("button", { name: "Give up" }).waitFor();

      await desk.go("/me");
      await desk.page.getByText("Use another key").click();
      await giveKey(desk, await newPlayer(server, "Ben"));
      await desk.press("That is someone else: sign them out");
      await titles(desk, ["No games yet"]);
      await isShownAs(desk, "Ben");
      await tab.getByText("This game is in a contest that is still open. It can be seen").waitFor();
      assert.notEqual(await enterAndPlay(desk, contest), first);
      assert.ok(!(await desk.page.evaluate(() => JSON.stringify(localStorage))).includes(first));
      assert.deepEqual((await standings(contest)).map(([, name]) => name), ["Ada", "Ben"]);
    });
  });

  it("gives each pupil's tree its own row, marks it, and says which upload counts", () => play(PHONE, async (desk) => {
    const contest = await server.open(CONTESTS, { kind: "card_strategy", options: { cards: 2 }, title: "Homework" });
    desk.provoke("/strategies", 409);
    await desk.go(`/contest/${contest.id}`);
    await upload(desk, "Cy", "classic");
    await desk.page.locator(".ranking .own", { hasText: "Cy" }).waitFor();
    await upload(desk, "Di", "best");
    await desk.sees("This browser has entered under another name");
    await desk.sees("Entered as Cy. Not you?");
    await desk.check("people-shared");
    await desk.confirm("Sign out", "Sign out");
    await desk.page.locator(".not-you").waitFor({ state: "detached" });
    await upload(desk, "Di", "best");
    await desk.sees("Entered as Di.");
    await upload(desk, "Di", "classic");
    await desk.sees(/4,697.*is the one that counts/);
    assert.deepEqual(await standings(contest), [[1, "Di", "won", 4697], [2, "Cy", "won", 4732]]);
    await desk.follow("Mine");
    await desk.find("link", /^Homework Scored 4,697 as Di/).waitFor();
  }));

  it("outlasts the browser's storage, under a proxy's prefix too, until its player signs out", async (t) => {
    const proxy = await startProxy(t, server);
    await play({ ...PHONE, site: proxy.origin + PREFIX }, async (player) => {
      const comeBack = async () => {
        await player.page.evaluate(() => localStorage.clear());
        await player.page.goto("about:blank");
        await player.go("/me");
      };
      await enterAndPlay(player, await openCardContest(server, { title: "Friday" }), "Eve");
      await eventually(async () => (await player.page.context().cookies()).length > 0);
      const [{ path, httpOnly, sameSite }] = await player.page.context().cookies();
      assert.deepEqual([path, httpOnly, sameSite], [`${PREFIX}/v1/browser`, true, "Strict"]);
      await comeBack();
      await titles(player, ["Friday"]);
      await player.press(/^Sign out/);
      await player.check("people-sign-out");
      await player.click(player.find("dialog").getByRole("button", { name: "Sign out" }));
      await player.sees("Learn by playing");
      await comeBack();
      await titles(player, ["No games yet"]);
    });
  });

  it("is found again by one who entered in a chat app, and its name cannot be imitated", () => pair(async (chat, browser) => {
    const contest = await openCardContest(server);
    const game = await enterAndPlay(chat, contest, "Zoë");
    browser.provoke("/games", 400);
    browser.provoke("/games", 409);
    await enter(browser, contest, "Z\u043Eë");
    await browser.sees("mixes two alphabets");
    await enter(browser, contest, "ZOË");
    await browser.sees("perhaps in a chat app's own browser");
    await browser.check("people-name-taken");
    await giveKey(browser, `${server.url}/#/me/${await chat.stored("key")}.`);
    await browser.follow(/^Your game/);
    await browser.find("button", "Give up").waitFor();
    assert.equal(sessionId(browser), game);
  }));

  it("takes a new name into a class's standings, where no stranger can have it", () => pair(async (pupil, stranger) => {
    const contest = await openCardContest(server, { players_only: true });
    await signIn(pupil, await newPlayer(server, "Flo"));
    stranger.provoke("/games", 409);
    await enter(stranger, contest, "flo");
    await stranger.sees("it is another player's");
    await enterAndPlay(pupil, contest);
    await names(stranger, ["Flo"]);
    await pupil.follow("Mine");
    await pupil.find("textbox", "Your name on boards").fill("Florence");
    await pupil.press("Save the name");
    await names(stranger, ["Florence"]);
    await isShownAs(pupil, "Florence");
  }));

  it("tells a player at once that the contest has closed, in a garden and at cards", () => pair(async (gardener, guesser) => {
    const contests = [await server.open(CONTESTS, { kind: "garden_game", options: { rule: "atleast 1 Water" }, title: "Ponds" }), await openCardContest(server, { title: "Aces" })];
    for (const [at, player] of [gardener, guesser].entries()) {
      await enter(player, contests[at], "Gus");
      await player.find("link", contests[at].first.title).waitFor();
      await player.check(`people-playing-${at}`);
      await contests[at].move("close");
      await player.find("heading", "The contest closed").waitFor();
      assert.doesNotMatch(await player.page.locator("main").textContent(), /stumped|given up/i);
      await player.check(`people-closed-${at}`);
      await player.follow("Mine");
      await player.find("link", new RegExp(`^${contests[at].first.title} The contest closed`)).waitFor();
    }
  }));

  it("keeps the answer from one who is struck out, and asks a host who is playing", () => pair(async (pupil, host) => {
    const contest = await openCardContest(server, {}, await signIn(host, await newPlayer(server, "Host")));
    await winIn(await enterByApi(contest, "Winner"), 1);
    await enterAndPlay(pupil, contest, "Hal");
    const held = new Set();
    host.page.on("request", (request) => request.url().includes("wait=") && held.add(new URL(request.url()).pathname));
    await host.go(`/contest/${contest.id}`);
    await host.confirm("Strike out Hal", "Strike out");
    await pupil.find("heading", "Struck out").waitFor();
    assert.equal(await pupil.page.locator(".felt").count(), 0);
    await pupil.check("people-struck");
    await pupil.follow("Standings");
    await pupil.sees("The host has struck out your game.");
    assert.equal(await pupil.page.locator(".ranking a").count(), 0);
    await pupil.press("Play");
    await pick(pupil, ["2C"]);

    assert.deepEqual([...held], [`${contest.path}/standings`]);
    await host.confirm("Winner", "Not yet");
    await host.confirm("Winner", "Show it");
    await host.sees("Found in 1 guess");
  }));

  it("saves every row of a board", async (t) => {
    const crowded = await startServer(t);
    await sql(crowded.store, crowdOfPlayers(250));
    await play({ ...DESKTOP, site: crowded.url }, async (teacher) => {
      await teacher.go("/cards/leaderboard?cards=2");
      const [download] = await Promise.all([teacher.page.waitForEvent("download"), teacher.follow("Save CSV")]);
      assert.equal((await readFile(await download.path(), "utf8")).trim().split("\n").length, 251);
    });
  });

  it("comes back by itself when the server does", async (t) => {
    const [proxy, contest] = [await startProxy(t, server), await openCardContest(server, { title: "Friday" })];
    await play({ ...PHONE, site: proxy.origin + PREFIX }, async (player) => {
      player.provoke("", "ERR_");
      await player.go("/me");
      await player.sees("No games yet");
      proxy.down = true;
      await player.go(`/contest/${contest.id}`);
      const hurryUntil = (name) => eventually(async () => {
        await player.page.evaluate(() => window.skipPauses()).catch(() => {});
        return player.find("heading", name).isVisible();
      });
      await hurryUntil("This page cannot be shown");
      proxy.down = false;
      await hurryUntil("Friday");
    });
  });

  it("fits a phone with text of twice the size", () => play({ ...PHONE }, async (player) => {
    const name = "Wolfeschlegelsteinhausenbergerdorff";
    const key = await signIn(player, await newPlayer(server, name));
    const [contest, trees] = [await openCardContest(server, { title: name }, key), await server.open(CONTESTS, { kind: "card_strategy" })];
    const [cards, garden] = [await enterByApi(contest, undefined, key), await server.open("/v1/garden/games", {}, key)];
    await winIn(await enterByApi(contest, "Sam"), 1);
    await player.page.addInitScript(() => addEventListener("DOMContentLoaded", () => (document.documentElement.style.fontSize = "200%")));
    const overflows = [];
    for (const path of ["/", "/me", `/me/${await newPlayer(server)}`, "/contest/new", `/contest/${contest.id}`, `/contest/${trees.id}`, "/cards", "/cards/strategies",
      "/cards/leaderboard", "/cards/think/2", `/cards/game/${cards.id}`, `/garden/game/${garden.id}`, "/garden/compose", "/dice"]) {
      await player.page.goto("about:blank");
      await player.go(path);
      await player.page.locator("main h1").waitFor({ state: "attached" });
      await isShownAs(player, name);
      if (path.includes(contest.id)) await player.sees("Sam");
      if (process.env.SCREENSHOTS) await player.page.screenshot({ path: `${process.env.SCREENSHOTS}/large${path.slice(0, 14).replaceAll("/", "-")}.png`, fullPage: true });
      const { size, width } = await player.page.evaluate(() => ({ size: getComputedStyle(document.body).fontSize, width: document.documentElement.scrollWidth }));
      assert.equal(size, "32px");
      if (width > PHONE.viewport.width) overflows.push(`${path} is ${width} wide`);
    }
    assert.deepEqual(overflows, []);
  }));
});
