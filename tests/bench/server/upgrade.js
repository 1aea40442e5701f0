// The first start on a format-1 store of a million sessions.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { scratchFolder } from "../../api/support/binary.js";
import { sql } from "../../api/support/store.js";
import { peakMemory } from "../../limits/support/gauges.js";
import { withPostgres } from "./postgres.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const SESSIONS = 1_000_000;
const FIRST = 1000;

/** Copies of the fixture's won card game, with its two moves. One in a hundred is marked as ranked. */
const MULTIPLY = `
  CREATE TEMPORARY TABLE model AS SELECT * FROM sessions WHERE kind = 'card_game' ORDER BY number DESC LIMIT 1;
  WITH RECURSIVE numbers (n) AS (SELECT ${FIRST} UNION ALL SELECT n + 1 FROM numbers WHERE n < ${FIRST + SESSIONS - 1})
  INSERT INTO sessions (number, id, kind, owner, created_at, touched_at, header) OVERRIDING SYSTEM VALUE
  SELECT n, substr(n || id, 1, 32), kind, CASE WHEN n % 100 = 0 THEN 1 END, created_at, touched_at, header FROM numbers, model;
  INSERT INTO events SELECT sessions.number, turn, made_at, move, request, reply
  FROM sessions CROSS JOIN events WHERE sessions.number >= ${FIRST} AND session = (SELECT number FROM model);
  ANALYZE;`;

async function report(title, dialect, store) {
  await sql(store, readFileSync(`tests/fixtures/format-1/${dialect}.sql`, "utf8"));
  await sql(store, dialect === "sqlite" ? MULTIPLY.replace("OVERRIDING SYSTEM VALUE", "") : MULTIPLY);
  const began = performance.now();
  const server = await startParlor({ store, flags: ["--keep-days", 0] });
  printRow(title, ((performance.now() - began) / 1000).toFixed(1), whole(peakMemory(server)));
  await server.stop();
}

export async function upgrade() {
  printHeading(`Upgrading ${whole(SESSIONS)} sessions`, "Seconds until it serves", "The server's peak memory, MiB");
  await report("SQLite", "sqlite", join(scratchFolder(), "parlor.db"));
  await withPostgres((store) => report("PostgreSQL", "postgres", store));
}
