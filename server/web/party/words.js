// What is said of a party: its title, whose turn it is, and what has just happened.
import { counted, listed } from "../base/words.js";
import { levelName } from "../garden/levels.js";
import { gist } from "../garden/rule-words.js";

/** @import { Party } from "./party.js" */
/** @import { PartyGuess, PartyView } from "./types.js" */

const MOST_NAMED = 3;

/** @param {PartyView} view */
export const partyTitle = (view) => (view.level ? `Party, ${levelName(view)}` : "The host's rule");

/** Names seats, this browser's first and as "you". @param {Party} party @param {number[]} seats */
function who(party, seats) {
  const mine = party.me?.seat;
  if (seats.length > MOST_NAMED) return seats.some((seat) => seat === mine) ? `you and ${seats.length - 1} others` : counted(seats.length, "Student");
  return listed([...seats.filter((seat) => seat === mine).map(() => "you"), ...seats.filter((seat) => seat !== mine).map((seat) => party.nameOf(seat))]);
}

/** The same, to begin a sentence. Names keep their own capitals. @param {Party} party @param {number[]} seats */
export const subject = (party, seats) => who(party, seats).replace(/^you\b/, (word) => (seats.includes(party.me?.seat ?? -1) ? "You" : word));

/** @param {Party} party */
export function turnText(party) {
  const { view: { phase, seats, on_turn: onTurn }, me } = party;
  const people = seats.filter(({ house }) => !house);
  if (!phase) return "";
  if (me?.away) return "You are away, so your turns are skipped.";
  if (people.length > 0 && people.every(({ away }) => away)) return "Everyone is away. The party waits.";
  if (party.awaitsMe(phase)) return { build: "Your turn: build a garden.", predict: "Predict this garden's flag.", guess: "Your turn: guess, or pass." }[phase];
  if (phase === "predict") return `Waiting for ${who(party, seats.filter(({ predicted, away }) => !predicted && !away).map(({ seat }) => seat))}.`;
  return `${party.nameOf(onTurn)} ${phase === "build" ? "is building" : "may guess"}.`;
}

/** @param {Party} party @param {PartyGuess} guess */
export const guessText = (party, { seat, sentence, counterexample }) =>
  `${subject(party, [seat])} guessed “${gist(sentence)}”. ${counterexample === null ? "That is the rule." : `Garden ${counterexample + 1} shows otherwise.`}`;

/** @param {Party} party */
export function newsText(party) {
  const { table, guesses, garden, on_turn: onTurn } = party.view;
  const built = table.findLast(({ by }) => by === "student");
  const guess = guesses.at(-1);
  if (garden) return `${subject(party, [onTurn ?? -1])} built garden ${table.length + 1}.`;
  if (!built) return "Garden 1 follows the Master's rule, and garden 2 breaks it.";
  if (guess && guess.round >= built.round) return guessText(party, guess);
  const right = built.predictions?.filter(({ prediction }) => prediction === built.flag).map(({ seat }) => seat) ?? [];
  const earns = right.length === 1 && right[0] !== party.me?.seat ? "earns" : "earn";
  return `Garden ${built.index + 1} ${built.flag === "white" ? "follows" : "breaks"} the rule. ${
    right.length ? `${subject(party, right)} ${earns} a pebble.` : "Nobody earns a pebble."}`;
}
