// A place beside a control that says, in words, why its action failed.
import { fill, html, prose, uniqueId } from "../base/dom.js";
import { describeFailure, Problem } from "../base/problem.js";

export class Notice {
  element = html("p", { class: "notice", role: "alert", id: uniqueId() });
  #busy = false;

  /** @param {string} text Empty to show nothing. */
  say(text) {
    fill(this.element, prose(text));
  }

  /**
   * Runs an action and shows its failure. A second tap while it runs does nothing.
   * @param {() => Promise<unknown>} action
   * @param {Record<string, string>} [wording] Better words for some codes, in this place.
   */
  async attempt(action, wording = {}) {
    if (this.#busy) return;
    this.#busy = true;
    this.say("");
    const area = this.element.parentElement;
    area?.classList.add("busy");
    try {
      await action();
    } catch (failure) {
      this.say((failure instanceof Problem && wording[failure.code]) || describeFailure(failure));
    } finally {
      this.#busy = false;
      area?.classList.remove("busy");
    }
  }
}
