// An operator who has not read the manual loses and leaks nothing.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { parlor } from "../api/support/binary.js";
import { CARD_GAMES, enter, openCardContest } from "../api/support/company.js";
import { eventually, Server, startServer } from "../api/support/server.js";
import { isSanitized, metrics, peakMemory } from "../limits/support/gauges.js";
import { asClient, request, Wire } from "../limits/support/wire.js";

const MIB = 2 ** 20;

describe("a slip at start-up", () => {
  it("in a variable's name stops the start, and names the right one", async () => {
    for (const name of ["PARLOR_KEEP_DAY", "PARLOR_KEEPDAYS", "PARLOUR_KEEP_DAYS", "parlor_keep_days"]) {
      const server = new Server({ env: { [name]: "0" } });
      await assert.rejects(server.start(), RegExp(`no variable ${name}. Set PARLOR_KEEP_DAYS`));
    }
    assert.match((await parlor(["purge", "all", 1], { env: { PARLOR_STOR: "a.db" } })).stderr, /Set PARLOR_STORE/);
  });

  it("is not seen in the variables that a service named parlor brings", (t) =>
    startServer(t, { env: { PARLOR_SERVICE_HOST: "a", PARLOR_SERVICE_PORT: "1", PARLOR_PORT: "tcp://a:1", PARLOR_NAME: "a" } }));

  it("of another program's flag is answered with ours", async () => {
    assert.match((await parlor(["serve", "--port=80"])).stderr, /Give --listen HOST:PORT/);
    assert.match((await parlor(["serve", "--db", "a.db"])).stderr, /Give --store/);
  });
});

describe("/metrics", () => {
  it("is for this machine and for --metrics-from, whatever a stranger's proxy says", async (t) => {
    const server = await startServer(t, { flags: ["--trusted-proxy", "127.1.0.1", "--metrics-from", "127.1.0.2,127.9.0.0/16"] });
    for (const [peer, headers, status] of [
      [3, {}, 200],
      [3, { "X-Forwarded-For": "127.9.0.1" }, 404],
      [3, { Forwarded: "for=127.8.0.1" }, 404],
      [3, { "X-Real-IP": "127.8.0.1" }, 404],
      [2, { "X-Forwarded-For": "127.8.0.1" }, 404],
      [1, { "X-Forwarded-For": "127.9.0.1" }, 200],
      [1, { "X-Forwarded-For": "127.0.0.1" }, 404],
    ]) {
      const wire = await Wire.open(asClient(server, peer));
      assert.equal((await wire.ask(request("GET", "/metrics", "", headers))).status, status, JSON.stringify([peer, headers]));
    }
    const warnings = server.events().filter(({ event }) => event === "untrusted_proxy");
    assert.deepEqual(warnings.map(({ detail }) => detail.endsWith("--trusted-proxy 127.1.0.3.")), [true]);
  });
});

it("reads any body in bounded memory, and gives that back", async (t) => {
  const server = await startServer(t);
  const idle = peakMemory(server);
  for (const [path, size] of [[CARD_GAMES, MIB], ["/v1/cards/strategies", 4 * MIB]]) {
    // The second has a pasted space, and so is read twice.
    for (const start of ['{"tree":[', '\u00a0{"tree":[']) {
      await server.refused(path, `${start}${"{},".repeat(size / 3 - 9)}{}]}`, 413, "too_large");
    }
    assert.ok(isSanitized(server) || peakMemory(server) - idle < (8 * size) / MIB + 32, `${peakMemory(server)} MiB`);
  }
  await eventually(async () => isSanitized(server) || (await metrics(server)).resident_bytes / MIB < idle + 16);
});

it("writes no cell that is a formula, wherever a spreadsheet splits the line", async (t) => {
  const server = await startServer(t);
  const contest = await openCardContest(server);
  for (const name of ["=1", "Ada;=1+1;", 'Bo;"@A1', "Cy, -1"]) await enter(contest, name);
  const { text } = await server.send("GET", `${contest.path}/standings?format=csv`);
  assert.deepEqual(text.split(/[,;\t\n]/).filter((cell) => /^[ "]*[-=+@]/.test(cell)), []);
  assert.match(text, /"Ada;'=1\+1;"/);
});

it("claims no length in a 304", async (t) => {
  const server = await startServer(t);
  const { path } = await server.open(CARD_GAMES);
  const { status, headers } = await server.send("GET", path, { headers: { "If-None-Match": "*" } });
  assert.deepEqual([status, headers["content-length"], headers["transfer-encoding"]], [304, undefined, undefined]);
});
