// The link to a day's garden: it resumes this browser's game of that day and level, or starts one.
import { rewriteAddress } from "../base/address.js";
import { render as renderGame } from "./game.js";
import { createGame, gamePath, playedDaily } from "./games.js";

/** @param {import("../base/address.js").Visit} visit */
export async function render(visit) {
  const [daily, level] = [visit.parts[0], Number(visit.parts[1])];
  const id = playedDaily(daily, level)?.id ?? (await createGame({ daily, level })).view.id;
  if (!visit.signal.aborted) rewriteAddress(gamePath(id));
  return renderGame({ ...visit, parts: [id] });
}
