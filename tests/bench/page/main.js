// Opens the garden's front page through Chromium's own throttle, and times its heading's paint.
import { Server } from "../../api/support/server.js";
import { launchChromium, PHONE } from "../../browser/support/browser.js";
import { printHeading, printRow, whole } from "../server/table.js";

const NETWORK = { offline: false, latency: 400, downloadThroughput: 400_000 / 8, uploadThroughput: 400_000 / 8 };
const RUNS = 5;

/** Runs in the page. */
function timeHeading() {
  window.shown = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("main h1")) requestAnimationFrame(() => resolve(performance.now()));
  }).observe(document, { childList: true, subtree: true }));
}

async function visit(page, url) {
  await page.goto("about:blank");
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(async () => {
    const shown = await window.shown;
    const sent = performance.getEntries().filter(({ transferSize, responseEnd }) => transferSize && responseEnd <= shown);
    return { seconds: shown / 1000, requests: sent.length, bytes: sent.reduce((sum, { transferSize }) => sum + transferSize, 0) };
  });
}

/** A first and a second visit by a new browser, with or without the service worker. */
async function visitTwice(browser, url, serviceWorkers) {
  const page = await browser.newPage({ ...PHONE, serviceWorkers });
  await page.addInitScript(timeHeading);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", NETWORK);
  const first = await visit(page, url);
  if (serviceWorkers === "allow") await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  const second = await visit(page, url);
  await page.close();
  return { first, second };
}

const server = await new Server().start();
const browser = await launchChromium();
const visits = { "First": [], "Second, over HTTPS or on localhost": [], "Second, over plain HTTP": [] };
const [firsts, withWorker, withoutWorker] = Object.values(visits);
for (let run = 0; run < RUNS; run++) {
  const { first, second } = await visitTwice(browser, server.url, "allow");
  firsts.push(first);
  withWorker.push(second);
  withoutWorker.push((await visitTwice(browser, server.url, "block")).second);
}
await browser.close();
await server.stop();

printHeading("Visit", "Median seconds", "Least", "Round trips", "Requests", "kB");
for (const [name, runs] of Object.entries(visits)) {
  runs.sort((first, second) => first.seconds - second.seconds);
  const { seconds, requests, bytes } = runs[RUNS >> 1];
  printRow(name, seconds.toFixed(2), runs[0].seconds.toFixed(2), ((1000 * seconds) / NETWORK.latency).toFixed(1), requests, whole(bytes / 1000));
}
