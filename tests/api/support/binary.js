// The binary under test, and scratch folders that go when the tests end.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { Contract } from "./contract.js";

export const binary = resolve(process.env.TEST_BINARY ?? "build/parlor");

/** The tests' own environment, less anything that would configure the binary. */
export const environment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("PARLOR_")),
);

export const contract = new Contract(JSON.parse(execFileSync(binary, ["openapi"])));

const scratchFolders = [];
process.on("exit", () => scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function scratchFolder() {
  scratchFolders.push(mkdtempSync(join(tmpdir(), "parlor-test-")));
  return scratchFolders.at(-1);
}

/** Runs `parlor WORD...` to its end, and gives `{ status, stdout, stderr }`. */
export function parlor(words, { input = "", env = {} } = {}) {
  return new Promise((done) => {
    const options = { env: { ...environment, ...env }, maxBuffer: 1 << 28 };
    const child = execFile(binary, words.map(String), options, (error, stdout, stderr) =>
      done({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

/** Runs `parlor verify` on a record. */
export function verify(record) {
  return parlor(["verify", "-"], { input: JSON.stringify(record) });
}

/** Asserts that `parlor verify` refuses a record once `forge` has changed it. */
export async function assertCaught(record, forge, says) {
  const forged = structuredClone(record);
  forge(forged);
  const { status, stderr } = await verify(forged);
  assert.equal(status, 1, String(forge));
  assert.match(stderr, says);
}
