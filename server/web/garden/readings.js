// What a refused text may have meant, as buttons in English. It is loaded at the first refusal.
import { html } from "../base/dom.js";
import { capitalised } from "../base/words.js";
import { gist } from "./rule-words.js";

/** The server's words up to where it quotes the readings in canonical form, which the buttons replace. @param {string} detail */
export const withoutQuotes = (detail) => detail.split(/ (?:Write|You may mean) "/)[0];

/** @param {{rule: string, sentence: string}[]} readings @param {(rule: string) => void} onChoose */
export function readingButtons(readings, onChoose) {
  const question = readings.length > 1 ? "Which do you mean?" : "Do you mean this?";
  return html("div", { class: "readings", role: "group", "aria-label": question },
    html("p", { class: "muted", "aria-hidden": true }, question),
    readings.map(({ rule, sentence }) => html("button", { class: "button", onclick: () => onChoose(rule) }, `${capitalised(gist(sentence))}.`)));
}
