// A place beside a control that says, in words, why its action failed.
import { fill, html, prose, uniqueId } from "../base/dom.js";
import { describeFailure, Problem } from "../base/problem.js";

/** Pixels to keep between a button and the edge of the screen. */
const EDGE = 8;

export class Notice {
  /** @type {HTMLElement} */
  element = html("p", { class: "notice", role: "alert", id: uniqueId(), onclick: () => this.element.style.marginTop && this.say("") });
  #busy = false;

  /** @param {string} text Empty to show nothing. */
  say(text) {
    Object.assign(this.element.style, { position: "", marginTop: "" });
    fill(this.element, prose(text));
  }

  /** Says it without pushing the buttons below it out of sight. @param {string} text */
  #sayInPlace(text) {
    const last = [...this.element.parentElement?.querySelectorAll("button") ?? []].at(-1);
    const overhang = () => (last ? last.getBoundingClientRect().bottom - innerHeight : 0);
    this.say(text);
    if (overhang() <= 0) return;
    // A page that is one screen does not scroll, so there the words lie over what is above them until they are tapped.
    if (this.element.closest(".screen")) {
      Object.assign(this.element.style, { position: "relative", marginTop: `-${Math.min(overhang(), this.element.offsetHeight) + EDGE}px` });
    }
    if (overhang() > 0) last?.scrollIntoView({ block: "nearest" });
  }

  /** A button whose action says here why it failed. @param {import("../base/dom.js").Child} words @param {() => Promise<unknown>} action @param {string} [look] */
  button(words, action, look = "button primary") {
    return html("button", { class: look, onclick: () => this.attempt(action) }, words);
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
      this.#sayInPlace((failure instanceof Problem && wording[failure.code]) || describeFailure(failure));
    } finally {
      this.#busy = false;
      area?.classList.remove("busy");
    }
  }
}
