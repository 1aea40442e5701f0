// One node and its PostgreSQL: passwords, TLS, settings, poolers, and a server that stops answering.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, readFileSync, statSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { describe, it } from "node:test";

import { scratchFolder } from "../api/support/binary.js";
import { Cluster, dump, postgresProgram, throughPooler } from "../api/support/cluster.js";
import { ME, newPlayer } from "../api/support/company.js";
import { eventually, startServer } from "../api/support/server.js";
import { newStore, sharedCluster, sql } from "../api/support/store.js";
import { assertKept, GAMES, openGame, startLoad, wrongGuess } from "./support/load.js";
import { freePort } from "./support/nginx.js";
import { assertRefused } from "./support/refusal.js";

const cluster = sharedCluster();
const databaseOf = (url) => url.split("/").at(-1);
const withSearchPath = (url, path) => `${url}?options=-csearch_path%3D${path}`;

describe("a password", () => {
  it("lets in a plain owner of the database, and is never shown", async (t) => {
    const user = `owner_${process.pid}`;
    await sql(cluster.url("postgres"), `CREATE USER ${user} PASSWORD 'open@sesame'`);
    const database = databaseOf(await newStore(`OWNER ${user}`));
    const store = cluster.url(database, `${user}:open%40sesame`);
    const server = await startServer(t, { store: store.replace("postgres:", "postgresql:") });
    await openGame(server);
    await startServer(t, { store: cluster.url(database, user), env: { PGPASSWORD: "open@sesame" } });

    await sql(
      cluster.url("postgres"),
      `ALTER USER ${user} PASSWORD 'changed';
       SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '${user}'`,
    );
    await eventually(() => /password authentication failed/.test(server.log));
    const refusal = await assertRefused(store, /password authentication failed/);
    assert.doesNotMatch(server.log + refusal, /sesame/);
  });

  it("is not shown when the URL is mistyped", async () => {
    const host = encodeURIComponent(cluster.folder);
    for (const store of [
      `postgres://ada:open@sesame@${host}/parlor`,
      `postgres://ada:open/sesame@${host}/parlor`,
      `postgres://ada:open%sesame@${host}/parlor`,
      `postgres://ada:sesame@${host}/parlor?colour=red`,
      `postgres://${host}?password=open@sesame`,
      `postgres://${host}/parlor?password=open&sesame`,
      `postgress://ada:sesame@${host}/parlor`,
      `postgres:/ada:sesame@${host}/parlor`,
      `host=${cluster.folder} password=sesame`,
    ]) {
      assert.doesNotMatch(await assertRefused(store, /postgres:\/\//), /sesame/, store);
    }
  });
});

it("checks the database's certificate, with the manual's URL", async (t) => {
  const [, written] = /'(postgres:.*verify-full.*)'/.exec(readFileSync("docs/postgres.md", "utf8"));
  const [secure, port] = [await Cluster.create(), await freePort()];
  t.after(() => secure.destroy());
  const words = `req -x509 -nodes -newkey ec -pkeyopt group:P-256 -subj /CN=${new URL(written).host}`;
  const files = ["-keyout", "server.key", "-out", "server.crt"];
  execFileSync("openssl", [...words.split(" "), ...files], { cwd: secure.data, stdio: "ignore" });
  const { uid, gid } = statSync(secure.data);
  chownSync(join(secure.data, "server.key"), uid, gid);
  await sql(secure.url("postgres"), "ALTER USER parlor PASSWORD 'sesame'; CREATE DATABASE parlor");
  secure.configure("ssl = on", "listen_addresses = '127.0.0.1'", `port = ${port}`);
  await secure.crash();
  await secure.start();

  const env = { PGHOSTADDR: "127.0.0.1", PGPORT: port, PGPASSWORD: "sesame" };
  await assertRefused(written, /certificate verify failed/, env); // no public authority signed it
  const store = written.replace(/(?<=sslrootcert=)[^&]+/, join(secure.data, "server.crt"));
  const server = await startServer(t, { store, env });
  await openGame(server);
  await server.stop();
});

describe("behind PgBouncer", () => {
  async function playOnTwoNodes(t, direct) {
    await sql(direct, `ALTER DATABASE ${databaseOf(direct)} SET synchronous_commit = off`);
    const nodes = await Promise.all([1, 2].map(() => startServer(t, { store: throughPooler(direct) })));
    await sql(direct, "ALTER TABLE events ADD CHECK (current_setting('synchronous_commit') = 'on')");
    const loads = nodes.map((node) => startLoad(t, node));
    await Promise.all(loads.map((load) => load.advance(100).then(() => load.stop())));
    await assertKept(loads[0].answered(), nodes[1]);
    await assertKept(loads[1].answered(), nodes[0]);
    await Promise.all(nodes.map((node) => node.stop()));
    for (const node of nodes) assert.doesNotMatch(node.log, /store_failed/);
  }

  it("works in session mode", async (t) => {
    const own = await Cluster.create();
    t.after(() => own.destroy());
    await own.startPooler("session");
    await playOnTwoNodes(t, await own.newDatabase());
  });

  it("works in transaction mode, and leaves nothing for the pool's other clients", async (t) => {
    const store = await newStore();
    await playOnTwoNodes(t, store);
    const left = "SHOW statement_timeout; SELECT count(*) FROM pg_prepared_statements";
    assert.equal(await sql(throughPooler(store), left), "0\n0");
  });
});

describe("the database's settings", () => {
  it("may give Parlor a schema beside another program's", async (t) => {
    const url = await newStore();
    await sql(url, "CREATE TABLE sessions (name TEXT); CREATE SCHEMA games");
    await openGame(await startServer(t, { store: withSearchPath(url, "games") }));
    const counts = "SELECT count(*) FROM games.sessions; SELECT count(*) FROM public.sessions";
    assert.equal(await sql(url, counts), "1\n0");
  });

  for (const [set, used] of [["off", "on"], ["local", "on"], ["remote_write", "on"], ["remote_apply", "remote_apply"]]) {
    it(`cannot lower durability: ${set} is ${used}`, async (t) => {
      const store = await newStore();
      await sql(store, `ALTER DATABASE ${databaseOf(store)} SET synchronous_commit = ${set}`);
      const server = await startServer(t, { store });
      await sql(store, `ALTER TABLE sessions ADD CHECK (current_setting('synchronous_commit') = '${used}')`);
      await openGame(server);
    });
  }

  it("may allow fewer connections than a node would open", async (t) => {
    const url = await newStore();
    const role = `scant_${databaseOf(url)}`;
    await sql(url, `CREATE ROLE ${role} LOGIN PASSWORD 'scant' CONNECTION LIMIT 4; GRANT ALL ON SCHEMA public TO ${role}`);
    const server = await startServer(t, { store: `${url}?user=${role}&password=scant` });
    const games = await Promise.all(Array.from({ length: 100 }, () => openGame(server)));
    await Promise.all(games.map((game) => game.move("resign")));
    assert.equal(await sql(url, `SELECT count(*) BETWEEN 1 AND 4 FROM pg_stat_activity WHERE usename = '${role}'`), "t");
  });

  it("do not show in the list of processes", async (t) => {
    const server = await startServer(t);
    assert.match(readFileSync(`/proc/${server.process.pid}/cmdline`, "utf8"), /--store\0postgres(ql)?:\/\/\*+\0/);
  });

  it("set the clock", async (t) => {
    const url = await newStore();
    await sql(
      url,
      `CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz
       RETURN timestamptz '2001-02-03 12:00Z'`,
    );
    const server = await startServer(t, { store: withSearchPath(url, "public,pg_catalog") });
    assert.match((await openGame(server)).first.created_at, /^2001-02-03/);
  });
});

it("has room again once a full store's rows are gone, though its files do not shrink", async (t) => {
  const server = await startServer(t, { flags: ["--store-bytes", "2MiB"] });
  const creates = (status) => async () => (await server.send("POST", GAMES)).status === status;
  await sql(
    server.store,
    `INSERT INTO sessions (id, kind, created_at, touched_at, header)
     SELECT n, 'filler', 4e12, 4e12, repeat('x', 1000) FROM generate_series(1, 4000) n; ANALYZE`,
  );
  await eventually(creates(503));
  await sql(server.store, "DELETE FROM sessions WHERE number % 10 > 0; VACUUM ANALYZE");
  await eventually(creates(201));
});

it("reads a page's worth of a long list, before the table has statistics", async (t) => {
  const store = await newStore();
  const first = await startServer(t, { store });
  const token = await newPlayer(first);
  await first.send("POST", GAMES, { token });
  await first.stop();
  await sql(
    store,
    `ALTER TABLE sessions SET (autovacuum_enabled = off);
     INSERT INTO sessions (id, kind, created_at, touched_at, header, player)
     SELECT md5(n::text), kind, created_at, touched_at, header, player FROM sessions, generate_series(1, 10000) n`,
  );
  const server = await startServer(t, { store });
  assert.equal((await server.get(`${ME}/sessions?limit=10`, token)).sessions.length, 10);
  await server.stop();
  // A connection reports what it has read when it closes.
  const asked = "SELECT idx_tup_read FROM pg_stat_user_indexes WHERE indexrelname = 'sessions_by_player'";
  await eventually(async () => Number(await sql(store, asked)) >= 10);
  assert.ok(Number(await sql(store, asked)) < 100);
});

it("goes on from a dump that was restored as the manual says", async (t) => {
  const game = await openGame(await startServer(t));
  await game.move("guesses", wrongGuess(0));
  const [file, store] = [join(scratchFolder(), "parlor.dump"), await newStore()];
  await dump(game.client.store, "--format=custom", `--file=${file}`);
  const words = ["--no-owner", "--single-transaction", `--dbname=${store}`, file];
  execFileSync(postgresProgram("pg_restore"), words);
  game.client = await startServer(t, { store });
  assert.equal((await game.move("guesses", wrongGuess(1))).turn, 2);
  await openGame(game.client);
});

it("follows a database that was put back to an earlier state", async (t) => {
  const server = await startServer(t);
  const game = await openGame(server);
  for (const turn of [0, 1, 2]) await game.move("guesses", wrongGuess(turn));
  await sql(server.store, "DELETE FROM events WHERE turn > 1");
  assert.equal((await game.refused("guesses", wrongGuess(3), 409, "stale_turn")).turn, 1);
});

it("replaces connections that were closed while idle, without a failure", async (t) => {
  const server = await startServer(t, { flags: ["--store-connections", 2] });
  const games = await Promise.all([1, 2, 3, 4, 5, 6].map(() => openGame(server)));
  const others = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'parlor'";
  assert.ok(Number(await sql(server.store, `SELECT count(*) ${others}`)) <= 2);
  await sql(server.store, `SELECT pg_terminate_backend(pid, 30000) ${others}`);
  await Promise.all(games.map((game) => game.move("guesses", wrongGuess(0))));
});

/** A way to the cluster that can be cut so that neither end is told, as by a dead network. */
async function startRelay(t) {
  const sockets = [];
  const relay = {
    isCut: false,
    cut() {
      this.isCut = true;
      sockets.forEach((socket) => socket.unpipe());
    },
  };
  const listener = createServer((near) => {
    const far = connect(`${cluster.folder}/.s.PGSQL.5432`);
    sockets.push(near.on("error", () => {}), far.on("error", () => {}));
    if (!relay.isCut) near.pipe(far).pipe(near);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    listener.close();
    sockets.forEach((socket) => socket.destroy());
  });
  const { port } = listener.address();
  relay.store = `postgres://parlor@127.0.0.1:${port}/${databaseOf(await newStore())}`;
  return relay;
}

describe("a database that stops answering", { concurrency: true }, () => {
  it("gets 503 for every caller, and is found again", async (t) => {
    const relay = await startRelay(t);
    const server = await startServer(t, { store: relay.store, flags: ["--workers", 4] });
    const game = await openGame(server);
    relay.cut();
    const refuse = () => game.refused("guesses", wrongGuess(0), 503, "store_unavailable");
    await Promise.all(Array.from({ length: 3 }, refuse));
    await server.get("/healthz");
    relay.isCut = false;
    await eventually(async () => (await server.send("GET", "/readyz")).status === 200);
    assert.equal((await game.move("guesses", wrongGuess(0))).turn, 1);
  });

  it("holds up neither a stop nor a start for ever", async (t) => {
    const relay = await startRelay(t);
    const server = await startServer(t, { store: relay.store });
    relay.cut();
    const refused = assertRefused(relay.store, /timeout/);
    assert.equal((await server.send("GET", "/readyz")).status, 503);
    await Promise.all([server.stop(), refused]);
  });
});
