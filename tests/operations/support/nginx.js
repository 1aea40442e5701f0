// nginx with deploy/nginx.conf, in which only addresses and paths are changed.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";

import { scratchFolder } from "../../api/support/binary.js";
import { Client } from "../../api/support/client.js";
import { eventually } from "../../api/support/server.js";

export const CONFIGURATION = readFileSync("deploy/nginx.conf", "utf8");

const PROGRAM = process.env.TEST_NGINX ?? "nginx";
const env = { PATH: `${process.env.PATH}:/usr/sbin` };

/** Whether this nginx is that version or a later one. */
export function nginxIsAtLeast(version) {
  const [found] = /[\d.]+/.exec(spawnSync(PROGRAM, ["-v"], { env }).stderr);
  return found.localeCompare(version, "en", { numeric: true }) >= 0;
}

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

function listens(port) {
  return new Promise((tell) => {
    const socket = connect(port, "127.0.0.1", () => tell(socket.destroy()));
    socket.on("error", () => tell(false));
  });
}

function localise(configuration, folder, port, nodes) {
  const spools = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"];
  return configuration
    .replace(/^http \{/m, `$&${spools.map((name) => `${name}_temp_path ${folder}/${name};`).join("")}`)
    .replace(/^( *listen) \d+/m, `$1 127.0.0.1:${port}`)
    .replace(/node(\d):8080/g, (_, number) => new URL(nodes[number - 1].url).host);
}

export class Nginx extends Client {
  log = "";

  async start(nodes, configuration = CONFIGURATION) {
    const folder = scratchFolder();
    const [file, pid] = [join(folder, "nginx.conf"), join(folder, "pid")];
    const port = await freePort();
    chmodSync(folder, 0o755); // under root, the workers run as nobody
    writeFileSync(file, localise(configuration, folder, port, nodes));
    const user = process.getuid() ? "" : `user nobody ${execFileSync("id", ["-gn", "nobody"])};`;
    this.process = spawn(PROGRAM, ["-e", "stderr", "-c", file, "-g", `daemon off; pid ${pid}; ${user}`], {
      env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.process.stderr.on("data", (text) => (this.log += text));
    this.ended = once(this.process, "close");
    process.on("exit", () => this.process.kill());
    this.url = `http://127.0.0.1:${port}`;
    await eventually(() => {
      assert.equal(this.process.exitCode, null, this.log);
      return listens(port);
    }, "nginx starts");
    return this;
  }

  async stop() {
    this.agent.destroy();
    this.process?.kill();
    await this.ended;
  }
}
