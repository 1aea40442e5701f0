// The words for a garden's squares, and a garden as text.

/** @import { Garden } from "./types.js" */

export const SIDE = 4;
export const SIZES = ["large", "small"];
export const COLOURS = ["white", "grey", "black"];
export const TYPES = ["stone", "plant", "buddha"];

/** A garden that is empty but for some squares. @param {[row: number, column: number, square: string][]} pieces */
export function gardenOf(...pieces) {
  /** @type {Garden} */
  const garden = Array.from({ length: SIDE }, () => Array(SIDE).fill("empty"));
  for (const [row, column, square] of pieces) garden[row][column] = square;
  return garden;
}

/** @param {Garden} first @param {Garden} second */
export function sameGarden(first, second) {
  return String(first) === String(second);
}

/** @param {string} square */
export function describeSquare(square) {
  return square.replace("buddha", "Buddha");
}

/** "Row 1: water in column 2. Row 4: …", leaving out what is empty. @param {Garden} garden */
export function describeGarden(garden) {
  const rows = garden.flatMap((squares, row) => {
    const pieces = squares.flatMap((square, column) =>
      square === "empty" ? [] : `${describeSquare(square)} in column ${column + 1}`);
    return pieces.length ? `Row ${row + 1}: ${pieces.join(", ")}.` : [];
  });
  return rows.join(" ") || "Nothing but gravel.";
}
