// A program that was built against a release's headers must keep working with today's library.
//
// released/ keeps each release's headers, which are never edited. From them comes a probe: a program
// that prints the layout, type or value of all that they declare. It must link with today's library,
// and print the same when it is built against today's headers.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { scratchFolder } from "../api/support/binary.js";
import { buildFolder, run } from "./support.js";

const RELEASED = "tests/install/released";
const TODAY = "engine/include";
const LIBRARY = join(buildFolder, "engine");

const matches = (text, pattern) => [...new Set(text.match(pattern))];

function probeStruct(name, body) {
  const fieldName = /(?<=\(\*)\w+|\w+(?=(\[.*\])?$)/;
  const fields = body.split(";").slice(0, -1).map((field) => fieldName.exec(field)[0]);
  return [
    `NUMBER(sizeof(${name})); NUMBER(alignof(${name}));`,
    ...fields.map((field) => `NUMBER(offsetof(${name}, ${field})); TYPE(${name}::${field});`),
    // This does not compile if a field is added, even where there was padding.
    `{ ${name} whole{}; auto &[${fields}] = whole; }`,
  ];
}

function writeProbe(release) {
  const headers = readdirSync(`${release}/parlor`).map((name) => `parlor/${name}`);
  const code = headers.map((name) => readFileSync(join(release, name), "utf8")).join("")
    .replace(/\/\*.*?\*\//gs, "")
    .replace(/#ifndef (\w+)\n#define \1\n/g, "");
  const structs = [...code.matchAll(/struct (\w+) \{(.*?)\}/gs)];
  const functionTypes = matches(code, /(?<=^typedef [^{;(]*)\bparlor_\w+(?=\()/gm);
  const functions = matches(code, /\bparlor_\w+(?=\()/g).filter((name) => !functionTypes.includes(name));
  const otherTypes = matches(code, /(?<=typedef (enum |u?int\w+ ))\w+/g);
  const steps = [
    ...structs.flatMap(([, name, body]) => probeStruct(name, body)),
    ...[...functionTypes, ...otherTypes].map((name) => `TYPE((${name} *)0);`),
    ...otherTypes.map((name) => `NUMBER(sizeof(${name}));`),
    ...matches(code, /\bPARLOR_\w+/g).map((name) => `NUMBER(${name});`),
    ...functions.map((name) => `TYPE(${name}); used = (void *)${name};`),
  ];
  const source = join(scratchFolder(), "probe.cc");
  writeFileSync(source, `#include <stdio.h>
#include <typeinfo>
${headers.map((name) => `#include <${name}>\n`).join("")}
#define NUMBER(...) printf("%s = %lld\\n", #__VA_ARGS__, (long long)(__VA_ARGS__))
#define TYPE(thing) printf("%s is %s\\n", #thing, typeid(decltype(thing) *).name())
void *volatile used;
int main() {
${steps.join("\n")}
}
`);
  return source;
}

async function runProbe(source, headers) {
  const program = join(scratchFolder(), "probe");
  await run("c++", ["-std=c++17", `-I${headers}`, source, "-o", program, `-L${LIBRARY}`, "-lparlor"]);
  return (await run(program, [], { env: { LD_LIBRARY_PATH: LIBRARY } })).split("\n");
}

/** A copy of a folder of headers, with one change. */
function changed(headers, name, from, to) {
  const copy = scratchFolder();
  cpSync(headers, copy, { recursive: true });
  const text = readFileSync(`${copy}/parlor/${name}`, "utf8");
  assert.ok(text.includes(from), from);
  writeFileSync(`${copy}/parlor/${name}`, text.replace(from, to));
  return copy;
}

for (const version of readdirSync(RELEASED)) {
  it(`keeps all that the headers of ${version} declare`, async () => {
    const release = join(RELEASED, version);
    const probe = writeProbe(release);
    assert.deepEqual(await runProbe(probe, TODAY), await runProbe(probe, release));
  });
}

describe("the probe", () => {
  const release = `${RELEASED}/1.0`;
  const probe = writeProbe(release);
  const expected = runProbe(probe, release);
  const check = async (...change) =>
    assert.deepEqual(await runProbe(probe, changed(release, ...change)), await expected);

  it("allows additions", () =>
    check("error.h", "} parlor_status;", "PARLOR_NEW } parlor_status; struct parlor_new { int a; };"));

  for (const [what, says, ...change] of [
    ["a value that moves", /PARLOR_CANCELLED = 5/, "error.h", "PARLOR_OK = 0,", "PARLOR_OK, PARLOR_NEW,"],
    ["a field in padding", /structured binding/, "error.h", "bool has_span;", "bool has_span, other;"],
    ["a field of another type", /parlor_hand::cards/, "cards.h", "uint64_t cards;", "int64_t cards;"],
    ["another parameter", /parlor_hand_deal/, "cards.h", "deal(int size", "deal(long size"],
    ["another constant", /PARLOR_DICE_JOB_BYTES/, "dice.h", "(1) << 30", "(1) << 31"],
  ]) {
    it(`catches ${what}`, () => assert.rejects(check(...change), says));
  }

  it("catches a function that the library lacks", () => {
    const larger = changed(release, "error.h", "const char *parlor_s", "int parlor_gone(void); $&");
    return assert.rejects(runProbe(writeProbe(larger), larger), /undefined.*parlor_gone/);
  });
});
