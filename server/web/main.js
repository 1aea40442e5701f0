// Shows the page that the address's fragment names. A page is a module that exports `render`.
import { byId, html, loadSheet, prose, refill } from "./base/dom.js";
import { connection, describeFailure, hasCode, PASSING_TROUBLES, recoverImport } from "./base/problem.js";
import { ignoreDoubleTaps } from "./ui/taps.js";

/** @import { Visit } from "./base/address.js" */
/** @typedef {{render(visit: Visit): HTMLElement | Promise<HTMLElement>}} Page */

/** @type {[RegExp, () => Promise<Page>][]} */
const ROUTES = [
  [/^(?:garden)?$/, () => import("./garden/home.js")],
  [/^garden\/compose$/, () => import("./garden/compose.js")],
  [/^garden\/(?:learn|(?:new|daily\/([\d-]+))\/(\d)(?:\/(full))?)$/, () => import("./garden/start.js")],
  [/^garden\/game\/([\w-]+)(?:\/([\w-]+))?$/, () => import("./garden/game.js")],
  [/^party\/(together|house|master)$/, () => import("./party/new.js")],
  [/^party\/([\w-]+)$/, () => import("./party/page.js")],
  [/^cards$/, () => import("./cards/home.js")],
  [/^cards\/game\/([\w-]+)$/, () => import("./cards/game.js")],
  [/^cards\/think\/([1-5])$/, () => import("./cards/think.js")],
  [/^cards\/watch\/([\w-]+)$/, () => import("./cards/watch.js")],
  [/^cards\/guesser\/([\w-]+)$/, () => import("./cards/guesser.js")],
  [/^cards\/(leaderboard|season|strategies)$/, () => import("./cards/boards.js")],
  [/^cards\/match\/([\w-]+)$/, () => import("./cards/match.js")],
  [/^dice$/, () => import("./dice/page.js")],
  [/^contest\/new$/, () => import("./people/new-contest.js")],
  [/^contest\/([\w-]+)$/, () => import("./people/contest.js")],
  [/^me$/, () => import("./people/me.js")],
  [/^me\/([\w-]+)$/, () => import("./people/arrival.js")],
];

/** The style sheets that are not in the first load, by the first word of the paths that need them. @type {Record<string, string[]>} */
const SHEETS = {
  party: ["party/party.css"],
  cards: ["ui/ranking.css", "cards/cards.css"],
  contest: ["ui/ranking.css", "cards/cards.css"],
  dice: ["dice/dice.css"],
};

const LOOK_EVERY = 3000;

const main = byId("page");
let leaving = new AbortController();
let outdated = false;

/** @param {string} title @param {string} detail */
function apology(title, detail) {
  return html("div", { class: "sheet apology" },
    html("h1", {}, title),
    html("p", {}, prose(detail)),
    html("div", { class: "row" },
      html("a", { class: "button primary", href: "#/" }, "Go to the garden"),
      html("button", { class: "button", onclick: () => location.reload() }, "Try again")));
}

/**
 * A reload, since a browser remembers which modules it failed to fetch. This needs no module of its own, as none may be had now.
 * @param {AbortSignal} signal
 */
async function reloadWhenReachable(signal) {
  do {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
  } while (!signal.aborted && !(await fetch("readyz", { cache: "no-store", signal }).then(({ status }) => status < 500, () => false)));
  if (!signal.aborted) location.reload();
}

/** @param {string} path @param {URLSearchParams} query @param {AbortSignal} signal */
async function renderRoute(path, query, signal) {
  const route = ROUTES.find(([pattern]) => pattern.test(path));
  if (!route) return apology("Nothing here", "This link leads nowhere. Was it copied whole?");
  const [pattern, load] = route;
  const sheets = SHEETS[path.split("/")[0]] ?? [];
  try {
    const [page] = await Promise.all([load(), ...sheets.map(loadSheet)]).catch(recoverImport);
    return await page.render({ parts: pattern.exec(path)?.slice(1) ?? [], query, signal });
  } catch (failure) {
    if (hasCode(failure, ...PASSING_TROUBLES)) reloadWhenReachable(signal);
    return apology("This page cannot be shown", describeFailure(failure));
  }
}

async function showPage() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  // A link pasted from a message often brings the end of its sentence along.
  const [, path = "", query = ""] = /^#\/?([^?]*?)[/.,!)]*(?:\?(.*))?$/.exec(location.hash) ?? [];
  main.inert = true;
  const page = await renderRoute(path, new URLSearchParams(query), signal);
  if (signal.aborted) return;

  main.inert = false;
  main.replaceChildren(page);
  document.title = `${page.querySelector("h1")?.textContent} · Parlor`;
  const section = path.split("/")[0].replace(/^(party)?$/, "garden");
  for (const link of document.querySelectorAll("[data-section]")) {
    link.ariaCurrent = link.getAttribute("data-section") === section ? "page" : null;
  }
  scrollTo(0, 0);
}

function showBanner() {
  const trouble = connection.offline ? "You are offline. Playing needs a connection."
    : connection.retrying > 0 && "No answer from the server. Trying again…";
  const words = trouble || (outdated && "A new version is ready. ");
  refill(byId("banner"), words, !trouble && outdated && html("button", { onclick: () => location.reload() }, "Reload"));
}

ignoreDoubleTaps();
connection.addEventListener("change", showBanner);
showBanner();
addEventListener("hashchange", async () => {
  // Between pages nothing is half done, so this is the time to change releases.
  if (outdated) return location.reload();
  await showPage();
  main.focus({ preventScroll: true });
});
await showPage();
// Not imported above, so that the first page does not wait for it.
import("./base/release.js").then(({ followReleases }) => followReleases(() => {
  outdated = true;
  showBanner();
}), () => {});
import("./people/who.js").then(({ followPlayer }) => followPlayer(showPage), () => {});
