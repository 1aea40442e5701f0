// The command line: help, flags, variables, and reading a saved record.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { parlor, scratchFolder } from "./support/binary.js";
import { sharedServer, startServer } from "./support/server.js";

describe("parlor", () => {
  const server = sharedServer();

  it("has help for every command, and the version that it serves", async () => {
    const commands = [...(await parlor(["--help"])).stdout.matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name);
    assert.deepEqual(commands, "serve dice verify strategy score player backup restore purge openapi".split(" "));
    for (const command of commands) {
      const { status, stdout } = await parlor([command, "--help"]);
      assert.ok(status === 0 && stdout.startsWith(`Usage: parlor ${command}`), stdout);
    }
    const { version, engine } = await server.get("/v1");
    assert.equal((await parlor(["--version"])).stdout, `parlor ${version} (engine ${engine})\n`);
  });

  it("names a mistake, and exits with 2", async () => {
    for (const [words, says, env] of [
      [[], /Usage/],
      [["serv"], /nearest is `serve`/],
      [["odds"], /no command "odds"; see/],
      [["serve", "--colour"], /no flag --colour. Its flags are listed by --help/],
      [["serve", "--keepdays", 1], /nearest is --keep-days/],
      [["serve", "--keep-days", "-1"], /--keep-days must be a whole number from 0/],
      [["serve", "--keep-days"], /needs a value/],
      [["serve", "--trusted-proxy", "10.0.0.0/33"], /cannot take "10.0.0.0\/33"/],
      [["serve"], /PARLOR_RATE_LIMIT must be/, { PARLOR_RATE_LIMIT: "lots" }],
      [["verify"], /Usage: parlor verify FILE/],
    ]) {
      const { status, stderr } = await parlor(words, { env });
      assert.equal(status, 2, stderr);
      assert.match(stderr, says);
    }
  });

  it("takes flags from variables, and lets the flag win", async (t) => {
    const env = { PARLOR_KEEP_DAYS: " 7\r", PARLOR_JOBS: "5", PARLOR_CLOSED_REGISTRATION: "Yes", PARLOR_SLOTS: "" };
    const configured = await startServer(t, { env, flags: ["--jobs=1e3", "--body-bytes", "2MiB"] });
    const { limits, open_registration } = await configured.get("/v1");
    assert.deepEqual([limits.keep_days, limits.jobs, limits.body_bytes, open_registration], [7, 1000, 2 << 20, false]);
  });

  it("says why it cannot listen", async () => {
    const store = join(scratchFolder(), "parlor.db");
    const { status, stderr } = await parlor(["serve", "--listen", new URL(server.url).host, "--store", store]);
    assert.equal(status, 1);
    assert.match(JSON.parse(stderr).detail, /in use/);
  });

  it("verifies a record however it was saved, or says what is wrong with the file", async () => {
    const game = await server.open("/v1/cards/games", { cards: 3 });
    await game.move("resign");
    const text = JSON.stringify(await game.record(), null, 2);
    const path = join(scratchFolder(), "record.json");
    for (const [contents, status, says] of [
      [`\uFEFF${text.replaceAll("\n", "\r\n")}`, 0, /is sound/],
      [text.replaceAll("  ", "\u00A0\u00A0"), 0, /is sound/],
      [Buffer.from(`\uFEFF${text}`, "utf16le"), 1, /is not UTF-8/],
      [text.replace(/(: \d+)(,?)$/gm, "$1.0$2"), 0, /is sound/],
      ["", 1, /is empty/],
      [text.replaceAll('"', "”"), 1, /curly quotes/],
      [text.slice(0, -20), 1, /cut short/],
      [JSON.stringify(await game.view()), 1, /not a record/],
    ]) {
      writeFileSync(path, contents);
      const result = await parlor(["verify", path]);
      assert.equal(result.status, status, result.stderr);
      assert.match(result.stdout + result.stderr, says);
    }
    assert.match((await parlor(["verify", `${path}.missing`])).stderr, /No such file/);
  });
});
