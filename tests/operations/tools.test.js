// The command line's tools beside a server on SQLite.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { parlor, scratchFolder } from "../api/support/binary.js";
import { startServer } from "../api/support/server.js";
import { sql } from "../api/support/store.js";
import { openGame } from "./support/load.js";

it("leave checkpoints to the server, however long the log is", async (t) => {
  const server = await startServer(t);
  const { store } = server;
  const bytes = 8_000_000;
  await openGame(server);
  await sql(store, `PRAGMA wal_autocheckpoint = 0;
    INSERT INTO settings (name, value) VALUES ('filler', hex(zeroblob(${bytes / 2})))`);
  for (const words of [["player", "add", "Ada"], ["backup", join(scratchFolder(), "copy.db")]]) {
    assert.equal((await parlor([...words, "--store", store])).status, 0);
    assert.ok(statSync(store).size < bytes, words[0]);
  }
  await openGame(server);
  assert.ok(statSync(store).size > bytes);
});
