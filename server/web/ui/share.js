// Text to pass on: shown in full, with buttons that copy it and, on a phone, send it.
import { html, prose } from "../base/dom.js";
import { icon } from "./icons.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const ONLY_HERE = "This link works only on this computer. For other devices, serve with `--listen 0.0.0.0:8080` and open Parlor at this computer's network address.";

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

/** A link for another device, with a warning if none could open it. @param {string} action @param {string} link */
export function linkBox(action, link) {
  const box = shareBox(action, link);
  if (LOOPBACK.test(location.hostname)) box.append(html("p", { class: "muted" }, prose(ONLY_HERE)));
  return box;
}

/** A place for a link's QR code, which is drawn once its library has arrived. @param {string} link @param {string} label */
export function qrCode(link, label) {
  const code = html("div", { class: "code" });
  import("./qr.js").then(({ drawQr }) => code.append(drawQr(link, label)), () => {});
  return code;
}
