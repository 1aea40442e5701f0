// How a program did over many games.
import { html } from "../base/dom.js";
import { number } from "../base/words.js";
import { histogram, scoreRow } from "../ui/figures.js";

/** @param {import("./types.js").Score} score @param {[figure: string | number, meaning: string]} third */
export function drawScore({ mean, worst, cost, histogram: counts }, third) {
  const figures = cost ? [[number(cost), "cost"], [mean.toFixed(4), "mean guesses"]] : [[mean.toFixed(4), "mean guesses"], [worst, "at worst"]];
  return [scoreRow([...figures, third], "long"), histogram(["Guesses", "Games"], counts.map(({ guesses, games }) => [guesses, games]))];
}

/** Says under a name whose tree this is a copy of. @param {{same_as?: string | null}} row */
export function copyMark({ same_as: original }) {
  return original && html("small", { class: "copy" }, " same as ", original === "house" ? "the house" : html("bdi", {}, original));
}
