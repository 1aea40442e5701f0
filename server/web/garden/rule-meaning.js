// What a rule means: the Master's sentence for it, between a garden that follows it and one that does not.
import { call } from "../base/api.js";
import { fill, html } from "../base/dom.js";
import { icon } from "../ui/icons.js";
import { drawGarden } from "./drawing.js";

export class RuleMeaning {
  #sentence = html("p", { class: "sentence", role: "status" });
  #follows = html("figure");
  #breaks = html("figure");
  element = html("div", { class: "meaning" }, this.#follows, this.#sentence, this.#breaks);

  /** @param {import("./types.js").Explanation | null} explanation @param {AbortSignal} signal */
  show(explanation, signal) {
    this.#sentence.textContent = explanation?.sentence ?? "";
    for (const figure of [this.#follows, this.#breaks]) {
      fill(figure);
      // The sentence says it all, so a picture that fails is only left out.
      if (explanation) this.#draw(figure, explanation.rule, signal).catch(() => {});
    }
  }

  /** @param {HTMLElement} figure @param {string} rule @param {AbortSignal} signal */
  async #draw(figure, rule, signal) {
    const follows = figure === this.#follows;
    const { gardens: [garden] } = await call("/v1/garden/generate", { body: { rule, follows, seed: "meaning" }, signal });
    const verb = follows ? "follows" : "breaks";
    fill(figure, garden && drawGarden(garden), html("figcaption", {}, garden ? [icon(follows ? "check" : "cross"), verb] : `No garden ${verb} it`));
  }
}
