// A store that is damaged, foreign or newer is refused in words, and left as it was.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";

import { parlor, scratchFolder } from "../api/support/binary.js";
import { dump } from "../api/support/cluster.js";
import { Server } from "../api/support/server.js";
import { newStore, onPostgres, sql } from "../api/support/store.js";
import { openGame } from "./support/load.js";
import { assertRefused } from "./support/refusal.js";

async function usedStore(signal) {
  const server = await new Server().start();
  await openGame(server);
  await server.stop(signal);
  return server.store;
}

/** A store with a game in it, after `spoil`, a script or a function. */
const spoiled = (spoil) => async () => {
  const store = await usedStore();
  await (typeof spoil === "string" ? sql(store, spoil) : spoil(store));
  return store;
};

const madeBy = (script, empty = newStore) => async () => {
  const store = await empty();
  await sql(store, script);
  return store;
};

/** A store that crashed, with a copy from before that start in its place. */
const copiedOver = (makeCopy) => async () => {
  const server = new Server({ store: await usedStore() });
  const copy = join(scratchFolder(), "copy.db");
  await makeCopy(server.store, copy);
  await openGame(await server.start());
  await server.stop("SIGKILL");
  fs.copyFileSync(copy, server.store);
  return server.store;
};

const FOREIGN = "CREATE TABLE sessions (name TEXT); INSERT INTO sessions VALUES ('theirs');";

describe("a SQLite file", { skip: onPostgres }, () => {
  const overwrite = (from, to) => (file) =>
    fs.writeFileSync(file, fs.readFileSync(file).fill("junk", from, to));
  const cases = [
    ["of text", spoiled((file) => fs.writeFileSync(file, "Dear diary,\n")), /not a database/],
    ["with a ruined header", spoiled(overwrite(0, 100)), /not a database/],
    ["with ruined pages", spoiled(overwrite(3 * 4096, 6 * 4096)), /damaged/],
    ["cut short", spoiled((file) => fs.truncateSync(file, 5 * 4096)), /damaged/],
    ["that lacks a table", spoiled("DROP TABLE events"), /damaged/],
    ["that lacks a later table", spoiled("DROP TABLE tallies"), /damaged.*tallies/],
    ["that lacks a column", spoiled("ALTER TABLE events DROP COLUMN engine"), /damaged.*engine/],
    ["beside a later store's log", copiedOver((store, copy) => parlor(["backup", "--store", store, copy])), /parlor\.db-wal.*parlor restore/],
    ["that was copied at rest, beside a later log", copiedOver(fs.copyFileSync), /parlor\.db-wal/],
    ["that is empty, beside a log", copiedOver((_, copy) => fs.writeFileSync(copy, "")), /parlor\.db-wal/],
    ["that lost its format", spoiled("PRAGMA user_version = 0"), /damaged/],
    ["of a negative format", spoiled("PRAGMA user_version = -1"), /damaged/],
    ["of another program", madeBy(FOREIGN), /another program/],
    ["of one that logs ahead", madeBy(`PRAGMA journal_mode = WAL; ${FOREIGN}`), /another program/],
    ["of a newer format", spoiled("PRAGMA user_version = 99"), /format 99.*Upgrade/],
    [
      "of a newer format, after a crash",
      madeBy(".dbconfig no_ckpt_on_close on\nPRAGMA user_version = 99", () => usedStore("SIGKILL")),
      /format 99.*Upgrade/,
    ],
  ];

  /** Every file beside the store, but for the index of its log, which any reader rebuilds. */
  function contents(store) {
    const names = fs.readdirSync(dirname(store));
    const read = (name) => name.endsWith("-shm") || fs.readFileSync(join(dirname(store), name));
    return names.map((name) => [name, read(name)]);
  }

  for (const [name, make, reason] of cases) {
    it(name, async () => {
      const store = await make();
      const before = contents(store);
      await assertRefused(store, reason);
      const backup = await parlor(["backup", "--store", store, `${store}.copy`]);
      assert.equal(backup.status, 1);
      assert.match(backup.stderr, reason);
      assert.deepEqual(contents(store), before);
    });
  }

  it("that cannot be made", async () => {
    await assertRefused(join(scratchFolder(), "missing", "parlor.db"), /folder exists/);
    await assertRefused(scratchFolder(), /that it is a file/);
    await assertRefused(":memory:", /plain path/);
  });
});

describe("a PostgreSQL database", { skip: !onPostgres }, () => {
  const cases = [
    ["that lacks a table", spoiled("DROP TABLE events"), /damaged.*events/],
    ["that lacks a column", spoiled("ALTER TABLE events DROP COLUMN engine"), /damaged.*engine/],
    ["that lost its format", spoiled("DELETE FROM parlor_format"), /damaged/],
    ["of a negative format", spoiled("UPDATE parlor_format SET format = -1"), /damaged/],
    ["of another program", madeBy(FOREIGN), /another program/],
    ["of a newer format", spoiled("UPDATE parlor_format SET format = 99"), /format 99.*Upgrade/],
    ["in which creating fails half way", madeBy("CREATE TYPE results AS ENUM ()"), /results/],
    ["in Latin-1", () => newStore("ENCODING LATIN1 TEMPLATE template0"), /LATIN1.*UTF8/],
  ];
  for (const [name, make, reason] of cases) {
    it(name, async () => {
      const store = await make();
      const before = await dump(store);
      await assertRefused(store, reason);
      assert.equal(await dump(store), before);
    });
  }
});

it("is made by no tool", async () => {
  const store = await newStore();
  for (const words of [["player", "add", "Ann"], ["purge", "all", 1]]) {
    const { status, stdout, stderr } = await parlor([...words, "--store", store]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, /no store at/);
  }
  assert.ok(onPostgres ? !(await dump(store)).includes("CREATE TABLE") : !fs.existsSync(store));
});
