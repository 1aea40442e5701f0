// The installed libparlor, as another project meets it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { before, describe, it } from "node:test";

import { scratchFolder } from "../api/support/binary.js";
import { install, run } from "./support.js";

const EXAMPLE = resolve("docs/examples/library");
const STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"];
const page = readFileSync("docs/library.md", "utf8");
const [, OUTPUT] = /\$ \.\/tour\n([^$`]+)/.exec(page);

const found = (text, pattern) => [...new Set(text.match(pattern))].sort();

describe("the installed library", () => {
  const folder = scratchFolder();
  let prefix, libraries, headers, env;

  before(async () => {
    prefix = await install();
    libraries = dirname((await run("find", [prefix, "-name", "libparlor.so"])).trim());
    headers = readdirSync(`${prefix}/include/parlor`).map((name) => `${prefix}/include/parlor/${name}`);
    env = { PKG_CONFIG_PATH: `${libraries}/pkgconfig`, LD_LIBRARY_PATH: libraries };
  });

  const pkgConfig = async () =>
    (await run("pkg-config", ["--cflags", "--libs", "parlor"], { env })).trim().split(" ");

  /** The headers' code, without their comments. */
  const declarations = () =>
    headers.map((path) => readFileSync(path, "utf8").replace(/\/\*.*?\*\//gs, "")).join("");

  const declaredFunctions = () =>
    found(declarations().replace(/^typedef .*/gm, ""), /\bparlor_\w+(?=\()/g);

  for (const compiler of ["cc -std=c99", "c++ -std=c++20 -x c++"]) {
    it(`builds the example with pkg-config and ${compiler}`, async () => {
      const [program, ...flags] = compiler.split(" ");
      const tour = join(folder, program);
      await run(program, [...flags, `${EXAMPLE}/tour.c`, "-o", tour, ...(await pkgConfig())]);
      assert.equal(await run(tour, [], { env }), OUTPUT);
      await assert.rejects(run(tour, ["4d6 +"], { env }), { code: 1, stderr: /^bad_expression: / });
    });
  }

  it("builds the example with find_package", async () => {
    await run("cmake", ["-S", EXAMPLE, "-B", folder, "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix}`]);
    await run("cmake", ["--build", folder]);
    assert.equal(await run(join(folder, "tour"), []), OUTPUT);
  });

  it("has headers that each stand alone, in C99 and C++11", async () => {
    for (const language of [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]]) {
      await run("cc", [...language, ...STRICT, "-fsyntax-only", `-I${prefix}/include`, ...headers]);
    }
  });

  it("has only the headers that the manual lists, which define only its own names", () => {
    assert.deepEqual(found(headers.join(" "), /parlor\/\w+\.h/g), found(page, /parlor\/\w+\.h/g));
    const code = declarations();
    const macrosAndTypes = found(code, /(?<=#define |struct |enum |^\} )\w+/gm);
    const constants = found(code, /\b[A-Z][A-Z0-9_]+\b(?!\()/g);
    assert.ok(macrosAndTypes.length && constants.length);
    assert.deepEqual([...macrosAndTypes, ...constants].filter((name) => !/^parlor_/i.test(name)), []);
  });

  it("exports what its headers declare and nothing else, under its major version", async () => {
    const library = `${libraries}/libparlor.so`;
    const exported = await run("nm", ["--dynamic", "--defined-only", "--just-symbols", library]);
    assert.deepEqual(found(exported, /.+/g), declaredFunctions());
    const [major] = (await run("pkg-config", ["--modversion", "parlor"], { env })).split(".");
    assert.match(await run("objdump", ["-p", library]), RegExp(`SONAME +libparlor.so.${major}\n`));
  });

  it("links every function from C++", async () => {
    const source = join(folder, "every.cc");
    const includes = headers.map((path) => `#include "${path}"\n`).join("");
    const addresses = declaredFunctions().map((name) => `(void *)${name}`);
    writeFileSync(source, `${includes}void *every[] = {${addresses}};\nint main() {}\n`);
    await run("c++", [source, "-o", join(folder, "every"), ...(await pkgConfig())]);
  });
});
