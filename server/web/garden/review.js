// The review of a game that is over: a summary, a few moments to learn from, and a column for each step,
// as tall as the secrets that still fitted. It is loaded when a game has ended.
import { fill, html } from "../base/dom.js";
import { choice } from "../ui/choice.js";
import { drawGarden } from "./drawing.js";
import { flaggedGarden } from "./judged.js";
import { BRIEF, entryOf, howMany, isPinned, moments, quoted, summary } from "./lessons.js";

/** @import { GameView, ReviewStep } from "./types.js" */

/** @param {GameView} view @param {ReviewStep} step */
function describeStep(view, step) {
  const entry = entryOf(view, step);
  const when = entry ? `After garden ${entry.index + 1}` : "At the start";
  return isPinned(step) ? `${when}, hers was the only secret of this level that fitted.`
    : `${when}, ${howMany(step.fitting, step.estimated)} of this level's secrets fitted.`;
}

/** A rival may be no secret of the level, so none is named once those are down to one. @param {GameView} view @param {ReviewStep} step */
function stepDetails(view, step) {
  return [describeStep(view, step), step.fitting !== 1 && step.rival_sentence && ` The table also allowed ${quoted(step.rival_sentence)}.`];
}

/** @param {GameView} view @param {ReviewStep[]} steps */
function chart(view, steps) {
  const details = html("p", { class: "muted", role: "status" }, stepDetails(view, steps[0]));
  // Each halving of the secrets is the same drop.
  const height = (/** @type {ReviewStep} */ { fitting }) => Math.log2(fitting ?? 1) / Math.log2(Math.max(steps[0].fitting ?? 1, 2));
  const options = steps.map((step) => {
    const entry = entryOf(view, step);
    const face = [html("small", {}, BRIEF.format(step.fitting ?? 1)), html("i", { "--share": height(step) }), html("span", {}, entry ? entry.index + 1 : "start")];
    return { value: step, face, name: describeStep(view, step) };
  });
  return [
    choice({ label: "Step to review", look: "review-chart", options, chosen: steps[0], onChoose: (step) => fill(details, stepDetails(view, step)) }),
    details,
  ];
}

/** @param {import("./lessons.js").Moment} moment */
function lesson({ title, reason, pictures }) {
  return html("li", { class: "stack" },
    html("p", {}, html("b", {}, `${title}.`), ` ${reason}`),
    pictures.length > 0 && html("div", { class: "pictures" }, pictures.map(({ garden, flag, caption }) =>
      html("figure", {}, flag ? flaggedGarden(garden, flag) : drawGarden(garden), html("figcaption", {}, caption)))));
}

/** @param {GameView} view @param {ReviewStep[]} steps */
export function review(view, steps) {
  const lessons = moments(view, steps);
  return [
    html("p", { class: "overview" }, summary(view, steps)),
    ...(steps[0].fitting !== null && steps.length > 1 ? chart(view, steps) : []),
    lessons.length > 0 && html("ol", { class: "moments", "aria-label": "To learn from" }, lessons.map(lesson)),
  ];
}
