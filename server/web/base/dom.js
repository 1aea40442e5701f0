// Builds elements. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Replaces an element's children, leaving out false, null and undefined.
 * @param {Element} element @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * The same, unless nothing would change, so that nothing is swapped under a finger or read out twice.
 * @param {Element} element @param {(Child | Child[])[]} children
 */
export function refill(element, ...children) {
  const fresh = /** @type {Element} */ (element.cloneNode());
  fill(fresh, ...children);
  if (!fresh.isEqualNode(element)) element.replaceChildren(...fresh.childNodes);
}

/**
 * A function listens for its event (`onclick`). False leaves an attribute out, except in ARIA,
 * where "false" has a meaning. A name such as `--share` is a property for the style sheets.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Text that only a screen reader gives. @param {string} text */
export function spoken(text) {
  return html("span", { class: "spoken" }, text);
}

/** A message from the server, with what it puts in backticks set as code. @param {string} text */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? html("code", {}, piece) : piece));
}

/** @param {string} id An id in index.html. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Adds a style sheet to the page, once. Like an import, it fails with a TypeError. @param {string} name From the client's root. */
export function loadSheet(name) {
  const { href } = new URL(`../${name}`, import.meta.url);
  const loading = sheets.get(name) ?? new Promise((resolve, reject) => {
    const onerror = () => {
      sheets.delete(name);
      reject(new TypeError(`${href} did not load.`));
    };
    document.head.append(html("link", { rel: "stylesheet", href, onload: resolve, onerror }));
  });
  sheets.set(name, loading);
  return loading;
}

let idsMade = 0;

export function uniqueId() {
  return `part-${++idsMade}`;
}

/**
 * Calls back when an element is first laid out and whenever its size changes, until `signal` aborts.
 * @param {Element} element @param {AbortSignal} signal @param {() => void} callback
 */
export function onResize(element, signal, callback) {
  const observer = new ResizeObserver(() => requestAnimationFrame(callback));
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
