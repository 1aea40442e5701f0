// The levels and the rulebooks: their names, what their secrets are like, and the choice of one.
import { html } from "../base/dom.js";
import { labelledChoice, numberOptions } from "../ui/choice.js";

/** @typedef {{level: number, rulebook: string}} Level */

export const LEVELS = 5;

const RULEBOOKS = [
  { value: "full", face: "Full", meaning: "Full: a secret may be about large black stones, corners, or odd and even." },
  { value: "classic", face: "Classic", meaning: "Classic: a secret only counts or relates single words, such as black or stone." },
];

/** @type {Record<string, string[]>} */
export const SECRETS = {
  full: [
    "One thing to count, perhaps in one place.",
    "More of this than that, odd or even, or where things lie.",
    "One condition, with more to notice in it.",
    "A count and one more condition: both, or either.",
    "Two conditions: both, either, or just one.",
  ],
  classic: [
    "One thing to count.",
    "Where one thing lies from another, or something missing.",
    "Something that must not be, or two things at once.",
    "One thing or another, or one without the other.",
    "One but not both, or three things together.",
  ],
};

/** "level 2", or "classic 2", which a game is if it names no rulebook. @param {{level?: number | null, rulebook?: string | null}} game */
export const levelName = ({ level, rulebook }) => `${rulebook === "full" ? "level" : "classic"} ${level}`;

/** @param {Level} chosen Is changed as the player chooses. @param {() => void} [onChange] */
export function levelChoice(chosen, onChange) {
  const meaning = () => RULEBOOKS.find(({ value }) => value === chosen.rulebook)?.meaning ?? "";
  const words = html("p", { class: "muted rulebook-words", role: "status" }, meaning());
  /** @param {Partial<Level>} change */
  const choose = (change) => {
    Object.assign(chosen, change);
    if (change.rulebook) words.textContent = meaning();
    onChange?.();
  };
  return [
    labelledChoice("Level", { label: "Level", options: numberOptions(1, LEVELS), chosen: chosen.level, onChoose: (level) => choose({ level }) }),
    labelledChoice("Rules", { label: "Rulebook", options: RULEBOOKS, chosen: chosen.rulebook, onChoose: (rulebook) => choose({ rulebook }) }),
    words,
  ];
}
