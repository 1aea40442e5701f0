// Files made in the page, for the browser to save.
import { html } from "../base/dom.js";

/** Text gets an apostrophe first if a spreadsheet would take it for a formula. @param {unknown} value */
function cell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = value.replace(/^[=+\-@]/, "'$&");
  return /^\w*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}

/** @param {string} name @param {unknown[][]} rows The heading first. */
export function saveCsv(name, rows) {
  // The byte-order mark tells spreadsheets that the text is UTF-8.
  const file = new Blob(["\uFEFF", rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
