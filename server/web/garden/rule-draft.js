// A rule as the builder holds it: a tree of parts, whose clauses may still have blanks.
// It is only ever printed. Reading a rule's text is the server's job.
import { LINKS, writeThing } from "./rule-words.js";

/** @import { Tree } from "./types.js" */

/**
 * @typedef {object} Part
 * @property {string} type "clause", "not", or a word that joins.
 * @property {string[]} words A clause's, "" where blank. A whole thing is one of them.
 * @property {Part[]} parts
 */

export const JOINS = ["and", "or", "xor"];
const BLANK = "…";

/** @param {string[]} words @returns {Part} */
export const clause = (words = ["", "", ""]) => ({ type: "clause", words, parts: [] });

/** @param {string} type @param {Part[]} parts @returns {Part} */
const group = (type, parts) => ({ type, words: [], parts });

/** @param {Tree} tree @returns {Part} */
export function partOf(tree) {
  switch (tree.type) {
    case "thing_count": return clause([tree.comparison, String(tree.number), writeThing(tree.thing)]);
    case "parity": return clause([tree.parity, writeThing(tree.thing)]);
    case "comparison": return clause([tree.comparison, writeThing(tree.left), writeThing(tree.right)]);
    case "thing_relation": return clause([writeThing(tree.left), tree.relation, writeThing(tree.right)]);
    case "every": return clause(["every", writeThing(tree.left), tree.relation, writeThing(tree.right)]);
    case "not": return group("not", [partOf(tree.rule)]);
    default: return group(tree.type, tree.rules.map(partOf));
  }
}

/** @param {Part} part @returns {string} */
function print({ type, words, parts }) {
  if (type === "clause") return words.map((word, at) => (at === 2 && words[0] in LINKS ? `${LINKS[words[0]]} ` : "") + (word || BLANK)).join(" ");
  const inner = parts.map((part) => (JOINS.includes(part.type) && part.type !== type ? `(${print(part)})` : print(part)));
  return type === "not" ? `not ${inner[0]}` : inner.join(` ${type} `);
}

/** @param {Part} part @returns {Part[]} It and all within it, in reading order. */
const everyPart = (part) => [part, ...part.parts.flatMap(everyPart)];

export class Draft {
  /** @param {Part} [root] */
  constructor(root = clause()) {
    this.root = root;
  }

  /** Empty until a word is chosen. */
  get text() {
    return this.root.type === "clause" && !this.root.words.some(Boolean) ? "" : print(this.root);
  }

  /** The first clause with a blank, if any. */
  get unfinished() {
    return everyPart(this.root).find(({ words }) => words.includes(""));
  }

  /** Joins a blank clause on after a part. @param {Part} part @param {string} word @returns {Part} The clause. */
  join(part, word) {
    const added = clause();
    const parent = this.#parent(part);
    if (part.type === word) part.parts.push(added);
    else if (parent?.type === word) parent.parts.splice(parent.parts.indexOf(part) + 1, 0, added);
    else this.#replace(part, group(word, [part, added]));
    return added;
  }

  /** The `not` that a part is, or is directly under. @param {Part} part */
  negation(part) {
    return [part, this.#parent(part)].find((candidate) => candidate?.type === "not");
  }

  /** Puts `not` over a part, or takes it off. @param {Part} part @returns {Part} What was or is under it. */
  toggleNot(part) {
    const negation = this.negation(part);
    if (negation) this.#replace(negation, negation.parts[0]);
    else this.#replace(part, group("not", [part]));
    return negation?.parts[0] ?? part;
  }

  /** @param {Part} part */
  remove(part) {
    const parent = this.#parent(part);
    if (!parent) this.root = clause();
    else if (parent.type === "not") this.remove(parent);
    else {
      parent.parts.splice(parent.parts.indexOf(part), 1);
      if (parent.parts.length === 1) this.#replace(parent, parent.parts[0]);
    }
  }

  /** @param {Part} part */
  #parent(part) {
    return everyPart(this.root).find(({ parts }) => parts.includes(part));
  }

  /** @param {Part} part @param {Part} replacement */
  #replace(part, replacement) {
    const parent = this.#parent(part);
    if (parent) parent.parts[parent.parts.indexOf(part)] = replacement;
    else this.root = replacement;
  }
}
