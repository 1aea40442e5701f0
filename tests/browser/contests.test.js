// Challenges among friends, and contests and boards for a class.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";

import { DESKTOP, PHONE, sharedBrowser, WALL } from "./support/browser.js";
import { pick } from "./support/cards.js";
import { place, predict, tap, winWithWater } from "./support/garden.js";

const names = (player, expected) => player.reads(".ranking tbody th", expected);
const copiesOfTheHouse = (player, expected) => names(player, expected.map((name) => `${name} same as the house`));
const treeOf = (cards, strategy) => execFileSync(process.env.TEST_BINARY, ["strategy", "--cards", cards, "--strategy", strategy, "--tree"]);

async function enter(player, name) {
  await player.find("textbox", "Your name in the standings").fill(name);
  await player.press("Play");
}

async function upload(player, buffer) {
  await player.page.getByLabel(/^A tree/).setInputFiles({ name: "tree.txt", mimeType: "text/plain", buffer });
  await player.press("Score it");
}

describe("contests in the browser", () => {
  const { server, play } = sharedBrowser({ flags: ["--strategy-bytes", 100000] });
  const register = async (name) => (await server.post("/v1/players", { name }, { status: 201 })).key;

  it("give each friend a game from one link, while the host's page stays the host's", () => play(DESKTOP, async (host) => {
    await host.go("/garden/compose");
    host.provoke("/contests", 422);
    await tap(host, "at least", "0", "Plant");
    await host.press("Make the link");
    await host.find("alert").filter({ hasText: /./ }).waitFor();
    await host.find("textbox", "Rule as text").fill("a pond");
    await host.find("textbox", "Title, if you like").fill("<b>Friday</b>");
    await host.check("rule-compose");
    await host.press("Make the link");
    const link = await host.page.locator(".share-text").textContent();
    await host.page.goto("about:blank");
    await host.page.goto(link);
    await host.sees("You are the host.");
    assert.equal(await host.find("button", "Play").count(), 0);

    await play(PHONE, async (friend) => {
      await friend.page.goto(`${link}.`);
      await friend.find("heading", "<b>Friday</b>").waitFor();
      await friend.check("contest-entering");
      await enter(friend, "Sam");
      await friend.find("heading", "A friend's rule").waitFor();
      await names(host, ["Sam"]);

      await play({ ...PHONE }, async (another) => {
        await another.page.goto(link);
        another.provoke("/games", 409);
        await enter(another, "sam");
        await another.sees("Someone has entered under that name");
        await enter(another, "Lee");
        await place(another, "Water", 1, 1);
        await predict(another, "white");
        await another.page.goto(link);
        await another.find("link", /^Your game/).waitFor();
        await names(another, ["Sam", "Lee"]);
        assert.equal(await another.page.locator(".ranking a").count(), 0);
      });

      await winWithWater(friend);
      await host.reads(".ranking tbody td:nth-child(3)", ["5", "in play, 1 move"]);
      await host.check("contest-host");
      await friend.follow("Standings");
      await friend.follow("Lee");
      await friend.sees("Garden 3 follows the rule.");
      await friend.page.goBack();
      await host.confirm("Strike out Lee", "Strike out");
      await names(friend, ["Sam"]);
      await host.confirm("Close now", "Close it");
      await friend.sees("there is at least 1 water");
      await friend.check("contest-closed");
      friend.provoke("/contests/", 404);
      host.provoke("/contests/", 404);
      await host.confirm("Delete", "Delete it");
      await friend.sees("This contest is no longer on the server");
    });
  }));

  it("of cards take a pupil's key, and their name", () => play(PHONE, async (pupil) => {
    const { id } = await server.post("/v1/contests", { kind: "card_game", options: { answer: "3C" }, players_only: true }, { status: 201 });
    await pupil.go(`/contest/${id}`);
    await pupil.page.getByText("I was given a key").click();
    await pupil.find("textbox", "Your key").fill(`Ada: ${await register("Ada")} `);
    await pupil.press("Use this key");
    await pupil.page.locator("input[readonly]").waitFor();
    await pupil.press("Play");
    await pick(pupil, ["3C"]);
    await pupil.press("Guess");
    await pupil.follow("Standings");
    await pupil.reads(".ranking .own > *", ["1", "Ada", "1"]);
  }));

  it("of strategies are made by a teacher, take a tree, and give the marks", () => play(DESKTOP, async (teacher) => {
    await teacher.go("/cards");
    await teacher.follow(/^Make a contest/);
    await teacher.choose("Programs");
    await teacher.choose("Plain");
    const due = new Date(Date.now() + 3 * 24 * 60 * 60 * 1000).toISOString().slice(0, 10);
    await teacher.page.getByLabel("Closes").fill(`${due}T17:00`);
    await teacher.check("contest-new");
    await teacher.press("Make the contest");
    await teacher.sees(/Strategies for 2 cards · 0 entries · closes .*17:00/);
    await play(PHONE, async (team) => {
      await team.page.goto(teacher.page.url());
      await team.find("textbox", /^Your name/).fill("=Team 1");
      team.provoke("/strategies", 422);
      await upload(team, Buffer.from("5C JD\nnot a hand\n"));
      await team.sees(/line 2/i);
      await upload(team, Buffer.alloc(100001, "#"));
      await team.sees("the server takes up to");
      await upload(team, Buffer.from(`\uFEFF${String(treeOf(2, "classic")).replaceAll("\n", "\r\n")}`));
      await team.reads(".score li", ["3.5686 mean guesses", "5 at worst", "1 is your best rank"]);
      await team.check("contest-upload");
    });
    await copiesOfTheHouse(teacher, ["=Team 1"]);
    const [download] = await Promise.all([teacher.page.waitForEvent("download"), teacher.follow("Save CSV")]);
    assert.match(await readFile(await download.path(), "utf8"), /\r\n1,'=Team 1,\w+,won,,4732/);
  }));

  it("have a board that updates itself, keeps its place in the address, and fills a wall", () => play(WALL, async (player) => {
    const tree = String(treeOf(1, "best"));
    const submit = async (name) => server.post("/v1/cards/strategies", { cards: 1, tree, ranked: true }, { token: await register(name) });
    for (let team = 1; team <= 21; team++) await submit(`Team ${team}`);
    await player.go("/cards/strategies");
    await player.choose("1");
    await player.sees("Team 20");
    await player.page.evaluate(() => scrollTo(0, 0));
    const rows = await player.page.locator(".ranking tbody th").evaluateAll((cells) =>
      cells.map((cell) => ({ bottom: cell.getBoundingClientRect().bottom, size: parseFloat(getComputedStyle(cell).fontSize) })));
    assert.ok(rows.length === 20 && rows.every(({ bottom, size }) => bottom <= 1080 && size >= 30) && rows.at(-1).bottom > 850, JSON.stringify(rows));
    await player.check("board-wall");
    await player.press("Next");
    await player.page.reload();
    await copiesOfTheHouse(player, ["Team 21"]);
    await submit("Latecomers");
    await copiesOfTheHouse(player, ["Team 21", "Latecomers"]);
    await player.find("searchbox", "Find a name").fill("team 2");
    await player.page.reload();
    await copiesOfTheHouse(player, ["Team 2", "Team 20", "Team 21"]);
    assert.match(player.page.url(), /#\/cards\/strategies\?cards=1&find=team\+2$/);

    await player.go("/cards/strategies?cards=2");
    await player.find("textbox", /^Your name/).fill("Solo");
    await upload(player, treeOf(2, "best"));
    await copiesOfTheHouse(player, ["Solo"]);
  }));

  it("have a board of matches, whose names stay text and whose matches open", () => play(PHONE, async (player) => {
    const name = "<img src=x onerror=alert(1)><b>Ann</b>";
    const match = await server.open("/v1/cards/matches", { cards: 2, ranked: true }, await register(name));
    await match.move("rounds", { guesses: match.first.open.map((game) => ({ game, guess: ["2C", "3C"] })) });
    const { score } = await match.move("resign");
    await player.go("/cards/leaderboard?cards=1");
    await player.sees("No one has played");
    await player.sees("3.462");
    await player.choose("2");
    await names(player, [`${name} provisional`]);
    await player.check("board-matches");
    await player.follow(`Match 1 of ${name}`);
    await player.sees(`${score.mean.toFixed(4)} mean guesses`);
    await player.sees("Checked: the secret never changed");
    await player.check("board-match");
  }));
});
