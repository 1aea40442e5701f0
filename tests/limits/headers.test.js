import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";

import { sharedServer } from "../api/support/server.js";
import { Wire, asClient, chunk, request } from "./support/wire.js";
import { GAMES, MISS, openGame } from "./support/work.js";

const server = sharedServer({ flags: ["--trusted-proxy", "127.1.0.1"] });

async function ask(text, client = server) {
  const wire = await Wire.open(client, text);
  return wire.reply().finally(() => wire.close());
}

describe("large headers", () => {
  const cookies = (length) => (size) => ({ Cookie: "".padEnd(size, `${"c=".padEnd(length - 2, "x")}; `) });
  const lines = (length) => (size) =>
    Object.fromEntries(Array.from({ length: Math.ceil(size / length) }, (_, i) =>
      [`X-${i}`, "x".repeat(Math.max(1, Math.min(length, size - i * length) - 8))]));

  /** The status, having checked that the move was stored just if it was answered with 200. */
  async function guess(headers, followedBy = "") {
    const game = await openGame(server);
    const text = request("POST", `${game.path}/guesses`, MISS, { Authorization: `Bearer ${game.token}`, ...headers });
    const reply = await ask(text + followedBy);
    assert.ok(reply?.status === 200 || reply?.status === 431, `${text.length} bytes got ${reply?.status}`);
    assert.equal((await game.view()).turn, Number(reply.status === 200));
    return reply;
  }

  for (const [shape, headers, followedBy] of [
    ["as many cookies as a browser keeps", cookies(130)],
    ["large cookies", cookies(4000)],
    ["many lines", lines(400)],
    ["cookies, with another such request close behind", cookies(100), request("GET", "/v1", "", cookies(100)(20000))],
  ]) {
    it(`of ${shape} are answered up to 24 KiB, and never stored without an answer`, async () => {
      let [fits, tooLarge] = [24 * 1024, 40000];
      assert.equal((await guess(headers(fits), followedBy)).status, 200);
      assert.equal((await guess(headers(500000), followedBy)).status, 431);
      while (tooLarge - fits > 1) {
        const size = (fits + tooLarge) >> 1;
        if ((await guess(headers(size), followedBy)).status === 200) fits = size;
        else tooLarge = size;
      }
      const { json } = await guess(headers(tooLarge), followedBy);
      assert.match(`${json.code}: ${json.detail}`, /^too_large: .*cookies/);
    });
  }

  it("of thousands of tiny cookies are never stored without an answer", async () => {
    for (let size = 4000; size < 32000; size += 250) await guess(cookies(5)(size));
  });
});

describe("compression", () => {
  const gzip = { "Accept-Encoding": "br, gzip" };

  for (const path of ["/v1/openapi.json", "/v1/dice/estimate?expression=d20", "/v1/dice/estimate?expression=d9000"]) {
    it(`changes nothing but the size of ${path}`, async () => {
      const [plain, packed] = [await ask(request("GET", path)), await ask(request("GET", path, "", gzip))];
      assert.deepEqual([plain.headers["content-encoding"], packed.headers["content-encoding"]], [undefined, "gzip"]);
      assert.equal(packed.text, plain.text);
      assert.ok(packed.headers["content-length"] < plain.headers["content-length"] / 2);
      for (const { headers } of [plain, packed]) assert.match(headers.vary, /accept-encoding/);
      const head = await server.send("HEAD", path, { headers: gzip });
      assert.equal(head.headers["content-length"], packed.headers["content-length"]);
    });
  }

  it("is left out for a small reply, and where it is forbidden", async () => {
    for (const [path, accepted] of [["/healthz", "gzip"], ["/v1/openapi.json", "gzip;q=0, *"]]) {
      const { headers } = await ask(request("GET", path, "", { "Accept-Encoding": accepted }));
      assert.equal(headers["content-encoding"], undefined);
    }
  });

  it("of a request's body is refused with the reason, and the connection goes on", async () => {
    const body = gzipSync("{}");
    const wire = await Wire.open(server);
    for (const pieces of [
      [request("POST", GAMES, "", { "Content-Encoding": "gzip", "Content-Length": body.length }), body],
      [request("POST", GAMES, "", { "Content-Encoding": "BR", "Transfer-Encoding": "chunked" }), chunk("x") + chunk("")],
    ]) {
      await wire.send(pieces[0]);
      const { status, json, headers } = await wire.ask(pieces[1]);
      assert.deepEqual([status, json.code, headers["accept-encoding"]], [415, "unsupported_encoding", "identity"]);
      assert.match(json.detail, /compressed/);
    }
    for (const coding of ["identity", "UTF-8"]) {
      assert.equal((await wire.ask(request("POST", GAMES, {}, { "Content-Encoding": coding }))).status, 201);
    }
    wire.close();
  });
});

describe("OPTIONS", () => {
  it("gives the path's methods, and lets other origins send every header of the API", async () => {
    const game = await openGame(server);
    const { status, headers } = await server.send("OPTIONS", game.path);
    assert.deepEqual([status, headers.allow.split(", ").sort()], [204, ["DELETE", "GET", "HEAD", "OPTIONS"]]);
    assert.match(headers["access-control-allow-methods"], /PATCH/);
    assert.match(headers["access-control-allow-headers"], /Authorization.*Idempotency-Key.*If-None-Match/);
    assert.equal((await server.send("OPTIONS", `${game.path}/resign`)).headers.allow, "POST, OPTIONS");
    assert.equal((await game.view()).turn, 0);
  });
});

describe("X-Forwarded-Prefix", () => {
  async function prefixOfLocation(client, prefix) {
    const { headers, json } = await ask(request("POST", GAMES, {}, { "X-Forwarded-Prefix": prefix }), client);
    return headers.location.replace(`${GAMES}/${json.id}`, "");
  }

  it("from a trusted proxy begins a Location", async () => {
    for (const [given, used] of [["/parlor", "/parlor"], ["/a/b%20c/", "/a/b%20c"], ["/", ""]]) {
      assert.equal(await prefixOfLocation(asClient(server, 1), given), used);
    }
  });

  it("is ignored from anyone else, and unless it is a plain path", async () => {
    assert.equal(await prefixOfLocation(server, "/parlor"), "");
    for (const odd of ["", "parlor", "//example.org", "/\\example.org", "/a?b", "/a, /b", "/".padEnd(5000, "a")]) {
      assert.equal(await prefixOfLocation(asClient(server, 1), odd), "");
    }
  });
});
