// Hints are taken in a dialog, so that none is spent by one stray tap.
import { fill, html } from "../base/dom.js";
import { openDialog } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";

/** @import { Game } from "./types.js" */

/** @param {Game} game */
export function openHints(game) {
  const notice = new Notice();
  const taken = html("ol", { class: "steps", "aria-live": "polite" });
  const take = notice.button("", takeHint);

  function update() {
    const { hints, hints_left: left } = game.view;
    fill(taken, hints.map(({ text }) => html("li", {}, text)));
    take.textContent = left ? `Take a hint (${left} left)` : "No more hints";
    take.ariaDisabled = String(!left);
  }

  async function takeHint() {
    if (game.view.hints_left) await game.move("hints").finally(update);
  }

  update();
  openDialog("Hints", html("p", { class: "muted" }, "Each hint that you take costs 3 strokes."), taken, notice.element, take);
}
