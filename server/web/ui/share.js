// Text to pass on: shown in full, with a button that copies it.
import { html } from "../base/dom.js";
import { icon } from "./icons.js";

/** @param {HTMLElement} element Holds the text. @returns {Promise<boolean>} Whether it was copied. */
async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    // On plain HTTP there is no clipboard, but the older way still works on a selection.
    getSelection()?.selectAllChildren(element);
    return document.execCommand("copy");
  }
}

/** @param {string} action The button's words. @param {string} text */
export function shareBox(action, text) {
  const shown = html("p", { class: "share-text" }, text);
  const outcome = html("span", { class: "muted", role: "status" });
  const onclick = async () => {
    outcome.textContent = (await copy(shown)) ? "Copied." : "It is selected: copy it by hand.";
  };
  return html("div", { class: "share" },
    shown,
    html("div", { class: "row" }, html("button", { class: "button", onclick }, icon("copy"), action), outcome));
}
