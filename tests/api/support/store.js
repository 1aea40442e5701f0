// Stores for tests: SQLite files or, when TEST_POSTGRES names a cluster's folder, databases there.
import { execFile } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { scratchFolder } from "./binary.js";
import { Cluster, psql } from "./cluster.js";

export const onPostgres = Boolean(process.env.TEST_POSTGRES);

export const sharedCluster = () => new Cluster(realpathSync(process.env.TEST_POSTGRES));

/** The `--store` of a new, empty store. `options` are for PostgreSQL's CREATE DATABASE. */
export async function newStore(options) {
  return onPostgres ? sharedCluster().newDatabase(options) : join(scratchFolder(), "parlor.db");
}

/** Runs a script in a store of either kind, and gives its rows as lines, with | between columns. */
export async function sql(store, script) {
  if (store.startsWith("postgres")) return psql(store, script);
  const words = ["-init", "/dev/null", "-bail", "-cmd", ".timeout 30000", store];
  const running = promisify(execFile)("sqlite3", words, { maxBuffer: 1 << 28 });
  running.child.stdin.on("error", () => {}).end(script);
  return (await running).stdout.trim();
}
