// The review of a game that is over: a column for each step, as tall as the secrets that still fitted.
import { fill, html, prose } from "../base/dom.js";
import { describeFailure } from "../base/problem.js";
import { counted } from "../base/words.js";
import { choice } from "../ui/choice.js";
import { drawGarden } from "./drawing.js";

/** @import { Game, GameView, ReviewStep } from "./types.js" */

const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {GameView} view @param {ReviewStep} step */
const entryOf = ({ table }, { turn }) => (turn ? table.find((entry) => entry.turn === turn) : undefined);

/** @param {GameView} view @param {ReviewStep} step */
function describeStep(view, step) {
  const entry = entryOf(view, step);
  const when = entry ? `After garden ${entry.index + 1}` : "At the start";
  if (step.fitting === null) return `${when}.`;
  if (step.fitting === 1 && !step.estimated) return `${when}, only the secret fitted.`;
  return `${when}, ${step.estimated ? `about ${BRIEF.format(step.fitting)} secrets` : counted(step.fitting, "secret")} fitted.`;
}

/** @param {GameView} view @param {ReviewStep} step */
function stepDetails(view, step) {
  const { rival, better } = step;
  const built = entryOf(view, step);
  /** @param {import("./types.js").Garden} garden @param {string} caption */
  const picture = (garden, caption) => html("figure", {}, drawGarden(garden), html("figcaption", {}, caption));
  return [
    html("p", {}, html("b", {}, describeStep(view, step)), " ", rival ? ["A rival that fitted too: ", html("code", {}, rival)] : step.fitting !== 1 && "No rival was found."),
    built && html("div", { class: "pictures" },
      picture(built.garden, built.by === "student" ? `Built, and ${built.flag}.` : `The Master's counterexample, ${built.flag}.`),
      better && picture(better, "This would have taught more.")),
  ];
}

/** @param {GameView} view @param {ReviewStep[]} steps */
function chart(view, steps) {
  const details = html("div", { class: "stack", role: "status" }, stepDetails(view, steps[0]));
  // Each halving of the secrets is the same drop.
  const height = (/** @type {ReviewStep} */ { fitting }) => Math.log2(fitting ?? 1) / Math.log2(Math.max(steps[0].fitting ?? 1, 2));
  const options = steps.map((step) => {
    const column = html("i", { class: step.better ? "improvable" : null });
    column.style.setProperty("--share", String(height(step)));
    const entry = entryOf(view, step);
    const face = [html("small", {}, step.fitting !== null && BRIEF.format(step.fitting)), column, html("span", {}, entry ? entry.index + 1 : "start")];
    return { value: step, face, name: describeStep(view, step) };
  });
  return [
    html("p", { class: "muted" }, steps[0].fitting === null
      ? "Choose a garden to see what else the rule could then have been."
      : "How many secrets still fitted after each garden. A striped column had a better garden; choose one to see."),
    choice({ label: "Step to review", look: "review-chart", options, chosen: steps[0], onChoose: (step) => fill(details, stepDetails(view, step)) }),
    details,
  ];
}

/** @param {Game} game @param {AbortSignal} signal */
export function review(game, signal) {
  const body = html("div", { class: "stack" }, html("p", { class: "muted" }, "The Master is looking over the game…"));
  game.read("/review", signal).then(
    ({ steps }) => fill(body, chart(game.view, steps)),
    (failure) => signal.aborted || fill(body, html("p", { class: "notice" }, prose(describeFailure(failure)))));
  return html("section", { class: "review stack" }, html("h3", {}, "The review"), body);
}
