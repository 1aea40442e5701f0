// Modal dialogs. Escape, the close button and a tap outside all close them.
import { html, uniqueId } from "../base/dom.js";
import { icon } from "./icons.js";
import { Notice } from "./notice.js";

/** @import { Child } from "../base/dom.js" */

/** It lives in the page's `main`, so it goes when the page does. @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const heading = html("h2", { id: uniqueId() }, title);
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", {
    "aria-labelledby": heading.id,
    onclose: () => dialog.remove(),
    onclick: (/** @type {Event} */ event) => event.target === dialog && close(),
  }, html("div", { class: "stack" },
    html("div", { class: "heading-row" },
      heading,
      html("button", { class: "button quiet square", "aria-label": "Close", onclick: close }, icon("cross"))),
    content));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before an action that cannot be taken back.
 * @param {{question: string, consequence: string, more?: Child, yes: string, no: string}} words @param {() => Promise<unknown>} action
 */
export function confirmAction({ question, consequence, more, yes, no }, action) {
  const notice = new Notice();
  const proceed = async () => {
    await action();
    dialog.close();
    document.querySelector("main")?.focus();
  };
  const dialog = openDialog(question,
    html("p", {}, consequence),
    more,
    notice.element,
    html("div", { class: "row even" },
      html("button", { class: "button", onclick: () => dialog.close() }, no),
      notice.button(yes, proceed)));
}

/** @param {{move(name: string): Promise<void>}} session @param {string} consequence */
export function confirmGivingUp(session, consequence) {
  confirmAction({ question: "Give up?", consequence, yes: "Give up", no: "Keep playing" }, () => session.move("resign"));
}
