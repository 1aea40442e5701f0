// Garden parties: friends on their phones, a wall, and the house.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { Party, PARTIES } from "../api/support/party.js";
import { PHONE, sharedBrowser, WALL } from "./support/browser.js";
import { place } from "./support/garden.js";

const TIME_TO_NOTICE = 550;

const turn = (player, text) => player.reads(".turn", [text]);

async function sit(player, name) {
  await player.find("textbox", "Your name").fill(name);
  await player.press("Take a seat");
}

async function predict(player, flag) {
  await turn(player, "Predict this garden's flag.");
  await player.page.waitForTimeout(TIME_TO_NOTICE);
  await player.press(new RegExp(`^Predict ${flag}`));
  await player.page.locator(".predicting").waitFor({ state: "hidden" });
}

async function writeRule(player, rule) {
  await player.find("textbox", "Rule as text").fill(rule);
  await player.page.locator(".fit:not(:empty)").waitFor();
}

describe("a party in the browser", () => {
  const { server, play } = sharedBrowser();
  const phones = (script) => play(PHONE, (ann) => play({ ...PHONE }, (bo) => play({ ...PHONE }, (cy) => script(ann, bo, cy))));

  it("is played to its end by three phones and the house, who all go on to another", () => phones(async (ann, bo, cy) => {
    // The page chooses neither a seed nor the house's pace, so they are added on the way.
    const dealt = { level: 2, rulebook: "full", seed: "three phones" };
    const { rule } = await server.post("/v1/garden/rules", dealt);
    await ann.page.route(`**${PARTIES}`, (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), seed: dealt.seed, house_seconds: 0 } }));
    await ann.go("/");
    await ann.follow(/^Play together/);
    for (const name of ["2", "A novice", "5 min"]) await ann.choose(name);
    await ann.check("party-new");
    await ann.press("Make the link");
    const link = await ann.page.locator(".share-text").textContent();
    const path = `${PARTIES}/${link.split("/").at(-1)}`;
    await ann.find("img", "This party's link as a QR code").waitFor();
    await ann.sees("This link works only on this computer.");
    await sit(ann, "Ann");
    await bo.page.goto(link);
    await sit(bo, "<b>Bo</b>");
    await bo.sees("You are seated.");

    // Cy's seat is given, but the reply is lost, and Cy reloads.
    await cy.page.goto(link);
    cy.provoke("/seats", "ERR_");
    await cy.page.route("**/seats", (route) => route.fetch().finally(() => route.abort()).catch(() => {}));
    await sit(cy, "Cy");
    await ann.sees("Cy");
    await cy.page.unrouteAll({ behavior: "ignoreErrors" });
    await cy.page.reload();
    await cy.sees("You are seated.");
    await ann.reads(".guests bdi", ["House novice", "Ann", "<b>Bo</b>", "Cy"]);
    await ann.check("party-lobby");
    await ann.press("Start");

    const flags = async () => {
      await turn(cy, "Predict this garden's flag.");
      const { flag } = await server.post("/v1/garden/judge", { rule, garden: (await server.get(path)).garden });
      return [flag, flag === "white" ? "black" : "white"];
    };
    let [right, wrong] = await flags();
    await ann.check("party-predicting");
    await predict(ann, right);
    await predict(bo, right);
    await turn(ann, "Waiting for Cy.");
    await cy.reads(".seats .mark", Array(3).fill(", has predicted"));
    await place(bo, "Water", 2, 2);
    await predict(cy, wrong);
    await cy.reads(".seats li:not(:first-child) .mark", [right, right, wrong].map((said) => `, predicted ${said}, ${said === right ? "rightly" : "wrongly"}`));
    await cy.reads(".seats li:not(:first-child) .pebbles", ["1", "1", "0"]);

    await turn(ann, "Your turn: build a garden.");
    await turn(cy, "Ann is building.");
    assert.match(await cy.find("timer", "Time left").textContent(), /^[45]:\d\d$/);
    await place(ann, "Water", 1, 1);
    await ann.check("party-building");
    await bo.press("Guess");
    await writeRule(bo, rule);
    assert.ok(await bo.find("button", "Guess after your garden").isDisabled());
    await bo.check("party-drafting");
    await ann.press("Show this garden");
    [right, wrong] = await flags();
    for (const player of [ann, bo, cy]) await predict(player, right);
    await ann.press("Guess the rule");
    await writeRule(ann, "exactly 9 plants");
    await ann.press("Guess it anyway");
    await cy.sees(/^Ann guessed “.*9 plants”\. Garden \d shows otherwise/);
    await ann.check("party-may-guess");
    await ann.press("Pass");

    // Bo's garden and rule have outlasted two rounds of predictions, and now a reload.
    await bo.page.reload();
    await bo.press("Build");
    await bo.press("Show this garden");
    [right] = await flags();
    assert.equal((await server.get(path)).garden[1][1], "water");
    await play(WALL, async (wall) => {
      await wall.page.goto(link);
      await wall.sees("Which flag?");
      await predict(ann, wrong);
      await turn(wall, "Waiting for <b>Bo</b> and Cy.");
      await wall.check("party-wall");
    });
    for (const player of [bo, cy]) await predict(player, right);
    await bo.press("Guess the rule");
    await bo.press("Guess this rule");
    await bo.sees("You found the rule");
    await cy.sees("<b>Bo</b> found the rule");
    await ann.sees("Checked: the secret never changed");
    await ann.check("party-won");

    await ann.press("Play again");
    for (const player of [bo, cy]) await player.sees("You are seated.");
    const { next } = await server.get(path);
    assert.ok([ann, bo, cy].every(({ page }) => page.url().endsWith(next)));
    assert.deepEqual((await server.get(`${PARTIES}/${next}`)).seats.map(({ name }) => name).sort(), ["<b>Bo</b>", "Ann", "Cy", "House novice"]);
  }));

  it("shows eight seats on a phone, and lets one who was away come back by keyboard", () => play(PHONE, async (player) => {
    const party = new Party(await server.open(PARTIES, { seconds: 2 }));
    await player.go(`/party/${party.host.id}`);
    await sit(player, "Dorothea Winterbottom");
    await player.sees("You are seated.");
    await party.host.move("start");
    await turn(player, "You are away, so your turns are skipped.");
    await player.find("button", "I am back").press("Enter");
    await player.sees("Your turn: build a garden.");

    const crowded = await Party.start(server, 7, { seconds: 600 });
    await player.go(`/party/${crowded.host.id}`);
    await player.check("party-watching");
    await player.press("Take a seat");
    await player.find("button", "Clear").waitFor();
    await player.check("party-of-eight");
    assert.ok(await player.page.evaluate(() => document.querySelector(".actions").getBoundingClientRect().bottom <= innerHeight));
    await player.confirm("Leave", "Leave");
    await player.find("button", "Take a seat").waitFor();
  }));

  it("starts at once against the house, and loads none of itself before", () => play(PHONE, async (player) => {
    const requests = player.requests();
    await player.go("/");
    await player.find("link", /^Play the house/).waitFor();
    await player.check("party-front-page");
    assert.deepEqual(requests.filter((request) => request.includes("/party/")), []);
    await player.follow(/^Play the house/);
    await predict(player, "white");
    await player.sees(/^Garden 3 (follows|breaks) the rule|guessed|found the rule/);
  }));

  it("explains a rulebook where it is chosen, and is listed by it", () => play(PHONE, async (player) => {
    for (const path of ["/contest/new", "/party/together"]) {
      await player.page.goto("about:blank");
      await player.go(path);
      await player.choose("Classic");
      await player.sees("Classic: a secret only counts");
    }
    await player.press("Make the link");
    await player.find("heading", "Party, classic 1").waitFor();
    await player.follow("Mine");
    await player.reads(".games strong", ["Party, classic 1"]);
  }));

  it("gives the host's tools to its host on another device, and not to a guest there", async () => {
    const [host, guest] = await Promise.all(["Hal", "Gus"].map((name) => server.post("/v1/players", { name }, { status: 201 })));
    const { id } = await server.post(PARTIES, {}, { token: host.key, status: 201 });
    await server.post(`${PARTIES}/${id}/seats`, {}, { token: guest.key, status: 201 });
    await play(PHONE, async (player) => {
      await player.store("key", guest.key);
      await player.go(`/party/${id}`);
      await player.sees("Take a seat, or stay to watch.");
      assert.equal(await player.find("button", "Start").count(), 0);
    });
    await play(PHONE, async (player) => {
      await player.store("key", host.key);
      await player.go(`/party/${id}`);
      await player.press("Start");
      await player.press("Invite, or end the party");
      await player.confirm("End the party", "End it");
      await player.sees("The party has ended");
    });
  });

  it("lets a Master watch the house work out their rule", () => play(PHONE, async (master) => {
    await master.page.route(`**${PARTIES}`, (route) => route.continue({ postData: { ...route.request().postDataJSON(), house_seconds: 0.5 } }));
    await master.go("/");
    await master.follow(/^Be the Master/);
    await master.find("textbox", "Rule as text").fill("every stone touches water");
    await master.press("Set it for the house");
    await master.sees("I suspect that");
    await master.check("party-master");
    await master.sees("House adept found the rule");
    await master.find("link", "Set another rule").waitFor();
  }));
});
