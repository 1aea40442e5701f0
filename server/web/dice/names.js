// A glance at a text, so that the page can follow the typing: whether it is a program, and otherwise the names that need boxes.
// The server has the last word. A name that it still lacks gets a box too, and what it calls a program is run as one.

const NAME = /(\blet\s*)?\{([^{}]+)\}(\s*@\s*\()?|@(\w+(?:\.\w+)*)/gi;
const PARAMETERS = /^\s*\{[^{}]+\}(?:\s*,\s*\{[^{}]+\})*\s*:/;
const LABEL_OR_COMMENT = /(\{[^{}]*\})|\[\s*\p{L}[^\]]*\]|\s#.*/gsu;
const PROGRAM_START = /^\s*(?:\\|[A-Z_]+\s*:|function\s*:|loop\s+[A-Z_]|set\s*["“])/;
const OUTPUT_LINE = /^[^\S\n]*output/im;

/** @param {string} text */
export const looksLikeProgram = (text) => PROGRAM_START.test(text) || OUTPUT_LINE.test(text);

/** A name as the server knows it, from any way of writing it. @param {string} written */
export const plainName = (written) => written.replace(/^[{@]|\}$/g, "").trim().replace(/\s+/g, " ");

/** @param {string} expression @returns {{parameters: string[], variables: string[]}} */
export function namesIn(expression) {
  const code = expression.replace(LABEL_OR_COMMENT, "$1");
  const head = PARAMETERS.exec(code)?.[0].length ?? 0;
  const found = [...code.matchAll(NAME)].map(({ 1: lets, 2: braced, 3: binds, 4: bare, index }) =>
    ({ name: plainName(braced ?? bare), parameter: index < head, bound: Boolean(lets ?? binds) }));
  const given = found.filter(({ parameter, bound }) => parameter || bound).map(({ name }) => name);
  return {
    parameters: found.filter(({ parameter }) => parameter).map(({ name }) => name),
    variables: [...new Set(found.map(({ name }) => name))].filter((name) => name && !given.includes(name)),
  };
}
