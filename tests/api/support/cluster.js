// A throwaway PostgreSQL cluster, reached only by a socket in its own folder.
//
// As a program, `node cluster.js start|stop LINK` runs the one that a whole test run shares. LINK
// becomes a symbolic link to its folder.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const run = promisify(execFile);
const DEBIAN_VERSIONS = "/usr/lib/postgresql";
const POOLER_PORT = 6432;

/** Debian keeps the server's programs off the PATH. */
export function postgresProgram(name) {
  const versions = fs.existsSync(DEBIAN_VERSIONS) ? fs.readdirSync(DEBIAN_VERSIONS) : [];
  const paths = versions.sort((a, b) => b - a).map((each) => join(DEBIAN_VERSIONS, each, "bin", name));
  return [...paths, join("/usr/sbin", name)].find(fs.existsSync) ?? name;
}

/** Runs a script in the database at `url`, and gives its rows as lines. */
export async function psql(url, script) {
  const words = ["--no-psqlrc", "-qAt", "--set=ON_ERROR_STOP=1", url];
  const running = run(postgresProgram("psql"), words, { maxBuffer: 1 << 28 });
  running.child.stdin.on("error", () => {}).end(script);
  return (await running).stdout.trim();
}

/** The database at `url` as SQL, without the lines for psql, which differ each time. */
export async function dump(url, ...words) {
  const { stdout } = await run(postgresProgram("pg_dump"), [...words, url], { maxBuffer: 1 << 28 });
  return stdout.replace(/^\\(un)?restrict .*\n/gm, "");
}

/** The URL of the same database by way of its cluster's PgBouncer. */
export const throughPooler = (url) => url.replace(":5432/", `:${POOLER_PORT}/`);

/** PostgreSQL and PgBouncer refuse to run as root. */
async function unprivileged() {
  if (process.getuid() !== 0) return {};
  const id = async (flag) => Number((await run("id", [flag, "nobody"])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}

/** Each database is 300 files, which are far quicker to make and remove in memory. */
function quickFolder() {
  const { bavail = 0, bsize = 0 } = fs.existsSync("/dev/shm") ? fs.statfsSync("/dev/shm") : {};
  return bavail * bsize > 3 * 2 ** 30 ? "/dev/shm" : tmpdir();
}

export class Cluster {
  constructor(folder) {
    this.folder = folder;
    this.data = join(folder, "data");
  }

  static async #inNewFolder(parent) {
    const cluster = new Cluster(fs.mkdtempSync(join(parent, "parlor-postgres-")));
    const { uid, gid } = await unprivileged();
    if (uid) fs.chownSync(cluster.folder, uid, gid);
    return cluster;
  }

  /** A new cluster, running. Only a `durable` one waits for the disk, and has the usual sizes. */
  static async create({ durable = false } = {}) {
    const cluster = await Cluster.#inNewFolder(durable ? tmpdir() : quickFolder());
    await cluster.#run("initdb", "--username=parlor", "--encoding=UTF8", "--no-locale", "--no-sync");
    const settings = [
      "listen_addresses = ''",
      `unix_socket_directories = '${cluster.folder}'`,
      "port = 5432",
      "max_connections = 300",
      "dynamic_shared_memory_type = mmap",
    ];
    // Tests kill processes, not the machine.
    if (!durable) settings.push("fsync = off", "shared_buffers = 32MB", "max_wal_size = 128MB");
    cluster.configure(...settings);
    const access = ["local all,replication parlor trust", "local all all scram-sha-256",
      "hostssl all all 127.0.0.1/32 scram-sha-256"];
    fs.writeFileSync(join(cluster.data, "pg_hba.conf"), `${access.join("\n")}\n`);
    await cluster.start();
    return cluster;
  }

  /** Adds lines to postgresql.conf, for its next start. */
  configure(...settings) {
    fs.appendFileSync(join(this.data, "postgresql.conf"), `${settings.join("\n")}\n`);
  }

  /** A running replica of it. If that is `synchronous`, this one's commits wait for it. */
  async addStandby({ synchronous = false } = {}) {
    const standby = await Cluster.#inNewFolder(quickFolder());
    const words = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"];
    await standby.#run("pg_basebackup", `--dbname=${this.url("postgres")}`, ...words);
    standby.configure(`unix_socket_directories = '${standby.folder}'`);
    await standby.start();
    if (synchronous) {
      const ask = (script) => psql(this.url("postgres"), script);
      await ask("ALTER SYSTEM SET synchronous_standby_names = '*'; SELECT pg_reload_conf()");
      while ((await ask("SELECT sync_state FROM pg_stat_replication")) !== "sync") await sleep(20);
    }
    return standby;
  }

  /** Makes a standby the primary. */
  promote() {
    return this.#run("pg_ctl", "promote");
  }

  async #run(program, ...words) {
    const options = { ...(await unprivileged()), cwd: this.folder };
    await run(postgresProgram(program), ["--pgdata", this.data, ...words], options);
  }

  start() {
    return this.#run("pg_ctl", "start", "--log", join(this.folder, "log"));
  }

  /** Starts PgBouncer in front of it. `mode` is "session" or "transaction". */
  async startPooler(mode) {
    fs.writeFileSync(join(this.folder, "users"), '"parlor" ""\n');
    const settings = [
      "[databases]",
      `* = host=${this.folder} port=5432`,
      "[pgbouncer]",
      `unix_socket_dir = ${this.folder}`,
      `listen_port = ${POOLER_PORT}`,
      `pool_mode = ${mode}`,
      "auth_type = trust",
      "auth_file = users",
      "logfile = pooler.log",
      "pidfile = pooler.pid",
      "max_client_conn = 300",
      "server_idle_timeout = 2",
    ];
    fs.writeFileSync(join(this.folder, "pooler.ini"), `${settings.join("\n")}\n`);
    const options = { ...(await unprivileged()), cwd: this.folder };
    await run(postgresProgram("pgbouncer"), ["--daemon", "--quiet", "pooler.ini"], options);
    const socket = join(this.folder, `.s.PGSQL.${POOLER_PORT}`);
    for (let tries = 0; tries < 500 && !fs.existsSync(socket); tries++) await sleep(20);
  }

  async #stopPooler() {
    const file = join(this.folder, "pooler.pid");
    // After a restart of the machine, the number may be another program's.
    const pid = Number(fs.readFileSync(file, "utf8"));
    if (fs.readFileSync(`/proc/${pid}/comm`, "utf8") === "pgbouncer\n") process.kill(pid, "SIGKILL");
  }

  /** Stops it as a crash would. */
  crash() {
    return this.#run("pg_ctl", "stop", "--mode=immediate");
  }

  async destroy() {
    await Promise.allSettled([this.crash(), this.#stopPooler()]);
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  get host() {
    return `${encodeURIComponent(this.folder)}:5432`;
  }

  url(database, user = "parlor") {
    return `postgres://${user}@${this.host}/${database}`;
  }

  /** The URL of a new, empty database. */
  async newDatabase(options = "") {
    const name = `test_${randomBytes(8).toString("hex")}`;
    await psql(this.url("postgres"), `CREATE DATABASE ${name} ${options}`);
    return this.url(name);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [command, link] = process.argv.slice(2);
  // A run that was cut short leaves its cluster to the next.
  if (fs.existsSync(link)) await new Cluster(fs.realpathSync(link)).destroy();
  fs.rmSync(link, { force: true });
  if (command === "start") {
    const cluster = await Cluster.create();
    fs.symlinkSync(cluster.folder, link);
    await cluster.startPooler("transaction");
  }
}
