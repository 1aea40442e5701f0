// The player that the page makes, its list of games, its other devices, and its deletion.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { parlor } from "../api/support/binary.js";
import { eventually } from "../api/support/server.js";
import { DESKTOP, PHONE, sharedBrowser } from "./support/browser.js";
import { sessionId } from "./support/cards.js";
import { earnGuess, place, predict, winWithWater } from "./support/garden.js";

const GAMES = "/v1/garden/games";
const ME = "/v1/players/me";

const titles = (player, expected) => player.reads(".games strong", expected);

async function startGame(player, path = "/garden/new/1/full") {
  await player.go(path);
  await player.find("button", "Clear").waitFor();
  return `${GAMES}/${sessionId(player)}`;
}

describe("my games", () => {
  const { server, play } = sharedBrowser();

  it("go with the player to another device, by a link that says it is secret", () => play(PHONE, async (player) => {
    await startGame(player);
    await player.follow("Mine");
    await player.press(/^Another device/);
    await player.sees("Keep it secret");
    await player.find("img", "The link as a QR code").waitFor();
    await player.check("me-device");
    const link = await player.page.locator(".share-text").textContent();
    await play(DESKTOP, async (other) => {
      await other.page.goto(link);
      await other.sees("Play as this player here?");
      assert.ok(!other.page.url().includes(link.split("/").at(-1)));
      await other.press("Yes, that is me");
      await other.check("me");
      await other.follow(/^Level 1 In play · \d+ \w+ 20\d\d/);
      await place(other, "Water", 1, 1);
      await predict(other, "white");
    });
  }));

  it("adopt those of release 1.0, but none that was only opened from a link", () => play(PHONE, async (player) => {
    const [own, lent] = [await server.open(GAMES, { level: 2 }), await server.open(GAMES, { rule: "atleast 1 Water" })];
    const saved = ({ id, token }, level) => ({ id, token, kind: "garden_game", status: "active", notes: { level, daily: null, built: 0 } });
    await player.store("bookmarks", [saved(lent, null), saved(own, 2)]);
    await player.go("/");
    await player.find("radio", "Classic").and(player.page.locator(":checked")).waitFor();
    await eventually(async () => (await player.stored("bookmarks")).some(({ owned }) => owned));
    const { sessions } = await server.get(`${ME}/sessions`, await player.stored("key"));
    assert.deepEqual(sessions.map(({ id }) => id), [own.id]);
  }));

  it("are all listed, a page at a time, and can be played from far down", () => play(PHONE, async (player) => {
    const { key } = await server.post("/v1/players", {}, { status: 201 });
    await server.open("/v1/cards/games", { cards: 3 }, key);
    for (let made = 0; made < 50; made++) await server.open("/v1/cards/games", {}, key);
    await player.store("key", key);
    await player.go("/me");
    await player.press("Show older games");
    await player.follow(/^You guess: 3 cards/);
    await player.sees("Pick 3 cards");
  }));

  it("are made once, although the reply is lost and the page reloaded", () => play(PHONE, async (player) => {
    const made = [];
    player.provoke(GAMES, "ERR_");
    await player.page.route(`**${GAMES}`, async (route) => {
      made.push((await (await route.fetch()).json()).id);
      await route.abort();
    });
    await player.go("/garden/new/1/full");
    await eventually(() => made.length > 1);
    await player.page.unrouteAll({ behavior: "ignoreErrors" });
    await player.page.reload();
    await player.find("button", "Clear").waitFor();
    assert.deepEqual([...new Set(made)], [sessionId(player)]);
  }));

  it("outlast a key that the server has forgotten", () => play(PHONE, async (player) => {
    await player.store("key", "f".repeat(64));
    player.provoke(ME, 401);
    await startGame(player);
    assert.equal((await server.get(`${ME}/sessions`, await player.stored("key"))).sessions.length, 1);
  }));

  it("still count as solved once they are gone, and can all be deleted", () => play(PHONE, async (player) => {
    const won = await startGame(player, "/garden/learn");
    await winWithWater(player);
    const kept = await startGame(player);
    const token = await player.stored("key");
    await server.send("DELETE", won, { token });
    await player.follow("Mine");
    await titles(player, ["Level 1"]);
    await player.sees("1 garden solved");
    await player.find("textbox", "Your name on boards").fill(" Kim ");
    await player.press("Save the name");
    await player.sees("Saved.");
    assert.equal((await server.get(ME, token)).name, "Kim");

    player.provoke(ME, 401);
    await player.confirm("Delete my data", "Delete it all");
    await player.sees("Learn by playing");
    assert.deepEqual([(await server.send("GET", ME, { token })).status, (await server.send("GET", kept)).status], [401, 404]);
    assert.deepEqual([await player.stored("key"), await player.stored("bookmarks") ?? []], [null, []]);
  }));

  it("give no credit for a link's game that another friend won, and tell its host", () => play(PHONE, async (player) => {
    const game = await server.open(GAMES, { rule: "atleast 1 Water" });
    const link = `/garden/game/${game.id}/${game.token}`;
    await player.go(link);
    await player.find("button", "Clear").waitFor();
    await play(DESKTOP, async (host) => {
      const challenge = { token: game.token, sentence: "Water." };
      await host.store("bookmarks", [{ id: game.id, kind: "garden_game", status: "active", notes: { level: null, challenge } }]);
      await host.go(`/garden/game/${game.id}`);
      await host.sees("You are watching");
      await earnGuess(game);
      await game.move("guesses", { rule: "atleast 1 Water" });
      await host.sees("The rule was found");
      await host.follow("Mine");
      await host.find("link", /^A friend's rule Solved in 5 strokes/).waitFor();
    });
    await player.page.reload();
    await player.sees("The rule was found");
    await player.follow("Mine");
    await titles(player, ["No games yet"]);
    assert.equal(await player.stored("key"), null);
  }));
});

describe("my games, where registration is closed", () => {
  const { server, play } = sharedBrowser({ flags: ["--closed-registration"] });

  it("are kept by the browser, and deleted", () => play(PHONE, async (player) => {
    player.provoke("/v1/players", 403);
    const won = await startGame(player, "/garden/learn");
    await winWithWater(player);
    await player.go("/contest/new");
    await player.press("Make the contest");
    await player.sees("You are the host.");
    await player.follow("Mine");
    await titles(player, ["A contest", "First garden"]);
    await player.press(/^Another device/);
    await player.sees("handed out by its operator");
    await player.confirm("Delete my data", "Delete it all");
    await player.sees("Learn by playing");
    assert.equal((await server.send("GET", won)).status, 404);
  }));

  it("go to the first key that is given, if they are that pupil's, and not on to the next", () => play(PHONE, async (player) => {
    const add = async (name) => (await parlor(["player", "add", name, "--store", server.store])).stdout.trim();
    const [ada, ben] = [await add("Ada"), await add("Ben")];
    player.provoke("/v1/players", 403);
    await startGame(player);
    await player.go(`/me/${ada}`);
    await player.press("Both are me: join them");
    await player.sees("Playing as Ada");
    assert.equal((await server.get(`${ME}/sessions`, ada)).sessions.length, 1);
    await player.go(`/me/${ben}`);
    await player.sees("This browser is playing as Ada");
    assert.equal(await player.find("button", /^Both are me/).count(), 0);
    await player.press("Sign them out");
    await titles(player, ["No games yet"]);
  }));
});
