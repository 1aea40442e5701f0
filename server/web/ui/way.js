// A large button or link that starts something, with a line that says what.
import { html } from "../base/dom.js";
import { icon } from "./icons.js";

/**
 * @param {object} way
 * @param {Element} way.picture
 * @param {string} way.title
 * @param {string} way.detail
 * @param {string | (() => unknown)} way.to A page's path, or an action.
 * @param {boolean} [way.primary]
 */
export function way({ picture, title, detail, to, primary }) {
  const look = primary ? "way primary" : "way";
  const face = [picture, html("span", {}, html("strong", {}, title), " ", html("small", {}, detail)), icon("next")];
  return typeof to === "string"
    ? html("a", { class: look, href: `#${to}` }, face)
    : html("button", { class: look, onclick: to }, face);
}
