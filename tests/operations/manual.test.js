// The operator's page keeps up with the program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";

import { parlor } from "../api/support/binary.js";
import { startServer } from "../api/support/server.js";

const page = readFileSync("docs/operating.md", "utf8");
const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30 };

/** A default as --help prints it: 1MiB and 1e7 in full. */
function inFull(text) {
  const [, number, unit] = /^([\de]+)(\wiB)?$/.exec(text) ?? [];
  return number ? String(number * (UNITS[unit] ?? 1)) : text;
}

it("lists every flag of `parlor serve` with its default, and no other", async () => {
  const { stdout } = await parlor(["serve", "--help"]);
  const flags = [...stdout.matchAll(/^ {2}(--[\w-]+) .*?(?: \((\S+)\))?$/gm)];
  const rows = [...page.matchAll(/^\| `(--[\w-]+)[^`]*` \|(?: `(.+?)`)? \|/gm)];
  assert.ok(flags.length > 20);
  assert.deepEqual(
    Object.fromEntries(rows.map(([, flag, value = ""]) => [flag, inFull(value)])),
    Object.fromEntries(flags.map(([, flag, value = ""]) => [flag, value])),
  );
});

it("names only metrics that there are", async (t) => {
  const { text } = await (await startServer(t)).send("GET", "/metrics");
  for (const name of page.match(/(?<=`)parlor_\w+/g)) assert.ok(text.includes(`# HELP ${name} `), name);
});
