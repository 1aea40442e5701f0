// A program's match: its score, or how far it has got, and any of its games.
import { apiUrl } from "../base/api.js";
import { fill, html } from "../base/dom.js";
import { Session } from "../base/session.js";
import { counted, moment, number } from "../base/words.js";
import { cutShort } from "../people/entry.js";
import { commitmentCheck } from "../ui/commitment.js";
import { icon } from "../ui/icons.js";
import { helpButton, historyTable } from "./feedback.js";
import { drawScore } from "./score.js";
import { MATCHES } from "./sessions.js";

/** @param {import("../base/address.js").Visit} visit */
export async function render({ parts: [id], signal }) {
  /** @type {Session<import("./types.js").MatchView>} */
  const match = await Session.open(MATCHES.base, id);
  const { player, cards, games, created_at: begun } = match.view;
  const standing = html("div", { class: "stack" });
  const history = html("div");
  const chosen = html("input", { type: "number", min: 1, max: games, value: 1, oninput: showGame });

  function showGame() {
    const steps = match.view.histories[chosen.valueAsNumber - 1];
    fill(history, steps ? historyTable(steps) : html("p", { class: "muted" }, `Choose a game from 1 to ${number(games)}.`));
  }

  function showTurn() {
    const { score, reveal, turn, open } = match.view;
    fill(standing, score && reveal ? [
      cutShort(match.view),
      ...drawScore(score, [number(score.solved), "solved"]),
      commitmentCheck(match.bookmark.commitment, reveal),
      html("a", { class: "button", href: apiUrl(`${MATCHES.base}/${id}/record`), download: "match.json" }, icon("download"), "Save the record"),
    ] : html("p", { role: "status" }, `After ${counted(turn, "round")}, ${counted(open.length, "game is", "games are")} still open.`));
    showGame();
  }

  match.onChange = showTurn;
  showTurn();
  match.watch(signal);
  return html("div", { class: "sheet" },
    html("div", { class: "stack page-title" },
      html("h1", {}, player ? [html("bdi", {}, player), "'s match"] : "A practice match"),
      html("p", { class: "lead" }, `${counted(games, "game")} of ${counted(cards, "card")} · ${moment(begun)}`)),
    standing,
    html("div", { class: "heading-row" }, html("label", { class: "field" }, "Game", chosen), helpButton()),
    history);
}
