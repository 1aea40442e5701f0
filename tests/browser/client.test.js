import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually } from "../api/support/server.js";
import { PHONE, sharedBrowser } from "./support/browser.js";
import { giveUp, openGame, place, predict, square } from "./support/garden.js";

describe("the client", () => {
  const { server, play } = sharedBrowser();

  it("resumes a game, and the garden half built, after a reload", () => play(PHONE, async (player) => {
    const game = await openGame(player, server, "atleast 1 Water");
    await place(player, "Water", 1, 1);
    await predict(player, "white");
    await place(player, "Large grey plant", 3, 2);
    await player.page.reload();
    await player.sees("Right. Garden 3 follows the rule.");
    assert.equal(await square(player, 3, 2).getAttribute("aria-label"), "Row 3, column 2: large grey plant");
    await predict(player, "white");
    assert.equal((await game.view()).correct_predictions, 2);
  }));

  it("sends a move again when its reply is lost, and plays it once", () => play(PHONE, async (player) => {
    const game = await openGame(player, server, "atleast 1 Water and atleast 1 Plant");
    const sent = [];
    player.provoke("/hints", "ERR_CONNECTION_RESET");
    await player.page.route("**/hints", async (route) => {
      sent.push(route.request().postDataJSON());
      const response = await route.fetch();
      if (sent.length === 1) return route.abort("connectionreset");
      await player.sees("Trying again");
      return route.fulfill({ response });
    });
    await player.press("Hint");
    await player.press(/^Take a hint/);
    await player.page.locator("dialog li").waitFor();
    assert.deepEqual(sent, [{ turn: 0 }, { turn: 0 }]);
    assert.equal((await game.view()).hints.length, 1);
    await player.reads("#banner", [""]);
  }));

  it("catches up with a game that moved on elsewhere", () => play(PHONE, async (player) => {
    const game = await openGame(player, server, "atleast 1 Water");
    await game.move("hints");
    player.provoke("/gardens", 409);
    await place(player, "Water", 1, 1);
    await player.press(/^Predict white/);
    await player.sees("This game had moved on");
    await predict(player, "white");
    assert.equal((await game.view()).turn, 2);
  }));

  it("says when a link's token is cut short, and never trades a whole one for it", () => play(PHONE, async (player) => {
    const game = await server.open("/v1/garden/games");
    const follow = async (token) => {
      await player.page.goto("about:blank");
      await player.go(`/garden/game/${game.id}/${token}`);
      await place(player, "Water", 1, 1);
    };
    player.provoke("/gardens", 401);
    await follow(game.token.slice(0, 20));
    await player.press(/^Predict white/);
    await player.sees("Open the whole link to play.");
    await follow(game.token);
    await follow(game.token.slice(0, 20));
    await predict(player, "white");
  }));

  it("notices a secret that is not the one committed to", () => play(PHONE, async (player) => {
    const game = await openGame(player, server, "atleast 1 Water");
    await game.move("resign");
    const view = await game.view();
    await player.page.route(`**${game.path}`, (route) =>
      route.fulfill({ json: { ...view, reveal: { ...view.reveal, secret: "atleast 2 Water" } } }));
    await player.page.reload();
    await player.sees("This is not the secret that the server committed to");
  }));

  // A phone of its own, since an init script cannot be taken back.
  it("plays and copies without storage or a clipboard", () => play({ ...PHONE }, async (player) => {
    await player.page.addInitScript(() => {
      Object.defineProperty(window, "localStorage", { get: () => { throw new Error("Forbidden"); } });
      Object.defineProperty(navigator, "clipboard", { value: undefined });
      document.addEventListener("copy", () => (window.copied = String(getSelection())));
    });
    await openGame(player, server, "atleast 1 Water");
    await player.press("Give up");
    await player.find("dialog").getByRole("button", { name: "Give up" }).click();
    await player.press("Copy your result");
    await player.sees("Copied.");
    assert.match(await player.page.evaluate(() => window.copied), /^Karensansui: stumped after 0 strokes/);
  }));

  it("says in words when a link only watches or leads nowhere, or the network is down", () => play(PHONE, async (player) => {
    await player.go("/no/such/page");
    await player.sees("This link leads nowhere.");
    const game = await server.open("/v1/garden/games");
    await player.go(`/garden/game/${game.id}`);
    await player.sees("You are watching");
    await player.go("/");
    await player.sees("Learn by playing");
    await server.send("DELETE", game.path, { token: game.token });
    player.provoke(game.path, 404);
    await player.go(`/garden/game/${game.id}`);
    await player.sees("This game is no longer on the server");
    await player.check("gone");
    player.provoke("/", "ERR_INTERNET_DISCONNECTED");
    await player.page.context().setOffline(true);
    await player.find("link", "Dice").click();
    await player.sees("The server cannot be reached.");
    await player.page.context().setOffline(false);
    await player.sees("3 to 18");
  }));

  it("hands a result to the system's share sheet", () => play({ ...PHONE }, async (player) => {
    await player.page.addInitScript(() => (navigator.share = async (data) => void (window.shared = data)));
    await openGame(player, server, "atleast 1 Water");
    await giveUp(player);
    await player.press("Send…");
    assert.deepEqual(await player.page.evaluate(() => window.shared), { text: `Karensansui: stumped after 0 strokes ${server.url}/#/` });
  }));

  it("watches by one held request, and by none while it is hidden", () => play({ ...PHONE }, async (player) => {
    const game = await server.open("/v1/garden/games", { rule: "atleast 1 Water" });
    const held = [];
    player.page.on("request", (request) => request.headers()["if-none-match"] && request.url().includes("?wait=") && held.push(request));
    const setHidden = (hidden) => player.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    await player.go(`/garden/game/${game.id}`);
    await eventually(() => held.length === 1);
    await game.move("hints");
    await player.sees("Hint.");
    await eventually(() => held.length === 2);
    await setHidden(true);
    await eventually(() => held[1].failure());
    await game.move("resign");
    await player.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
    assert.equal(held.length, 2);
    await setHidden(false);
    await player.sees("The Master's rule");
  }));

  it("can be installed", () => play(PHONE, async (player) => {
    await player.go("/");
    const tools = await player.page.context().newCDPSession(player.page);
    const { errors, data } = await tools.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
    const { display, icons } = JSON.parse(data);
    assert.equal(display, "standalone");
    const sizes = await player.page.evaluate((sources) => Promise.all(sources.map(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.naturalWidth}x${image.naturalHeight}`;
    })), icons.filter(({ type }) => type === "image/png").map(({ src }) => src));
    assert.deepEqual(sizes, ["192x192", "512x512"]);
  }));
});
