// Labelled boxes, and a form that says beside its button why it failed.
import { html } from "../base/dom.js";
import { Notice } from "./notice.js";

/** @import { Attributes, Child } from "../base/dom.js" */

/** @param {string} label @param {Attributes} [attributes] */
export function textField(label, attributes = {}) {
  const input = html("input", { autocomplete: "off", ...attributes });
  return { input, element: html("label", { class: "long-field" }, html("span", {}, label), input) };
}

/**
 * @param {string} action The button's words. @param {() => Promise<unknown>} onSubmit
 * @param {Child[]} fields @param {{primary?: boolean, wording?: Record<string, string>}} [options]
 */
export function form(action, onSubmit, fields, { primary, wording } = {}) {
  const notice = new Notice();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    notice.attempt(onSubmit, wording);
  };
  return html("form", { class: "form", onsubmit },
    fields, html("button", { class: primary ? "button primary" : "button" }, action), notice.element);
}
