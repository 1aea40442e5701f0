// The five numbers: their names, what each means, and a game's history as a table of them.
import { html, spoken } from "../base/dom.js";
import { counted, listed, number } from "../base/words.js";
import { openDialog } from "../ui/dialog.js";
import { column, figureTable } from "../ui/figures.js";
import { icon } from "../ui/icons.js";
import { drawHand, priceOf } from "./card.js";

/** @import { Feedback, Measure, Prices, Step } from "./types.js" */

/** @type {{key: Measure, name: string, short: string, meaning: string}[]} */
export const MEASURES = [
  { key: "correct_cards", name: "Cards", short: "exactly right", meaning: "In both the hand and the guess." },
  { key: "lower_ranks", name: "Lower", short: "below your lowest", meaning: "Ranked below all of the guess." },
  { key: "correct_ranks", name: "Ranks", short: "matching in rank", meaning: "Matched in rank, each card used once." },
  { key: "higher_ranks", name: "Higher", short: "above your highest", meaning: "Ranked above all of the guess." },
  { key: "correct_suits", name: "Suits", short: "matching in suit", meaning: "Matched in suit, each card used once." },
];

/** @param {Feedback} feedback */
export function describeFeedback(feedback) {
  const parts = MEASURES.filter(({ key }) => feedback[key]).map(({ key, short }, at) =>
    `${at === 0 ? counted(feedback[key], "card") : feedback[key]}\u00A0${short}`);
  return parts.length ? `${listed(parts)}.` : "no rank or suit in common, and nothing lower or higher.";
}

export function measureList() {
  return html("dl", { class: "measures" },
    MEASURES.map(({ name, meaning }) => html("div", {}, html("dt", {}, name), html("dd", {}, meaning))));
}

export function helpButton() {
  const onclick = () => openDialog("The five numbers", measureList(), html("p", { class: "muted" }, "Each counts cards of the hidden hand. Twos are low and aces are high."));
  return html("button", { class: "button quiet square", "aria-label": "What the numbers mean", onclick }, icon("help"));
}

/** @param {Step} step @param {{control?: HTMLElement, prices?: Prices}} [extras] A `control` goes at the end of the row. */
export function historyRow({ guess, feedback, candidates }, { control, prices } = {}) {
  const notes = [
    prices && `cost ${priceOf(guess, prices)}`,
    candidates !== undefined && feedback.correct_cards < guess.length && `${number(candidates)} left`,
  ].filter(Boolean);
  return html("tr", {},
    html("th", { scope: "row", class: "words" }, drawHand(guess), notes.length > 0 && html("small", {}, notes.join(" · "))),
    MEASURES.map(({ key }) => html("td", { class: feedback[key] ? "some" : "none" }, feedback[key])),
    control && html("td", {}, control));
}

/** @param {Step[]} history @param {{onChange?: (index: number) => void, prices?: Prices}} [extras] `onChange` if answers can be changed. */
export function historyTable(history, { onChange, prices } = {}) {
  /** @param {number} index */
  const control = (index) => onChange &&
    html("button", { class: "button quiet square", "aria-label": `Change answer ${index + 1}`, onclick: () => onChange(index) }, icon("undo"));
  const headings = [
    column("Guess", { class: "words" }),
    ...MEASURES.map(({ name, meaning }) => column(name, { title: meaning })),
    onChange && column(spoken("Change"), { class: "control" }),
  ];
  return figureTable("history", headings, history.map((step, index) => historyRow(step, { control: control(index), prices })));
}
