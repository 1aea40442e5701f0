// deploy/nginx.conf, in front of one node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import http2 from "node:http2";
import { text } from "node:stream/consumers";
import { after, before, describe, it } from "node:test";

import { scratchFolder } from "../api/support/binary.js";
import { eventually, Server } from "../api/support/server.js";
import { Wire } from "../limits/support/wire.js";
import { ENDLESS_JOB, GAMES, gauge, JOBS, openGame } from "./support/load.js";
import { CONFIGURATION, Nginx, nginxIsAtLeast } from "./support/nginx.js";

/** Sends a path just as it is written, and gives the reply with its `text`. */
async function fetchRaw(proxy, path, options) {
  const [reply] = await once(http.request(proxy.url, { path, ...options }).end(), "response");
  return Object.assign(reply, { text: await text(reply) });
}

async function assertMetricsArePrivate(proxy, prefix) {
  const spellings = ["/metrics", "/metrics/", "/metrics?a", "/metrics#/../v1", "/%6Detrics",
    "//metrics", "/./metrics", "/v1/../metrics", "/metrics%2F", "/%2Fmetrics", "/METRICS",
    "/metrics%00", "/metrics%00/../v1", "/%256Detrics", "/v1/cards/strategies/../../../metrics"];
  for (const path of [...spellings.map((each) => prefix + each), `${proxy.url}${prefix}/metrics`]) {
    assert.match(String((await fetchRaw(proxy, path)).statusCode), /400|404/, path);
  }
}

describe("nginx", () => {
  const node = new Server({ flags: ["--trusted-proxy", "127.0.0.1", "--job-threads", 1] });
  const proxy = new Nginx();
  before(async () => proxy.start([await node.start(), node]));
  after(() => Promise.all([proxy.stop(), node.stop()]));

  function startAnother(t, configuration) {
    const another = new Nginx();
    t.after(() => another.stop());
    return another.start([node, node], configuration);
  }

  it("keeps /metrics private, however it is spelled", async () => {
    await assertMetricsArePrivate(proxy, "");
    assert.equal((await proxy.send("GET", "/metrics")).json.code, "not_found");
    assert.equal((await node.send("GET", "/metrics")).status, 200);
  });

  it("passes on a probe that has no Host", async () => {
    const wire = await Wire.open(proxy, "GET /readyz HTTP/1.0\r\n\r\n");
    assert.equal((await wire.reply()).status, 200);
  });

  it("gives a client's own address and no prefix, whatever it claims", async () => {
    const { id, path } = await openGame(proxy);
    const headers = { "X-Forwarded-For": ["192.0.2.1", "192.0.2.2"], "X-Forwarded-Prefix": "/other" };
    await fetchRaw(proxy, path, { headers, localAddress: "127.0.0.7" });
    const isView = (line) => line.method === "GET" && line.id === id;
    assert.equal((await eventually(() => node.events().find(isView))).client, "127.0.0.7");
    assert.match((await fetchRaw(proxy, GAMES, { method: "POST", headers })).headers.location, /^\/v1\//);
  });

  it("passes all that Parlor's limits allow", async () => {
    const { limits } = await proxy.get("/v1");
    await proxy.post(GAMES, "{}".padEnd(limits.body_bytes), { status: 201 });
    await proxy.refused(GAMES, "{}".padEnd(limits.body_bytes + 1), 413, "too_large");
    await proxy.get(`/v1/dice/estimate?expression=1${"%20".repeat(limits.expression_bytes - 1)}`);

    // A real wait would take as long as it lasts.
    const [, seconds] = /proxy_read_timeout (\d+)s/.exec(CONFIGURATION);
    const [, idle] = /keepalive_timeout (\d+)s/.exec(CONFIGURATION);
    assert.ok(seconds > 30 + limits.call_seconds && idle < limits.idle_seconds);
  });

  it("passes 24 KB of cookies, and refuses far more as Parlor would", async () => {
    const cookies = (kilobytes) => ({
      method: "POST",
      headers: { Cookie: Array.from({ length: kilobytes }, (_, n) => `c${n}=`.padEnd(1022, "x")).join("; ") },
    });
    assert.equal((await fetchRaw(proxy, GAMES, cookies(24))).statusCode, 201);
    for (const [path, options] of [[GAMES, cookies(40)], [`/v1?${"x".repeat(40_000)}`]]) {
      const reply = await fetchRaw(proxy, path, options);
      assert.deepEqual([reply.statusCode, JSON.parse(reply.text).code], [431, "too_large"]);
    }
  });

  it("spares the node an address that holds too many requests open", async (t) => {
    const strict = await startAnother(t, CONFIGURATION.replace(/(?<=limit_conn clients )\d+/, 1));
    const job = await proxy.open(JOBS, ENDLESS_JOB);
    const waited = strict.get(`${job.path}?wait=30`);
    await eventually(async () => (await gauge(node, "held_requests")) === 1);
    await strict.refused(GAMES, {}, 429, "rate_limited");
    await job.move("cancel");
    await waited;
  });

  it("serves Parlor under a path, as the configuration says", async (t) => {
    const configuration = CONFIGURATION.replace('Prefix ""', 'Prefix "/parlor"')
      .replace(/(?<=^ *location )\//gm, "/parlor/");
    const shared = await startAnother(t, configuration);
    const { statusCode, headers } = await fetchRaw(shared, `/parlor${GAMES}`, { method: "POST" });
    assert.equal(statusCode, 201);
    assert.match(headers.location, /games/);
    assert.equal((await fetchRaw(shared, "/parlor")).headers.location, "/parlor/");
    assert.match((await fetchRaw(shared, "/parlor/")).text, /<title>/);
    assert.equal((await fetchRaw(shared, "/v1")).statusCode, 404);
    await assertMetricsArePrivate(shared, "/parlor");
  });

  it("serves HTTP/2 over TLS, as the configuration says", async (t) => {
    const folder = scratchFolder();
    const subject = "-subj /CN=parlor -addext subjectAltName=IP:127.0.0.1";
    const files = "-keyout privkey.pem -out fullchain.pem";
    const words = `req -x509 -nodes -newkey ec -pkeyopt group:P-256 ${subject} ${files}`;
    execFileSync("openssl", words.split(" "), { cwd: folder, stdio: "ignore" });
    const current = CONFIGURATION.replace("listen 80;", "")
      .replace(/# (listen|http2|ssl_)/g, "$1")
      .replaceAll("/etc/nginx/tls", folder);
    const older = current.replace(/listen 443 ssl;\s*http2 on;/, /`(listen 443.*)`/.exec(current)[1]);
    const secure = await startAnother(t, nginxIsAtLeast("1.25.1") ? current : older);
    const ca = readFileSync(`${folder}/fullchain.pem`);
    const session = http2.connect(secure.url.replace("http", "https"), { ca });
    const request = session.request({ ":path": "/readyz", cookie: "c=".padEnd(24 * 1024, "x") });
    const [headers] = await once(request, "response").finally(() => session.destroy());
    assert.equal(headers[":status"], 200);
    assert.doesNotMatch(secure.log, /deprecated/);
  });
});
