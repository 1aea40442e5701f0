// A contest's standings, as the source of a ranking.
import { go } from "../base/address.js";
import { html } from "../base/dom.js";
import { KINDS } from "../base/kinds.js";
import { hasCode } from "../base/problem.js";
import { bearerFor } from "../base/session.js";
import { watch } from "../base/watch.js";
import { counted, number } from "../base/words.js";
import { copyMark } from "../cards/score.js";
import { confirmAction } from "../ui/dialog.js";
import { CONTESTS, passFor } from "./contests.js";
import { strikeButton } from "./hosting.js";

/** @import { Contest, Standing } from "./types.js" */

/**
 * What the standings need of the contest's page.
 * @typedef {object} Surround
 * @property {() => Contest} current
 * @property {(entry: Standing) => boolean} isOwn
 * @property {() => boolean} wouldSpoil Whether to ask before showing another's game.
 * @property {() => void} onSpoiled
 * @property {(standings: {status: string, entry_count: number, entries: Standing[]}) => void} onStandings
 * @property {() => void} onGone
 */

const SPOILING = {
  question: "Look at this game?",
  consequence: "It can show you the answer, which would spoil a game of your own in this contest.",
  yes: "Show it",
  no: "Not yet",
};
const ERASED = "(deleted)";
const SCORES = { garden_game: "Strokes", card_game: "Guesses", card_strategy: "Total guesses" };

/** @param {Standing} entry */
function outcome({ status, score, turn }) {
  if (score !== null) return number(score);
  return html("small", {}, status === "active" ? `in play, ${counted(turn ?? 0, "move")}` : "not solved");
}

/**
 * The server gives them whole, at most 1,000, so they are searched and paged here.
 * @param {Surround} surround
 * @returns {import("../ui/ranking.js").Source<Standing>}
 */
export function standingsOf({ current, isOwn, wouldSpoil, onSpoiled, onStandings, onGone }) {
  const { id, kind, prices } = current();
  const path = `${CONTESTS}/${id}/standings`;

  /** A name leads to its game, for those who may see it. @param {Standing} entry */
  const name = (entry) => {
    const text = html("bdi", {}, entry.name);
    const mayLook = kind in KINDS && entry.name !== ERASED && (current().status === "closed" || passFor(id));
    if (!mayLook) return [text, copyMark(entry)];
    const page = `${KINDS[kind].page}/${entry.id}?contest=${id}`;
    const look = async () => {
      onSpoiled();
      go(page);
    };
    return !isOwn(entry) && wouldSpoil()
      ? html("button", { class: "as-link", onclick: () => confirmAction(SPOILING, look) }, text)
      : html("a", { href: `#${page}` }, text);
  };
  return {
    columns: [
      { heading: "Rank", cell: ({ rank }) => rank },
      { heading: "Name", cell: name },
      { heading: prices ? "Cost" : SCORES[kind], cell: outcome },
      ...(bearerFor(id) ? [{ heading: "Strike", cell: (/** @type {Standing} */ entry) => strikeButton(current(), entry) }] : []),
    ],
    empty: "Nobody has entered yet.",
    csvPath: () => `${path}?format=csv`,
    isOwn,
    follow: ({ name: wanted, offset, limit }, signal, show) =>
      watch(path, { signal, held: true }, (/** @type {{status: string, entry_count: number, entries: Standing[]}} */ standings) => {
        onStandings(standings);
        show(standings.entries.filter((entry) => entry.name.toLowerCase().includes(wanted.toLowerCase())).slice(offset, offset + limit));
      }).catch((failure) => {
        if (!hasCode(failure, "not_found")) throw failure;
        onGone();
      }),
  };
}
