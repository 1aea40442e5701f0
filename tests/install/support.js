// Installing from the build folder of the binary under test, and running what comes of it.
import { execFile } from "node:child_process";
import { renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

import { binary, environment, scratchFolder } from "../api/support/binary.js";

export const buildFolder = dirname(binary);

/** Runs a program that must succeed, and gives its output. */
export async function run(program, words, { env, ...options } = {}) {
  const settings = { ...options, env: { ...environment, ...env } };
  return (await promisify(execFile)(program, words, settings)).stdout;
}

/** Gives the prefix of a new installation, which has been moved since it was installed. */
export async function install() {
  const [first, prefix] = ["first", "moved"].map((name) => join(scratchFolder(), name));
  await run("cmake", ["--install", buildFolder, "--prefix", first, "--strip"]);
  renameSync(first, prefix);
  return prefix;
}
