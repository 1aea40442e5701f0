// The Dockerfile's scripts, without Docker. setup.sh is left out: it changes the system it runs on.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { promisify } from "node:util";

import { environment, scratchFolder } from "../api/support/binary.js";
import { Client } from "../api/support/client.js";
import { sql } from "../api/support/store.js";
import { openGame } from "./support/load.js";

const run = promisify(execFile);
const dockerfile = readFileSync("Dockerfile", "utf8");
const listAfter = (word) => JSON.parse(new RegExp(`^${word}.*?(\\[.*\\])$`, "m").exec(dockerfile)[1]);

/** What `COPY . .` would copy. */
function copyContext() {
  const patterns = readFileSync(".dockerignore", "utf8").trim().replaceAll("*", "[^/]*");
  const ignored = new RegExp(`^(${patterns.replaceAll("\n", "|")})$`);
  const context = scratchFolder();
  cpSync(".", context, { recursive: true, filter: (path) => !ignored.test(path) });
  return context;
}

describe("the image", () => {
  const root = scratchFolder();

  before(async () => {
    const options = { cwd: copyContext(), env: { ...environment, CMAKE_BUILD_TYPE: "None" } };
    const [firstStage] = dockerfile.split(/^FROM /m).slice(1);
    for (const [, step] of firstStage.matchAll(/^RUN (.*)/gm)) {
      await run("sh", ["-c", step.replace(" /image", ` ${root}`)], options);
    }
  });

  it("has what its second stage runs, and names the libraries' packages", () => {
    assert.ok(existsSync(root + /^RUN (\/\S+)/m.exec(dockerfile)[1]));
    const packages = readFileSync(`${root}/usr/local/lib/parlor/packages`, "utf8");
    for (const name of ["flint", "jansson", "microhttpd", "pq", "sodium", "sqlite"]) {
      assert.match(packages, new RegExp(`^lib${name}`, "m"));
    }
    assert.doesNotMatch(packages, /-dev$/m);
  });

  it("serves, is healthy only while its store answers, and stops on SIGTERM", async (t) => {
    const store = join(scratchFolder(), "parlor.db");
    const env = { PATH: `${root}/usr/local/bin`, PARLOR_STORE: store, PARLOR_LISTEN: "127.0.0.1:0" };
    const server = spawn(listAfter("ENTRYPOINT")[0], listAfter("CMD"), { env });
    t.after(() => server.kill("SIGKILL"));
    const ended = once(server, "close");
    const [url] = /http:\S+/.exec(await Promise.race([once(server.stdout, "data"), ended]));
    const checkHealth = () =>
      run(root + listAfter("HEALTHCHECK")[0], {
        env: { ...environment, PARLOR_LISTEN: `0.0.0.0:${new URL(url).port}` },
      });

    await openGame(new Client(url));
    await checkHealth();
    await sql(store, "DROP TABLE settings");
    await assert.rejects(checkHealth, { code: 1 });
    server.kill("SIGTERM");
    assert.deepEqual(await ended, [0, null]);
    await assert.rejects(checkHealth, { code: 1 });
  });
});
