// How the client reaches a browser: cached, under a proxy's path, offline, and after an upgrade.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { PHONE, sharedBrowser } from "./support/browser.js";
import { place, predict } from "./support/garden.js";
import { PREFIX, startProxy } from "./support/proxy.js";

const NEXT_RELEASE = "0123456789abcdef";

describe("the client's files", () => {
  const { server, play } = sharedBrowser();
  const running = (player) => player.page.locator("script").getAttribute("src");
  const comeBack = (player) => player.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

  it("are compressed, and immutable only under their own release", async () => {
    const get = (path, headers) => fetch(server.url + path, { headers });
    const release = await (await get("/release.txt")).text();
    const [kept, plain] = [await get(`/release/${release}/main.js`), await get("/main.js", { "Accept-Encoding": "identity" })];
    assert.deepEqual([kept, plain].map(({ headers }) => [headers.get("Cache-Control"), headers.get("Content-Encoding")]),
      [["max-age=31536000, immutable", "gzip"], ["no-cache", null]]);
    assert.equal(await kept.text(), await plain.text());
    assert.equal((await get("/", { "If-None-Match": `"other", ${plain.headers.get("ETag")}` })).status, 304);
    const other = await get(`/release/${NEXT_RELEASE}/main.js`);
    assert.deepEqual([other.status, other.headers.get("Cache-Control")], [404, "no-store"]);
  });

  it("that the front page preloads are enough to show it, in three rounds of six and 35 kB", () => play(PHONE, async (player) => {
    const page = await (await fetch(server.url)).text();
    const named = [...page.matchAll(/rel="(?:modulepreload|stylesheet)" href="([^"]+)"/g)].map(([, name]) => `/${name}`);
    assert.ok(named.length <= 18, named.join(" "));
    await player.page.route(({ pathname }) => pathname.endsWith(".js") && !named.includes(pathname), () => {});
    await player.go("/");
    await player.find("heading", "Karensansui").waitFor();
    const sizes = await player.page.evaluate(() => performance.getEntries().map(({ name, transferSize }) => [new URL(name, location.href).pathname, transferSize]));
    const bytes = sizes.reduce((sum, [name, size = 0]) => sum + (name === "/" || named.includes(name) ? size : 0), 0);
    assert.ok(bytes > 0 && bytes <= 35_000, `${bytes} bytes`);
  }));

  it("work under a proxy's path, open offline, and give way to a new release", async (t) => {
    const proxy = await startProxy(t, server);
    await play({ ...PHONE, serviceWorkers: "allow", site: proxy.origin + PREFIX }, async (player) => {
      const { page } = player;
      await player.go("/");
      await player.follow(/^New game/);
      await place(player, "Water", 1, 1);
      await predict(player, "white");
      await page.waitForFunction(() => navigator.serviceWorker.controller);

      proxy.down = true;
      player.provoke("/v1/", "ERR_");
      await page.goto("about:blank");
      await player.go("/cards");
      await player.find("heading", "Guess the hand").waitFor();
      // Only now, since some versions of Chromium forget on a new page that they were told this.
      await page.context().setOffline(true);
      await player.sees("You are offline");
      await player.check("offline");
      proxy.down = false;
      await page.context().setOffline(false);

      proxy.release = NEXT_RELEASE;
      await comeBack(player);
      await player.sees("A new version is ready");
      await player.follow("Dice");
      await player.press("Share");
      await player.sees(`${proxy.origin}${PREFIX}/#/dice?`);
      assert.equal(await running(player), `release/${NEXT_RELEASE}/main.js`);
      assert.equal((await page.evaluate(() => caches.keys())).length, 1);
    });
    assert.deepEqual(proxy.strays, []);
  });

  it("say so when the device is offline from the start", () => play(PHONE, async (player) => {
    await player.page.addInitScript(() => Object.defineProperty(navigator, "onLine", { value: false }));
    player.provoke("/v1/", "ERR_");
    await player.page.route("**/v1/**", (route) => route.abort());
    await player.go("/cards");
    await player.sees("You are offline");
  }));

  it("give way to a new release without a service worker too", async (t) => {
    const proxy = await startProxy(t, server);
    await play({ ...PHONE, site: proxy.origin + PREFIX }, async (player) => {
      await Promise.all([player.page.waitForResponse(/release\.txt$/), player.go("/no/page")]);
      proxy.release = NEXT_RELEASE;
      player.provoke("/release/", 404);
      player.provoke("/release/", "Refused to apply style");
      await player.follow("Cards");
      await player.find("heading", "Guess the hand").waitFor();
      assert.equal(await running(player), `release/${NEXT_RELEASE}/main.js`);
    });
  });
});
