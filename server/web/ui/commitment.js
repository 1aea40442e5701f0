// A secret that is revealed, and the page's own check that it is the one that the server committed to.
import { html } from "../base/dom.js";
import { sha256 } from "../base/sha256.js";
import { icon } from "./icons.js";

/** @param {string | undefined} sentence @param {string} [rule] In canonical form. */
export const secretPanel = (sentence, rule) => html("div", { class: "panel secret" }, html("p", {}, sentence), rule && html("code", {}, rule));

/**
 * @param {string | undefined} commitment As this browser first saw it.
 * @param {{seed: string, secret: string}} reveal
 */
export function commitmentCheck(commitment, { seed, secret }) {
  const text = `${seed}:${secret}`;
  const hash = sha256(text);
  const kept = hash === commitment;
  /** @param {string} term @param {string | undefined} value */
  const entry = (term, value) => [html("dt", {}, term), html("dd", {}, html("code", {}, value))];
  return html("details", { class: `commitment ${kept ? "good" : "bad"}` },
    html("summary", {},
      icon(kept ? "check" : "cross"),
      kept ? "Checked: the secret never changed" : "This is not the secret that the server committed to"),
    html("dl", {},
      entry("The server's commitment, as first seen", commitment),
      entry("The seed and the secret, revealed now", text),
      entry("Their SHA-256, worked out in this page", hash)));
}
