// A real `parlor serve` on a loopback port, with a store of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { binary, environment } from "./binary.js";
import { Client } from "./client.js";
import { newStore } from "./store.js";

export class Server extends Client {
  log = "";

  /** `flags` follow `COMMAND serve`. The rate limit is off unless they set it. */
  constructor({ store, flags = [], env = {}, command = [binary] } = {}) {
    super(null);
    Object.assign(this, { store, flags, env, command });
  }

  /** Starts it, or starts it again on the same store. */
  async start(flags = this.flags) {
    this.store ??= await newStore();
    const words = ["--listen", "127.0.0.1:0", "--store", this.store, "--rate-limit", 0, ...flags];
    const [program, ...leading] = this.command;
    const child = spawn(program, [...leading, "serve", ...words.map(String)], {
      env: { ...environment, ...this.env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const kill = () => child.kill("SIGKILL");
    process.on("exit", kill);
    child.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    this.process = child;
    this.ended = once(child, "close").finally(() => process.off("exit", kill));
    const [greeting] = await Promise.race([once(child.stdout, "data"), this.ended]);
    this.url = /http:\S+/.exec(greeting)?.[0];
    assert.ok(this.url, `The server did not start:\n${this.log}`);
    return this;
  }

  /** Stops it. After SIGTERM it must exit with 0, which under a sanitizer means no finding. */
  async stop(signal = "SIGTERM") {
    if (!this.process) return;
    this.process.kill(signal);
    const [status] = await this.ended;
    this.process = null;
    this.agent.destroy();
    if (signal === "SIGTERM") assert.equal(status, 0, this.log.slice(-6000));
  }

  /** Kills it, as a crash would, and starts it again. */
  async restart(flags = this.flags) {
    await this.stop("SIGKILL");
    return this.start(flags);
  }

  /** The log so far, parsed. */
  events() {
    return this.log.split("\n").slice(0, -1).map(JSON.parse);
  }
}

/** A server that stops when test `t` ends. */
export async function startServer(t, options) {
  const server = new Server(options);
  t.after(() => server.stop());
  return server.start();
}

/** A server for all the tests of the enclosing `describe`. */
export function sharedServer(options) {
  const server = new Server(options);
  before(() => server.start());
  after(() => server.stop());
  return server;
}

/** Polls until `look` gives something truthy, and returns that. */
export async function eventually(look, what = String(look)) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(25)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`It never happened: ${what}`);
}

/** Restarts a server so many seconds ahead, and then again past its hour of grace, so that it deletes. */
export async function leap(server, seconds, flags = []) {
  await server.restart(["--clock-ahead", seconds - 3660, ...flags]);
  await server.restart(["--clock-ahead", seconds, ...flags]);
}
