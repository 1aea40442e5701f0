// The addresses that start a game. Each gives way to the game's own, so a reload starts no other.
import { rewriteAddress } from "../base/address.js";
import { fetchGames } from "../base/owned.js";
import { Session } from "../base/session.js";
import { render as renderGame } from "./game.js";
import { gamePath, GAMES, playedDaily } from "./games.js";

/** In this opening a Buddha could be what matters, as well as a pond. */
const GUIDED_GAME = { rule: "atleast 1 Water", seed: "first garden 9" };

/** @param {object} options @param {object} [notes] To keep in its bookmark. */
async function create(options, notes = {}) {
  const game = await Session.start(GAMES, options);
  game.note(notes);
  return game.view.id;
}

/** A day's garden is resumed if it has been begun, on any device. @param {string[]} parts */
async function findOrCreate([daily, digit, rulebook = "classic"]) {
  const level = { level: Number(digit), rulebook };
  if (!digit) return create(GUIDED_GAME, { guided: true });
  if (!daily) return create(level);
  if (!playedDaily(daily, level)) await fetchGames();
  return playedDaily(daily, level)?.id ?? create({ daily, ...level });
}

/** @param {import("../base/address.js").Visit} visit */
export async function render(visit) {
  const id = await findOrCreate(visit.parts);
  if (!visit.signal.aborted) rewriteAddress(gamePath(id));
  return renderGame({ ...visit, parts: [id] });
}
