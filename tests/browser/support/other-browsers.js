// Debian's own Firefox and WebKit, behind the few steps that a test of them needs.
import { spawn } from "node:child_process";
import { once } from "node:events";

import playwright from "playwright-core";

import { eventually } from "../../api/support/server.js";
import { freePort } from "../../operations/support/nginx.js";
import { onPath } from "./browser.js";

/** Each gives `go(url)`, `click(xpath)`, `type(xpath, text)` and `sees(xpath)`, of which the last three wait, and `clearStorage()`. */
export const OTHER_BROWSERS = { Firefox: startFirefox, WebKit: startWebKit };

async function startFirefox(t) {
  // Playwright's usual `firefox` needs a patched build. This one speaks WebDriver BiDi, as any build does.
  // From 1.56 on, Playwright starts with a command that Firefox 140 lacks.
  const browser = await playwright._bidiFirefox.launch({ executablePath: onPath("firefox-esr", "firefox") });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const find = (xpath) => page.locator(`xpath=${xpath}`).first();
  return {
    go: (url) => page.goto("about:blank").then(() => page.goto(url)),
    click: (xpath) => page.mouse.move(0, 0).then(() => find(xpath).click()),
    type: (xpath, text) => find(xpath).pressSequentially(text),
    sees: (xpath) => find(xpath).waitFor(),
    clearStorage: () => page.evaluate(() => localStorage.clear()),
  };
}

/** WebKit has no headless mode, so it gets a display of its own. */
async function startWebKit(t) {
  const port = await freePort();
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const env = { ...process.env, DISPLAY: `:${String((await once(display.stdout, "data"))[0]).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn(onPath("WebKitWebDriver"), [`--port=${port}`], { env, stdio: "ignore" });
  let session = "";

  async function command(path, body, method = "POST") {
    const reply = await fetch(`http://127.0.0.1:${port}/session${session}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error}`);
    return value;
  }

  t.after(async () => {
    await command("", undefined, "DELETE").catch(() => {});
    driver.kill();
    display.kill();
  });
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`).then(({ ok }) => ok, () => false));
  session = `/${(await command("", { capabilities: { alwaysMatch: { timeouts: { implicit: 60_000 } } } })).sessionId}`;
  await command("/window/rect", { width: 1280, height: 900 });
  const find = async (xpath) => `/element/${Object.values(await command("/element", { using: "xpath", value: xpath }))[0]}`;
  const moveAway = { actions: [{ type: "pointer", id: "mouse", actions: [{ type: "pointerMove", x: 0, y: 0 }] }] };
  return {
    go: (url) => command("/url", { url }),
    click: (xpath) => command("/actions", moveAway).then(async () => command(`${await find(xpath)}/click`, {})),
    type: async (xpath, text) => command(`${await find(xpath)}/value`, { text }),
    sees: find,
    clearStorage: () => command("/execute/sync", { script: "localStorage.clear()", args: [] }),
  };
}
