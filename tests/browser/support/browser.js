// Headless Chromium in front of a real server. A test fails on any console error, on any request
// to another origin, and wherever `check` finds a serious fault of accessibility or layout.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

import { eventually, sharedServer } from "../../api/support/server.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PATIENCE = 60_000;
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

function findChromium() {
  const found = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium")).find(existsSync);
  assert.ok(found, "chromium is not on PATH");
  return found;
}

/** One person's browser, with storage of its own. */
class Player {
  #provoked = [];
  #faults = [];

  constructor(page, origin) {
    Object.assign(this, { page, origin });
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
    await tools.send("Storage.clearDataForOrigin", { origin: this.origin, storageTypes: "local_storage" });
    await tools.detach();
    this.#provoked = [];
  }

  go(fragment) {
    return this.page.goto(`${this.origin}/#${fragment}`);
  }

  /** A string is a whole name. */
  find(role, name) {
    return this.page.getByRole(role, { name, exact: true });
  }

  press(name) {
    return this.find("button", name).click();
  }

  choose(name) {
    return this.find("radio", name).click();
  }

  /** Waits until the text shows. */
  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until the texts of the elements that `selector` finds are these. */
  async reads(selector, expected) {
    const read = () => this.page.locator(selector).allTextContents();
    await eventually(async () => JSON.stringify(await read()) === JSON.stringify(expected)).catch(() => {});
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
 * `play(device, script)` gives `script` a new player on that device.
 */
export function sharedBrowser(serverOptions) {
  let browser;
  before(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  });
  after(() => browser?.close());
  const server = sharedServer(serverOptions);
  // A new window costs more than most tests, so one that has passed is wiped and used again.
  const idle = new Map();

  async function play(device, script) {
    const player = idle.get(device) ??
      new Player(await browser.newPage({ reducedMotion: "reduce", ...device }), server.url);
    idle.delete(device);
    try {
      await script(player);
    } finally {
      player.assertNoFaults();
    }
    await player.forget();
    idle.set(device, player);
  }
  return { server, play };
}
