// The README and the manual do what they say.
//
// A page's ```sh blocks run in order, in one shell, against a server of their own. One that is
// followed by a ```text block must print just that. Any other must get no error from the server.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";

import { binary, environment, scratchFolder } from "../api/support/binary.js";
import { startServer } from "../api/support/server.js";

const pages = ["README.md", ...readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];

const SEPARATOR = "\u001e";

function blocksOf(text) {
  const found = text.matchAll(/^( *)```sh\n([^]*?)^\1```\n(?:\n\1```text\n([^]*?)^\1```)?/gm);
  const unindent = (lines, indent) => lines?.replace(new RegExp(`^${indent}`, "gm"), "");
  return [...found].map(([, indent, script, output]) => ({
    script: unindent(script, indent),
    output: unindent(output, indent),
  }));
}

async function runBlocks(blocks, server) {
  const cwd = scratchFolder();
  symlinkSync(resolve("docs"), join(cwd, "docs"));
  const steps = blocks.map(({ script, output }) => {
    const strictness = output === undefined ? "--fail-with-body || echo failed >errors" : "";
    return `curl() { command curl "$@" ${strictness}; }\n${script}\ntest ! -e errors; printf ${SEPARATOR}`;
  });
  const script = steps.join("\n").replaceAll("localhost:8080", new URL(server.url).host);
  const env = { ...environment, PATH: `${dirname(binary)}:${environment.PATH}` };
  const result = await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], { cwd, env }).catch((e) => e);
  const outputs = result.stdout.split(SEPARATOR);
  assert.ok(!result.code, `${blocks[outputs.length - 1]?.script}\n${outputs.at(-1)}\n${result.stderr}`);
  return outputs;
}

function anchorsOf(path) {
  const headings = [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)];
  return headings.map(([, words]) => words.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

for (const page of pages) {
  describe(page, () => {
    const text = readFileSync(page, "utf8");
    const blocks = blocksOf(text);

    it("has commands that work", { skip: !blocks.length }, async (t) => {
      const outputs = await runBlocks(blocks, await startServer(t));
      blocks.forEach(({ script, output }, i) => {
        if (output === undefined) assert.doesNotMatch(outputs[i], /^null$/m, `a field is missing: ${script}`);
        else assert.equal(outputs[i], output, script);
      });
    });

    it("has links that lead somewhere", () => {
      const prose = text.replace(/```[^]*?```|`[^`\n]*`/g, "");
      for (const [link, file, anchor] of prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)) {
        const target = file ? join(dirname(page), file) : page;
        assert.ok(existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)), link);
      }
    });

    it("is listed in the README", { skip: page === "README.md" }, () => {
      assert.ok(readFileSync("README.md", "utf8").includes(`](${page})`));
    });
  });
}
