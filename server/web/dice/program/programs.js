// What a row needs in order to hold one of AnyDice's programs.
import { html, prose } from "../../base/dom.js";
import { counted } from "../../base/words.js";
import { isChartable } from "../chart/readings.js";
import { badge, figure } from "../summary.js";

export { editor, scrollToMark } from "./editor.js";
export { Outputs } from "./outputs.js";

/** @import { ProgramResult, Series } from "../types.js" */

/** Their looks are given when the chart is drawn. @param {ProgramResult} result @returns {Series[]} */
export function outputSeries({ outputs }) {
  return outputs.map(({ name, ...figures }) => ({ name, values: "", style: 0, isOutput: true, estimate: { ...figures, method: "exact", warnings: [] } }));
}

/** @param {ProgramResult} result */
export function programSummary(result) {
  const count = result.outputs.length;
  return [
    html("p", { class: "summary" }, badge("exact"), figure("", counted(count, "output"))),
    outputSeries(result).some((series) => series.estimate.outcomes.length > 0 && !isChartable(series)) && html("p", { class: "warning" },
      prose("A browser rounds values of over 15 digits, so outputs that have them are not drawn. `parlor dice --program` gives every digit.")),
  ];
}
