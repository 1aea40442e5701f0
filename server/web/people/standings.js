// A contest's standings, as the source of a ranking.
import { call } from "../base/api.js";
import { html } from "../base/dom.js";
import { KINDS } from "../base/kinds.js";
import { bearerFor } from "../base/session.js";
import { watch } from "../base/watch.js";
import { counted, number } from "../base/words.js";
import { copyMark } from "../cards/score.js";
import { confirmAction } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { CONTESTS, ownEntries, passFor } from "./contests.js";

/** @import { Contest, Standing } from "./types.js" */

const SCORES = { garden_game: "Strokes", card_game: "Guesses", card_strategy: "Total guesses" };

/** @param {Standing} entry */
function outcome({ status, score, turn }) {
  if (score !== null) return number(score);
  return html("small", {}, status === "active" ? `in play, ${counted(turn ?? 0, "move")}` : "not solved");
}

/** @param {Contest} contest @param {Standing} entry */
function strikeButton({ id }, { id: entry, name }) {
  const words = { question: `Strike out ${name}?`, consequence: "Their row goes and their game ends. They can then enter again.", yes: "Strike out", no: "Leave it" };
  const strike = () => call(`${CONTESTS}/${id}/entries/${entry}`, { method: "DELETE", token: bearerFor(id) });
  return html("button", { class: "button quiet square", "aria-label": `Strike out ${name}`, onclick: () => confirmAction(words, strike) }, icon("cross"));
}

/**
 * The server gives them whole, at most 1,000, so they are searched and paged here.
 * @param {() => Contest} current @param {(entries: Standing[]) => void} onEntries
 * @returns {import("../ui/ranking.js").Source<Standing>}
 */
export function standingsOf(current, onEntries) {
  const { id, kind, prices } = current();
  const path = `${CONTESTS}/${id}/standings`;

  /** A name leads to its game, for those who may see it. @param {Standing} entry */
  const name = (entry) => {
    const text = html("bdi", {}, entry.name);
    const mayLook = kind in KINDS && (current().status === "closed" || passFor(id));
    return mayLook ? html("a", { href: `#${KINDS[kind].page}/${entry.id}?contest=${id}` }, text) : [text, copyMark(entry)];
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
    isOwn: (entry) => ownEntries(id).some((game) => game.id === entry.id),
    follow: ({ name: wanted, offset, limit }, signal, show) =>
      watch(path, { signal, held: true }, (/** @type {{entries: Standing[]}} */ { entries }) => {
        onEntries(entries);
        show(entries.filter((entry) => entry.name.toLowerCase().includes(wanted.toLowerCase())).slice(offset, offset + limit));
      }),
  };
}
