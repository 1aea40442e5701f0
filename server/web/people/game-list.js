// Every game of this person's, newest first: the player's, and those that only this browser knows.
import { go } from "../base/address.js";
import { call } from "../base/api.js";
import { bookmark, bookmarks, dropBookmark, isMine, mergeBookmarks, withFacts } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { KINDS } from "../base/kinds.js";
import { fetchGames } from "../base/owned.js";
import { unless } from "../base/problem.js";
import { counted, moment } from "../base/words.js";
import { cardTitle } from "../cards/sessions.js";
import { drawGarden } from "../garden/drawing.js";
import { gameTitle, standing } from "../garden/games.js";
import { levelName } from "../garden/levels.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { way } from "../ui/way.js";
import { cutShortWords } from "./entry.js";

/** @import { Bookmark } from "../base/bookmarks.js" */

const MOST_REFRESHED = 20;

/** @type {Record<string, string>} */
const STATUSES = { active: "In play", won: "Found", solved: "Found", finished: "Finished", lost: "Not found", resigned: "Given up", waiting: "Not started", ended: "Ended" };

/** Those that the player's list lacks, and any challenge that release 1.0 made here. */
const localGames = () => bookmarks().filter((game) => `${game.kind}` in KINDS && !game.owned && (isMine(game) || game.notes?.challenge));

/** A game in play may have ended elsewhere, and one that release 1.0 kept has no date. */
async function refreshLocalGames() {
  const unsure = localGames().filter(({ status, notes }) => status === "active" || !notes?.created_at);
  await Promise.all(unsure.slice(0, MOST_REFRESHED).map(async ({ id, kind = "", token }) => {
    const view = await call(`${KINDS[kind].base}/${id}`, { token }).catch(unless("not_found"));
    if (view) mergeBookmarks([withFacts(bookmark(id), view)]);
    else dropBookmark(id);
  }));
}

/** @param {Bookmark} game @param {Map<string, string | null>} titles Of contests, by their ids. */
function gameWay(game, titles) {
  const { id, kind = "", status = "", notes = {} } = game;
  const isGarden = kind === "garden_game";
  const isParty = kind === "garden_party";
  const guesses = kind === "card_game" && status === "won" && notes.turn;
  const plainOutcome = guesses ? `Found in ${counted(guesses, "guess", "guesses")}` : STATUSES[isParty && status === "won" ? "finished" : status];
  const outcome = cutShortWords(notes) ?? (isGarden ? standing(game) : plainOutcome);
  const partyTitle = notes.level ? `Party, ${levelName(notes)}` : "A party with its host's rule";
  const contestTitle = notes.contest && (titles.get(notes.contest) ?? bookmark(notes.contest).notes?.title);
  const link = way({
    picture: notes.latest ? html("div", { class: "thumbnail", "aria-hidden": true }, drawGarden(notes.latest)) : icon(isGarden ? "rake" : isParty ? "people" : "guess"),
    title: contestTitle ?? (isGarden ? gameTitle(notes) : isParty ? partyTitle : cardTitle(game)),
    detail: [outcome, notes.created_at && moment(notes.created_at)].filter(Boolean).join(" · "),
    to: `${KINDS[kind].page}/${id}`,
  });
  // A game from far down the list has no bookmark yet to say that it is the player's.
  link.addEventListener("click", () => mergeBookmarks([game]));
  return link;
}

/** @param {Promise<import("./types.js").OwnEntry[]>} entering */
export async function gameList(entering) {
  const notice = new Notice();
  const list = html("div", { class: "ways games" });
  const more = notice.button("Show older games", showOlder, "button");
  const [firstPage, entries] = await Promise.all([fetchGames(), entering, refreshLocalGames()]);
  const titles = new Map(entries.map(({ contest }) => [contest.id, contest.title]));
  let { games: owned, next } = firstPage;

  function draw() {
    const date = (/** @type {Bookmark} */ { notes }) => notes?.created_at ?? "";
    const oldest = next && owned.length ? date(owned[owned.length - 1]) : "";
    const games = [...owned, ...localGames().filter((game) => date(game) >= oldest && !owned.some(({ id }) => id === game.id))];
    fill(list, games.sort((first, second) => date(second).localeCompare(date(first))).map((game) => gameWay(game, titles)),
      games.length === 0 && way({ picture: icon("rake"), title: "No games yet", detail: "Start with a garden.", to: () => go("/") }));
    more.hidden = !next;
  }

  async function showOlder() {
    const page = await fetchGames(next);
    owned = [...owned, ...page.games];
    next = page.next;
    draw();
  }

  draw();
  return html("section", { class: "stack" }, html("h2", { class: "eyebrow" }, "Games"), list, notice.element, more);
}
