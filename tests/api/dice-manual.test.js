// The dice recipes print what the manual says that they print.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { promisify } from "node:util";

import { sharedServer } from "./support/server.js";

const page = readFileSync(new URL("../../docs/dice-recipes.md", import.meta.url), "utf8");
const recipes = [...page.matchAll(/```sh\n([^`]*)```\n\n```text\n([^`]*)```/g)];

describe("the dice recipes", () => {
  const server = sharedServer();

  it("all show their output", () => {
    assert.equal(recipes.length, page.split("```sh\n").length - 1);
  });

  for (const [, script, output] of recipes) {
    it(script.split("\n")[0], async () => {
      const command = script.replaceAll("localhost:8080", server.url);
      const { stdout } = await promisify(execFile)("bash", ["-eo", "pipefail", "-c", command]);
      assert.equal(stdout, output);
    });
  }
});
