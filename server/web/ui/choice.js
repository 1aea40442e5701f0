// One of a few options, as a row of radio buttons that look like a segmented switch.
import { html, uniqueId } from "../base/dom.js";

/** @import { Child } from "../base/dom.js" */

/**
 * @template T
 * @param {object} choice
 * @param {string} choice.label
 * @param {{value: T, face: Child | Child[], name?: string}[]} choice.options A picture needs a `name`.
 * @param {T | undefined} choice.chosen
 * @param {(value: T) => void} choice.onChoose
 * @param {string} [choice.look] A class to use in place of the switch's.
 */
export function choice({ label, options, chosen, onChoose, look = "switch" }) {
  const group = uniqueId();
  return html("div", { class: `choice ${look}`, role: "radiogroup", "aria-label": label },
    options.map(({ value, face, name }) =>
      html("label", { title: name },
        html("input", {
          type: "radio",
          name: group,
          checked: value === chosen,
          "aria-label": name,
          onchange: () => onChoose(value),
        }),
        face)));
}

/** A choice with a word beside it. @template T @param {string} word @param {Parameters<typeof choice<T>>[0]} settings */
export function labelledChoice(word, settings) {
  return html("div", { class: "labelled" }, html("span", { class: "eyebrow", "aria-hidden": true }, word), choice(settings));
}

/** The options `first` to `last`. @param {number} first @param {number} last */
export function numberOptions(first, last) {
  return Array.from({ length: last - first + 1 }, (_, at) => ({ value: first + at, face: first + at }));
}
