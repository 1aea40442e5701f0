// The house finds a hand that the player has laid out, one guess after another.
import { call } from "../base/api.js";
import { html } from "../base/dom.js";
import { counted } from "../base/words.js";
import { drawHand, priceOf } from "./card.js";
import { helpButton, historyRow, historyTable } from "./feedback.js";

/** @import { Step } from "./types.js" */

const BEAT = 900;

/** @param {import("../base/address.js").Visit} visit */
export async function render({ parts: [answer], query, signal }) {
  const prices = query.get("prices")?.split("").map(Number);
  const body = { answer: answer.split("-"), ...(prices && { strategy: "thrifty", prices }) };
  /** @type {{history: Step[]}} */
  const { history } = await call("/v1/cards/solve", { body, signal });
  const hand = history[history.length - 1].guess;
  const paid = prices ? `, for ${priceOf(history.flatMap(({ guess }) => guess), prices)}` : "";
  const table = historyTable([]);
  const remark = html("p", { class: "remark", role: "status" });
  const beat = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : BEAT;

  /** @param {number} at */
  function showStep(at) {
    const found = at === history.length - 1;
    table.tBodies[0].append(historyRow(history[at], { prices }));
    remark.textContent = found
      ? `The house found it in ${counted(history.length, "guess", "guesses")}${paid}.`
      : `${counted(history[at].candidates ?? 0, "hand still fits", "hands still fit")}…`;
    if (!found) setTimeout(showStep, beat, at + 1);
  }
  showStep(0);

  return html("div", { class: "sheet" },
    html("div", { class: "heading-row" }, html("h1", {}, "The house guesses"), helpButton()),
    html("div", { class: "felt" }, drawHand(hand)),
    table,
    remark,
    html("a", { class: "button", href: `#/cards/think/${hand.length}` }, "Try another hand"));
}
