import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";

import { binary, parlor, scratchFolder } from "../api/support/binary.js";
import { sharedServer, startServer } from "../api/support/server.js";
import { sql } from "../api/support/store.js";
import { assertKept, openGame, startLoad, wrongGuess } from "./support/load.js";

/** Asserts that a backup into a new folder fails for that reason, and leaves the folder empty. */
async function assertFails(store, reason, name = "copy.db") {
  const folder = scratchFolder();
  const { status, stderr } = await parlor(["backup", "--store", store, join(folder, name)]);
  assert.equal(status, 1);
  assert.match(stderr, reason);
  assert.deepEqual(fs.readdirSync(folder), []);
  return stderr;
}

describe("parlor backup", () => {
  const server = sharedServer();

  it("copies a store under load into one private file that can be served", async (t) => {
    const game = await openGame(server);
    const load = startLoad(t, server);
    await load.advance(100);
    const answered = load.answered();
    const folder = scratchFolder();
    const copy = join(folder, "Tuesday's copy.db");
    const outcome = await parlor(["backup", copy], { env: { PARLOR_STORE: server.store } });
    assert.deepEqual(outcome, { status: 0, stdout: "", stderr: "" });
    await load.advance(10);
    await load.stop();

    assert.deepEqual(fs.readdirSync(folder), ["Tuesday's copy.db"]);
    assert.equal(fs.statSync(copy).mode & 0o777, 0o600);
    game.client = await startServer(t, { store: copy });
    await assertKept(answered, game.client);
    assert.equal((await game.move("guesses", wrongGuess(0))).turn, 1);
  });

  it("never overwrites", async () => {
    const file = join(scratchFolder(), "precious");
    fs.writeFileSync(file, "");
    fs.symlinkSync(`${file}.nowhere`, `${file}.link`);
    for (const copy of [file, `${file}.link`, server.store]) {
      const { status, stderr } = await parlor(["backup", "--store", server.store, copy]);
      assert.equal(status, 1);
      assert.match(stderr, /exists already/);
    }
    assert.equal(fs.readFileSync(file, "utf8"), "");
  });

  it("says what is wrong with its arguments", async () => {
    const missing = join(scratchFolder(), "parlor.db");
    await assertFails(missing, /Cannot read the store .*No such file/);
    assert.ok(!fs.existsSync(missing));
    fs.writeFileSync(missing, "");
    await assertFails(missing, /not a Parlor store/);
    await assertFails(server.store, /No such file/, "missing/copy.db");
    assert.doesNotMatch(await assertFails("postgres://ada:hunter2@/parlor", /pg_dump/), /hunter2/);
    assert.equal((await parlor(["backup", "--store", server.store])).status, 2);
  });

  it("leaves nothing when the disk fills", async () => {
    const folder = scratchFolder();
    const words = ["--fsize=40000", binary, "backup", "--store", server.store, join(folder, "copy")];
    await assert.rejects(promisify(execFile)("prlimit", words), { code: 1, stderr: /Cannot copy/ });
    assert.deepEqual(fs.readdirSync(folder), []);
  });

  it("leaves nothing, or all, when it is interrupted", async (t) => {
    const large = await startServer(t);
    await sql(large.store, "INSERT INTO settings SELECT value, value FROM generate_series(1, 300000)");
    const folder = scratchFolder();
    const watcher = fs.watch(folder, () => child.kill("SIGINT"));
    const child = spawn(binary, ["backup", "--store", large.store, join(folder, "copy")]);
    const [status, signal] = await once(child, "close");
    watcher.close();
    assert.equal(signal, null);
    assert.deepEqual(fs.readdirSync(folder), status === 0 ? ["copy"] : []);
  });

  it("finds damage that a server does not look for", async (t) => {
    const damaged = await startServer(t);
    await (await openGame(damaged)).move("guesses", wrongGuess(0));
    await sql(damaged.store, "PRAGMA foreign_keys = OFF; DELETE FROM sessions");
    await assertFails(damaged.store, /damaged/);
  });
});

describe("parlor restore", () => {
  async function backedUp(t) {
    const server = await startServer(t);
    const [game, copy] = [await openGame(server), join(scratchFolder(), "copy.db")];
    await parlor(["backup", "--store", server.store, copy]);
    await game.move("guesses", wrongGuess(0));
    return { server, game, copy, restore: (from = copy) => parlor(["restore", "--store", server.store, from]) };
  }

  it("puts the backup in place, and sets the store aside with its latest moves", async (t) => {
    const { server, game, restore } = await backedUp(t);
    await server.stop("SIGKILL");
    const { status, stdout } = await restore();
    assert.equal(status, 0);
    await server.start();
    assert.equal((await game.view()).turn, 0);
    game.client = await startServer(t, { store: /now (.*)\.$/m.exec(stdout)[1] });
    assert.equal((await game.view()).turn, 1);
  });

  it("changes nothing while a server has the store, or if the backup is unsound", async (t) => {
    const { server, game, copy, restore } = await backedUp(t);
    assert.match((await restore()).stderr, /has that store open/);
    await server.stop();
    for (const bytes of [fs.readFileSync(copy).subarray(0, -8192), "", "Dear diary"]) {
      fs.writeFileSync(`${copy}.bad`, bytes);
      assert.equal((await restore(`${copy}.bad`)).status, 1);
    }
    assert.match((await restore(`${copy}.missing`)).stderr, /No such file/);
    assert.deepEqual(fs.readdirSync(join(server.store, "..")), ["parlor.db"]);
    await server.start();
    assert.equal((await game.view()).turn, 1);
  });
});
