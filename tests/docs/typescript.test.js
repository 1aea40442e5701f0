// The TypeScript example, against types generated from the served document.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { it } from "node:test";
import { promisify } from "node:util";

import { scratchFolder } from "../api/support/binary.js";
import { startServer } from "../api/support/server.js";

it("compiles under tsc --strict, plays a garden game and fetches estimates", async (t) => {
  const server = await startServer(t);
  const cwd = scratchFolder();
  cpSync("docs/examples/typescript", cwd, { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  const run = (...words) =>
    promisify(execFile)("node", words, { cwd }).catch((error) => assert.fail(error.stdout + error.stderr));

  await run("node_modules/.bin/openapi-typescript", `${server.url}/v1/openapi.json`, "-o", "parlor.d.ts");
  await run("node_modules/.bin/tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node", "client.ts");
  const { stdout } = await run("client.js", server.url);
  assert.deepEqual(stdout.split("\n"), [
    "won with 5 gardens",
    "1. Ada",
    "2d20kh + {bonus} averages 20.8, exactly",
    "3d6 averages 10.5, from 1000000 samples",
    "",
  ]);
});
