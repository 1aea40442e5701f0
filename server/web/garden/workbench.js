// The bench of a game for one, where predicting a flag submits the garden.
import { Bench, predictionButtons, tool } from "./bench.js";
import { openHelp } from "./help.js";
import { openHints, openResignation } from "./hints.js";

/** @param {import("./types.js").Game} game @param {{onEdit(): void, onGuess(): void}} listeners */
export function workbench(game, listeners) {
  /** @type {Bench} */
  const bench = new Bench(game, {
    ...listeners,
    tools: [tool("help", "Help", () => openHelp()), tool("hint", "Hint", () => openHints(game)), tool("flag", "Give up", () => openResignation(game))],
    actions: predictionButtons((prediction) => bench.attempt(() => game.move("gardens", { garden: bench.editor.garden, prediction }))),
  });
  return bench;
}
