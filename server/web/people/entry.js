// What the page of a game says of the contest that it is in, and of an end that its player did not choose.
import { call } from "../base/api.js";
import { bookmark } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { contestPath, CONTESTS, contestTitle, noteContest } from "./contests.js";

/** @import { Contest } from "./types.js" */
/** @typedef {{status: string, contest?: string, ended_by?: string | null, reveal?: object}} Entered A game's view. */

/** @type {Record<string, {headline: string, why: string}>} */
const ENDINGS = {
  contest_closed: { headline: "The contest closed", why: "This game was still in play when the contest closed, so no later move counts." },
  struck: { headline: "Struck out", why: "The host took this game out of the standings, which ended it." },
  deadline: { headline: "Out of time", why: "This was still in play at its deadline." },
};
const STRUCK_AFTERWARDS = { headline: "Struck out", why: "The host took this game out of the standings." };
const WITHHELD = " The answer is shown once the contest has closed.";

/** A link to a game's contest, by its title, or nothing if it is in none. @param {Entered} view */
export function contestLink({ contest: id }) {
  if (!id) return undefined;
  const title = html("bdi", {}, bookmark(id).notes?.title ?? "The contest");
  call(`${CONTESTS}/${id}`).then((/** @type {Contest} */ contest) => {
    noteContest(contest);
    fill(title, contestTitle(contest));
  }, () => {});
  return html("a", { class: "contest-link", href: `#${contestPath(id)}` }, title);
}

/** @param {string} contest Its id. */
export const standingsLink = (contest) => html("a", { class: "button primary", href: `#${contestPath(contest)}` }, "Standings");

/**
 * A heading and a sentence for a game that was cut short or struck out, and otherwise nothing.
 * A game that is struck out has no `reveal` yet, so this is then all of its ending.
 * @param {Entered} view
 */
export function cutShort({ status, contest, ended_by: cause, reveal }) {
  const ending = cause ? ENDINGS[cause] : status !== "active" && !reveal && STRUCK_AFTERWARDS;
  if (!ending) return undefined;
  return html("div", { class: "stack" },
    html("h2", {}, ending.headline),
    html("p", {}, ending.why, !reveal && WITHHELD),
    contest && !reveal && standingsLink(contest));
}

/** How a list tells of such an end, or nothing. @param {{ended_by?: string | null} | undefined} game */
export const cutShortWords = (game) => (game?.ended_by ? ENDINGS[game.ended_by].headline : undefined);
