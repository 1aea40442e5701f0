// Style sheets that only some visitors need, and so are not part of the shell's.
import { html } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Adds a sheet to the page, once. Like an import, it fails with a TypeError.
 * @param {string} name @param {string} base The `import.meta.url` of the module that names it.
 */
export function loadSheet(name, base) {
  const { href } = new URL(name, base);
  const loading = sheets.get(href) ?? new Promise((resolve, reject) => {
    const onerror = () => {
      sheets.delete(href);
      reject(new TypeError(`${href} did not load.`));
    };
    document.head.append(html("link", { rel: "stylesheet", href, onload: resolve, onerror }));
  });
  sheets.set(href, loading);
  return loading;
}
