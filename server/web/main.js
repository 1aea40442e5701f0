// Shows the page that the address's fragment names. A page is a module that exports `render`.
import { connection, hasCode, Problem, UNREACHABLE } from "./base/api.js";
import { byId, html, prose } from "./base/dom.js";
import { describeFailure } from "./ui/notice.js";
import { ignoreDoubleTaps } from "./ui/taps.js";

/** @import { Visit } from "./base/address.js" */
/** @typedef {{render(visit: Visit): HTMLElement | Promise<HTMLElement>}} Page */

/** @type {[RegExp, () => Promise<Page>][]} */
const ROUTES = [
  [/^(?:garden)?$/, () => import("./garden/home.js")],
  [/^garden\/compose$/, () => import("./garden/compose.js")],
  [/^garden\/daily\/([\d-]+)\/(\d)$/, () => import("./garden/daily.js")],
  [/^garden\/game\/([\w-]+)(?:\/([\w-]+))?$/, () => import("./garden/game.js")],
  [/^cards$/, () => import("./cards/home.js")],
  [/^cards\/game\/([\w-]+)$/, () => import("./cards/game.js")],
  [/^cards\/think\/([1-5])$/, () => import("./cards/think.js")],
  [/^cards\/watch\/([\w-]+)$/, () => import("./cards/watch.js")],
  [/^cards\/guesser\/([\w-]+)$/, () => import("./cards/guesser.js")],
  [/^cards\/leaderboard$/, () => import("./cards/leaderboard.js")],
  [/^dice$/, () => import("./dice/page.js")],
];

const main = byId("page");
let leaving = new AbortController();

/** @param {string} title @param {string} detail */
function apology(title, detail) {
  return html("div", { class: "sheet apology" },
    html("h1", {}, title),
    html("p", {}, prose(detail)),
    html("div", { class: "row" },
      html("a", { class: "button primary", href: "#/" }, "Go to the garden"),
      html("button", { class: "button", onclick: () => location.reload() }, "Try again")));
}

/** @param {string} path @param {URLSearchParams} query @param {AbortSignal} signal */
async function renderRoute(path, query, signal) {
  const route = ROUTES.find(([pattern]) => pattern.test(path));
  if (!route) return apology("Nothing here", "This link leads nowhere. Was it copied whole?");
  const [pattern, load] = route;
  try {
    // A browser reports a module that it could not fetch as a TypeError.
    const page = await load().catch((failure) => {
      throw failure instanceof TypeError ? new Problem(UNREACHABLE) : failure;
    });
    return await page.render({ parts: pattern.exec(path)?.slice(1) ?? [], query, signal });
  } catch (failure) {
    // A reload, since a browser remembers which modules it failed to fetch.
    if (hasCode(failure, UNREACHABLE.code)) addEventListener("online", () => location.reload(), { signal });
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
  const section = path.split("/")[0] || "garden";
  for (const link of document.querySelectorAll("[data-section]")) {
    link.ariaCurrent = link.getAttribute("data-section") === section ? "page" : null;
  }
  scrollTo(0, 0);
}

function showConnection() {
  const { offline, retrying } = connection;
  const words = offline ? "You are offline. Playing needs a connection." : retrying ? "No answer from the server. Trying again…" : "";
  if (byId("connection").textContent !== words) byId("connection").textContent = words;
}

ignoreDoubleTaps();
connection.addEventListener("change", showConnection);
showConnection();
addEventListener("hashchange", async () => {
  await showPage();
  main.focus({ preventScroll: true });
});
showPage();
