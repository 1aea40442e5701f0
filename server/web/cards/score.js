// How a program did over many games.
import { html } from "../base/dom.js";
import { histogram } from "../ui/histogram.js";

/** @param {import("./types.js").Score} score @param {[figure: string | number, meaning: string]} third */
export function drawScore({ mean, worst, histogram: counts }, third) {
  return [
    html("ul", { class: "score long", "aria-label": "Score" }, [[mean.toFixed(4), "mean guesses"], [worst, "at worst"], third]
      .map(([figure, meaning]) => html("li", {}, html("b", {}, figure), ` ${meaning}`))),
    histogram(["Guesses", "Games"], counts.map(({ guesses, games }) => [guesses, games])),
  ];
}
