// Text to pass on: shown in full, with buttons that copy it and, on a phone, send it.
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
  // Closing the system's sheet without choosing is reported as a failure.
  const send = () => navigator.share({ text }).catch(() => {});
  return html("div", { class: "share" },
    shown,
    html("div", { class: "row" },
      html("button", { class: "button", onclick }, icon("copy"), action),
      "share" in navigator && html("button", { class: "button", onclick: send }, icon("link"), "Send…"),
      outcome));
}

/** A place for a link's QR code, which is drawn once its library has arrived. @param {string} link @param {string} label */
export function qrCode(link, label) {
  const code = html("div", { class: "code" });
  import("./qr.js").then(({ drawQr }) => code.append(drawQr(link, label)), () => {});
  return code;
}
