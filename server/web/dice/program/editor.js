// The editor for programs. It is the row's own text box, so typing, selecting, undoing and reading aloud are the browser's.
// The copy behind the box shows the text in colour, with numbered lines and the mistake marked.
import { html } from "../../base/dom.js";

/** @import { Span } from "../../base/problem.js" */
/** @typedef {{text: string, kind?: string, marked: boolean}} Piece */

/** For colour only: nothing else depends on it. */
const TOKEN = new RegExp([
  /(?<comment>\\\\\\.*|\\[^\\]*\\?)/,
  /(?<string>"[^"]*"?)/,
  /(?<keyword>(?<![a-z])(?:output|named|function|result|loop|over|if|else|set|to)(?![a-z]))/,
  /(?<name>[A-Z_]+)/,
].map(({ source }) => source).join("|"), "g");

/** What each line's element shows, so that a keystroke redraws only its own line. @type {WeakMap<Node, string>} */
const drawn = new WeakMap();

/** @param {string} text @param {Span} [mark] @returns {Piece[][]} */
export function linesOf(text, mark = { start: 0, end: 0 }) {
  /** @type {Piece[][]} */
  const lines = [[]];
  let at = 0;
  /** @param {number} end @param {string} [kind] */
  const take = (end, kind) => {
    while (at < end) {
      const lineEnd = (text.indexOf("\n", at) + 1 || Infinity) - 1;
      const stop = lineEnd === at ? at + 1 : Math.min(end, lineEnd, ...[mark.start, mark.end].filter((edge) => edge > at));
      const marked = at >= mark.start && at < mark.end;
      // A mark on a line's end shows as a space, since the end has no width.
      if (lineEnd !== at || (marked && at === mark.start)) lines[lines.length - 1].push({ text: lineEnd === at ? " " : text.slice(at, stop), kind, marked });
      if (lineEnd === at) lines.push([]);
      at = stop;
    }
  };
  for (const { 0: token, index, groups = {} } of text.matchAll(TOKEN)) {
    take(index);
    take(index + token.length, Object.keys(groups).find((kind) => groups[kind] !== undefined));
  }
  take(text.length);
  if (mark.end > mark.start && mark.start >= text.length) lines[lines.length - 1].push({ text: " ", marked: true });
  return lines;
}

/** @param {Piece[]} pieces @param {string} key */
function drawLine(pieces, key) {
  const line = html("div", { class: pieces.some(({ marked }) => marked) ? "wrong" : undefined },
    pieces.map(({ text, kind, marked }) => (marked || kind ? html(marked ? "mark" : "span", { class: kind }, text) : text)));
  drawn.set(line, key);
  return line;
}

/** @type {import("../../ui/marked-input.js").Editor} */
export const editor = {
  label: "AnyDice program",

  draw(copy, text, mark) {
    const lines = linesOf(text, mark);
    const keys = lines.map((pieces) => JSON.stringify(pieces));
    const old = [...copy.childNodes];
    const shortest = Math.min(old.length, keys.length);
    let [head, tail] = [0, 0];
    while (head < shortest && drawn.get(old[head]) === keys[head]) head++;
    while (head + tail < shortest && drawn.get(old[old.length - 1 - tail]) === keys[keys.length - 1 - tail]) tail++;
    for (const node of old.slice(head, old.length - tail)) node.remove();
    for (let at = head; at < lines.length - tail; at++) copy.insertBefore(drawLine(lines[at], keys[at]), old[old.length - tail] ?? null);
    copy.parentElement?.style.setProperty("--digits", String(Math.max(String(lines.length).length, 2)));
  },

  /** Indents what is in braces. Tab is left to move the focus. */
  type(key, box) {
    if (key !== "Enter" && key !== "}") return false;
    const { value, selectionStart: start, selectionEnd: end } = box;
    const line = value.slice(0, start).split("\n").at(-1) ?? "";
    const indent = /^\s*/.exec(line)?.[0] ?? "";
    if (key === "}" && line !== indent) return false;
    if (key === "}") box.setSelectionRange(start - (/(?: {1,2}|\t)$/.exec(line)?.[0].length ?? 0), end);
    // Of the ways to insert text, only this one can be undone.
    return document.execCommand("insertText", false, key === "}" ? key : `\n${indent}${/\{\s*$/.test(line) ? "  " : ""}`);
  },
};

/** Scrolls a row's editor, and not the page, to its mistake. @param {HTMLElement} row */
export function scrollToMark(row) {
  const [box, mark] = [row.querySelector(".box"), row.querySelector("mark")];
  if (box && mark) box.scrollTop += mark.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
}
