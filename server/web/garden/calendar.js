// The player's own days, written "2026-01-31", and their tally of gardens solved and days in a row.
import { recall, remember } from "../base/storage.js";
import { playedGames } from "./games.js";

const MINUTE = 60 * 1000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** @param {number} time */
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

export const today = () => dayOf(Date.now() - new Date().getTimezoneOffset() * MINUTE);

/** Whether it is still that day somewhere on Earth. @param {string} day */
const isCurrent = (day) => Date.now() < Date.parse(day) + DAY + 12 * HOUR;

/** Calls back each time that the date turns, until `signal` aborts. @param {AbortSignal} signal @param {() => void} onTurn */
export function onNewDay(signal, onTurn) {
  let day = today();
  const look = () => {
    if (signal.aborted) return;
    if (day !== today()) {
      day = today();
      onTurn();
    }
    // A timer stands still while a device sleeps, so none is trusted for more than a minute.
    setTimeout(look, Math.min(new Date().setHours(24, 0, 0, 0) - Date.now(), MINUTE));
  };
  look();
}

/**
 * How many days in a row were solved, up to `last`. That day itself may still be unsolved.
 * @param {(string | null)[]} solved @param {string} last
 */
export function streak(solved, last) {
  const end = Date.parse(last) - (solved.includes(last) ? 0 : DAY);
  let days = 0;
  while (solved.includes(dayOf(end - days * DAY))) days++;
  return days;
}

/**
 * Each game won here, by its id, with the day that it counts for. These outlast the games.
 * At first they are those that release 1.0 has left.
 * @returns {Record<string, string | null>}
 */
function wins() {
  const kept = recall("wins", undefined) ??
    Object.fromEntries(playedGames().filter(({ status }) => status === "won").map(({ id, notes }) => [id, notes.daily ?? null]));
  remember("wins", kept);
  return kept;
}

/** Call it before a game can be won, and the function that it gives once it is. @param {string} id @param {string | null} daily */
export function expectWin(id, daily) {
  wins();
  return () => remember("wins", { ...wins(), [id]: daily && isCurrent(daily) ? daily : null });
}

/** Keeps the server's tally, which covers the player's other devices. @param {import("../base/player.js").Profile | undefined} profile */
export function keepTally(profile) {
  if (profile) remember("tally", { ...profile.garden, day: today() });
}

export function describeTally() {
  const here = Object.values(wins());
  const server = recall("tally", { won: 0, streak: 0, day: "" });
  const solved = Math.max(here.length, server.won);
  const days = Math.max(streak(here, today()), server.day === today() ? server.streak : 0);
  return `${solved} ${solved === 1 ? "garden" : "gardens"} solved${days > 1 ? ` · ${days} days running` : ""}`;
}
