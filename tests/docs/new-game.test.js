// The steps of docs/new-game.md, followed in a copy of the sources.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { it } from "node:test";
import { promisify } from "node:util";

import { environment, scratchFolder } from "../api/support/binary.js";

const SOURCES = "README.md CHANGELOG.md CMakeLists.txt package.json cmake common deploy docs engine schemas scripts server tests tools";

it("adds a game that passes the random-play test", async () => {
  const cwd = scratchFolder();
  for (const path of SOURCES.split(" ")) cpSync(path, join(cwd, path), { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  const steps = [...readFileSync("docs/new-game.md", "utf8").matchAll(/^\$ (.*)/gm)].map(([, step]) => step);
  assert.equal(steps.pop(), "./dev test random-play");

  // That last step, for the new game alone and without optimising.
  steps.push(
    "cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=None -DPARLOR_WERROR=ON",
    "cmake --build build --target parlor",
    "node --test-reporter=tap --test-name-pattern 'covers|number' tests/api/random-play.test.js",
  );
  const env = { PATH: environment.PATH };
  const { stdout } = await promisify(execFile)("bash", ["-ec", steps.join("\n")], { cwd, env }).catch((error) =>
    assert.fail(error.stdout.slice(-4000) + error.stderr),
  );
  assert.match(stdout, /^ +ok \d+ - \/v1\/number\/games$/m);
});
