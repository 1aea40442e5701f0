import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually, startServer } from "../api/support/server.js";
import { sql } from "../api/support/store.js";
import { metrics } from "./support/gauges.js";
import { pipeline, request } from "./support/wire.js";
import { GAMES, MISS, openGame } from "./support/work.js";

const MOVES = `method="POST",route="${GAMES}/{id}/guesses"`;

describe("/metrics", () => {
  it("is Prometheus's text, with every name declared and no id", async (t) => {
    const server = await startServer(t);
    const game = await openGame(server);
    await pipeline(server, [request("GET", game.path), request('B"R', `/${game.id}"}`)]);
    const { text, headers } = await server.send("GET", "/metrics");
    assert.match(headers["content-type"], /^text\/plain; version=0\.0\.4/);
    assert.doesNotMatch(text, /[0-9a-f]{32}/);

    let family;
    const seen = new Set();
    for (const line of text.trimEnd().split("\n").filter((each) => !each.startsWith("# HELP "))) {
      const declared = /^# TYPE (parlor_[a-z_]+) (gauge|counter|histogram)$/.exec(line);
      family = declared?.[1] ?? family;
      const sample = new RegExp(`^(${family}(_bucket|_sum|_count)?(\\{(\\w+="[^"]*",?)+\\})?) [\\d.]+$`);
      const name = declared ? line : sample.exec(line)?.[1];
      assert.ok(name && !seen.has(name), line);
      seen.add(name);
    }
  });

  it("counts replies by route and status, and their times in a histogram", async (t) => {
    const server = await startServer(t);
    for (const game of [await openGame(server), await openGame(server)]) {
      await game.move("guesses", MISS);
      await game.refused("guesses", { guess: "2C" }, 422, "bad_hand");
      await game.move("guesses", MISS);
    }
    await server.send("GET", "/nowhere");
    const seen = await metrics(server);
    assert.equal(seen[`requests_total{${MOVES},status="200"}`], 4);
    assert.equal(seen[`requests_total{${MOVES},status="422"}`], 2);
    assert.equal(seen['requests_total{method="other",route="other",status="404"}'], 1);
    assert.equal(seen.table_sessions, 2);
    assert.ok(seen.store_bytes > 0 && seen.resident_bytes > 1e6 && seen.cpu_seconds_total > 0);

    const buckets = Object.keys(seen).filter((name) => name.includes(`_bucket{${MOVES}`));
    const counts = buckets.map((name) => seen[name]);
    assert.deepEqual(counts, [...counts].sort((a, b) => a - b));
    assert.match(buckets.at(-1), /le="\+Inf"/);
    assert.deepEqual([counts.at(-1), seen[`request_duration_seconds_count{${MOVES}}`]], [6, 6]);
    assert.ok(seen[`request_duration_seconds_sum{${MOVES}}`] > 0);
  });
});

describe("/readyz", () => {
  it("fails while the store does, though /healthz and /metrics answer", async (t) => {
    const server = await startServer(t);
    await server.get("/readyz");
    await sql(server.store, "ALTER TABLE settings RENAME TO mislaid");
    const { status, json } = await server.send("GET", "/readyz");
    assert.deepEqual([status, json.code], [503, "store_unavailable"]);
    await server.get("/healthz");
    await server.get("/metrics");
    await sql(server.store, "ALTER TABLE mislaid RENAME TO settings");
    await server.get("/readyz");
  });
});

describe("the access log", () => {
  const requestsIn = (server) => server.events().filter(({ event }) => event === "request");

  it("has a line for each request, the server's own refusals too", async (t) => {
    const server = await startServer(t, { flags: ["--trusted-proxy", "127.0.0.1"] });
    const game = await openGame(server);
    const { text } = await server.send("GET", game.path, { headers: { "X-Forwarded-For": "2001:db8::7" } });
    await pipeline(server, [request("POST", GAMES, "", { "Content-Length": 1e9 })]);
    await server.stop();

    const [created, viewed, refused, ...rest] = requestsIn(server);
    const { time, microseconds, ...fields } = viewed;
    assert.ok(Date.parse(time) > 0 && microseconds > 0);
    assert.deepEqual(fields, {
      level: "info", event: "request", client: "2001:db8::/64", method: "GET",
      route: `${GAMES}/{id}`, id: game.id, status: 200, bytes: text.length,
    });
    assert.deepEqual([created.client, created.status, refused.status, rest], ["127.0.0.1", 201, 413, []]);
  });

  it("holds no token or key, wherever a client puts one", async (t) => {
    const server = await startServer(t, { flags: ["--trusted-proxy", "127.0.0.1"] });
    const game = await openGame(server);
    const { key } = await server.post("/v1/players", { name: "Ada" }, { status: 201 });
    await (await server.open("/v1/cards/matches", { ranked: true }, key)).move("resign");
    for (const secret of [game.token, key]) {
      const headers = ["Authorization", "X-Forwarded-For", "User-Agent", "Referer", "Accept"];
      await pipeline(server, [
        request("POST", `${game.path}/guesses`, MISS, { Authorization: `Bearer ${secret}` }),
        request("POST", `${game.path}/guesses`, { guess: secret, [secret]: 1 }),
        request("GET", `${GAMES}/${secret}`),
        request("GET", `${game.path}/${secret}`),
        request("GET", `${game.path}?token=${secret}`),
        request("GET", `/${secret}"\\`),
        request(secret, game.path),
        ...headers.map((name) => request("GET", game.path, "", { [name]: secret })),
      ]);
    }
    await server.stop();
    assert.equal(requestsIn(server).length, 4 + 2 * 12);
    for (const secret of [game.token, key]) assert.ok(!server.log.includes(secret.slice(0, 16)));
  });

  it("is left out with --no-access-log", async (t) => {
    const server = await startServer(t, { flags: ["--no-access-log"] });
    await openGame(server);
    await server.stop();
    assert.deepEqual(server.events().map(({ event }) => event), ["listening", "session_created", "stopped"]);
  });

  it("drops lines, and says so, rather than hold up requests for a reader that has stalled", async (t) => {
    const server = await startServer(t);
    server.process.stderr.pause();
    try {
      await eventually(async () => {
        await pipeline(server, Array(5000).fill(request("GET", "/healthz")));
        return (await metrics(server)).dropped_log_lines_total;
      });
      assert.equal((await (await openGame(server)).move("guesses", MISS)).turn, 1);
    } finally {
      server.process.stderr.resume();
    }
    await server.stop();
    assert.equal(server.events().filter(({ event }) => event === "session_created").length, 1);
  });
});
