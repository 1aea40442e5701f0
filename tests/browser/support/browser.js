// Headless Chromium in front of a real server. A test fails on any console error, on any request
// to another origin, and wherever `check` finds a serious fault of accessibility or layout.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { after, before } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { chromium } from "playwright-core";

import { eventually, sharedServer } from "../../api/support/server.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const WALL = { viewport: { width: 1920, height: 1080 } };

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PATIENCE = Number(process.env.TEST_PATIENCE ?? 60_000);
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  // Each new window would otherwise start unseen renderers, at more cost than most tests.
  // This list replaces Playwright's own, which needs PaintHolding off.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,PaintHolding",
];

/** The first of these programs that is installed. */
export function onPath(...names) {
  const found = names.flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

export function launchChromium() {
  return chromium.launch({ executablePath: onPath("chromium-headless-shell", "chromium", "chromium-browser"), args: QUIET });
}

/** Runs in each page before its own scripts. */
function instrument() {
  window.clicks = 0;
  addEventListener("click", () => window.clicks++, true);
  // Lets a test end the pauses between retries, which are of one to four seconds.
  const pauses = [];
  const { setTimeout } = window;
  window.setTimeout = (callback, delay, ...rest) => {
    if (delay >= 1000 && delay <= 4000) pauses.push(callback);
    return setTimeout(callback, delay, ...rest);
  };
  window.skipPauses = () => pauses.splice(0).forEach((callback) => callback());
}

/** One person's browser, with storage of its own. */
class Player {
  #provoked = [];
  #faults = [];

  constructor(page, site) {
    const { origin } = new URL(site);
    Object.assign(this, { page, site, origin });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.#faults.push(error.stack));
    page.on("console", (message) => {
      const line = `${message.location().url} ${message.text()}`;
      if (message.type() === "error" && !this.#provoked.some((parts) => parts.every((part) => line.includes(part)))) {
        this.#faults.push(line);
      }
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== origin) this.#faults.push(`Asked elsewhere: ${request.url()}`);
    });
  }

  /** Chromium logs each failed request. Lets through those to this path with this status or error. */
  provoke(route, status) {
    this.#provoked.push([route, String(status)]);
  }

  assertNoFaults() {
    assert.deepEqual(this.#faults, []);
  }

  /** Leaves the site, as one who has never been there. */
  async forget() {
    await this.page.goto("about:blank");
    await this.page.unrouteAll();
    await this.page.context().setOffline(false);
    const tools = await this.page.context().newCDPSession(this.page);
    await tools.send("Storage.clearDataForOrigin", { origin: this.origin, storageTypes: "local_storage,cookies" });
    await tools.detach();
    this.#provoked = [];
  }

  go(fragment) {
    return this.page.goto(`${this.site}/#${fragment}`);
  }

  /** Leaves something in the browser's storage, as an earlier visit would have. */
  async store(name, value) {
    this.provoke("/favicon.ico", 404);
    await this.page.goto(`${this.site}/release.txt`);
    await this.page.evaluate((entry) => localStorage.setItem(...entry), [`parlor.${name}`, JSON.stringify(value)]);
  }

  stored(name) {
    return this.page.evaluate((key) => JSON.parse(localStorage.getItem(key)), `parlor.${name}`);
  }

  /** Presses a button, and then the one that confirms it. */
  async confirm(name, yes) {
    await this.press(name);
    await this.click(this.find("dialog").getByRole("button", { name: yes, exact: true }));
  }

  /** A string is a whole name. */
  find(role, name) {
    return this.page.getByRole(role, { name, exact: true });
  }

  /** The mouse comes from elsewhere, so that two presses in one place are no double click. */
  async click(locator) {
    await this.page.mouse.move(0, 0);
    await locator.click();
  }

  press(name) {
    return this.click(this.find("button", name));
  }

  follow(name) {
    return this.click(this.find("link", name));
  }

  /** Taps one spot twice. The taps are stamped 150 ms apart, however long `between` takes. */
  async doubleTap(locator, between) {
    await this.page.mouse.move(0, 0);
    await locator.click({ trial: true });
    await this.page.mouse.move(0, 0);
    const { x, y, width, height } = await locator.boundingBox();
    const tools = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    const tap = async (timestamp, wobble) => {
      const clicks = await this.page.evaluate(() => window.clicks);
      const touchPoints = [{ x: x + width / 2 + wobble, y: y + height / 2 }];
      await tools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
      await tools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.03 });
      await this.page.waitForFunction((before) => window.clicks > before, clicks);
    };
    await tap(start, 0);
    await between();
    await tap(start + 0.15, 6);
    await tools.detach();
  }

  /** The requests that the page starts from now on, as "METHOD path". */
  requests() {
    const made = [];
    this.page.on("request", (request) => made.push(`${request.method()} ${new URL(request.url()).pathname}`));
    return made;
  }

  /** Takes the network away, does something, and gives it back once the page has tried five times. */
  async outage(action) {
    const { page } = this;
    let failures = 0;
    const count = () => failures++;
    this.provoke("/v1/", "ERR_INTERNET_DISCONNECTED");
    await page.context().setOffline(true);
    page.on("requestfailed", count);
    await action();
    await this.sees("You are offline");
    await eventually(async () => {
      await page.evaluate(() => window.skipPauses());
      return failures > 5;
    });
    page.off("requestfailed", count);
    await page.context().setOffline(false);
  }

  choose(name) {
    return this.click(this.find("radio", name));
  }

  /** Waits until the text shows. */
  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until the texts of the elements that `selector` finds are these. */
  async reads(selector, expected) {
    const read = () => this.page.locator(selector).allTextContents();
    const deadline = Date.now() + PATIENCE;
    await eventually(async () => isDeepStrictEqual(await read(), expected) || Date.now() > deadline).catch(() => {});
    assert.deepEqual(await read(), expected);
  }

  /** Checks the screen in light and dark. With SCREENSHOTS set to a folder, saves it there too. */
  async check(name) {
    const { page } = this;
    const { width } = page.viewportSize();
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
    for (const [colorScheme, runOnly] of [["dark", ["color-contrast"]], ["light", undefined]]) {
      await page.emulateMedia({ colorScheme });
      if (process.env.SCREENSHOTS) {
        await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}-${width}-${colorScheme}.png`) });
      }
      const findings = await page.evaluate(async (options) => {
        const { violations } = await window.axe.run(options);
        return violations
          .filter(({ impact }) => impact === "serious" || impact === "critical")
          .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
      }, { runOnly, preload: false, resultTypes: ["violations"] });
      assert.deepEqual(findings, [], `${name}, ${colorScheme}`);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, `${name} scrolls sideways`);
  }
}

/**
 * A server and a browser for the tests of the enclosing `describe`.
 * `play(device, script)` gives `script` a new player on that device, which may name another `site`.
 */
export function sharedBrowser(serverOptions) {
  let browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser?.close());
  const server = sharedServer(serverOptions);
  // A new window costs more than most tests, so one that has passed is wiped and used again.
  const idle = new Map();

  async function newPlayer({ site = server.url, ...device }) {
    const page = await browser.newPage({ reducedMotion: "reduce", serviceWorkers: "block", ...device });
    await page.addInitScript(instrument);
    return new Player(page, site);
  }

  async function play(device, script) {
    const player = idle.get(device) ?? await newPlayer(device);
    idle.delete(device);
    try {
      await script(player);
    } finally {
      player.assertNoFaults();
    }
    if (device !== PHONE && device !== DESKTOP) return player.page.close();
    await player.forget();
    idle.set(device, player);
  }
  return { server, play };
}
