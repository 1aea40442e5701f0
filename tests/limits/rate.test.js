import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually, sharedServer, startServer } from "../api/support/server.js";
import { pipeline, request } from "./support/wire.js";
import { MISS, openGame } from "./support/work.js";

const BURST = 10;
const ONE_A_SECOND = ["--rate-limit", 1];

const forwarded = (client) => (client ? { "X-Forwarded-For": client } : {});

function volley(server, count, client, path = "/v1") {
  return pipeline(server, Array(count).fill(request("GET", path, "", forwarded(client))));
}

async function spend(server, client) {
  assert.equal((await volley(server, 5 * BURST, client)).at(-1).status, 429);
}

async function hasWholeBurst(server, client) {
  return (await volley(server, BURST, client)).every(({ status }) => status === 200);
}

describe("the rate limit", () => {
  it("admits a burst, refuses the rest in words, and relents", async (t) => {
    const server = await startServer(t, { flags: ONE_A_SECOND });
    const replies = await volley(server, 10 * BURST);
    assert.ok(replies.slice(0, BURST).every(({ status }) => status === 200));
    const refused = replies.filter(({ status }) => status === 429);
    assert.ok(refused.length > 5 * BURST);
    assert.equal(refused[0].json.code, "rate_limited");
    assert.equal(refused[0].headers["retry-after"], "1");
    assert.equal(refused[0].headers["access-control-allow-origin"], "*");

    for (const path of ["/healthz", "/readyz", "/main.js"]) {
      assert.ok((await volley(server, 3 * BURST, null, path)).every(({ status }) => status === 200));
    }
    await eventually(async () => (await server.send("GET", "/v1")).status === 200);
  });

  it("makes no move that it refuses", async (t) => {
    const server = await startServer(t, { flags: ONE_A_SECOND });
    const game = await openGame(server);
    const move = () => server.send("POST", `${game.path}/guesses`, { body: MISS, token: game.token });
    const replies = await Promise.all(Array.from({ length: 19 }, move));
    const made = replies.filter(({ status }) => status === 200).length;
    assert.ok(made < replies.length);
    await server.restart([]);
    assert.equal((await game.view()).turn, made);
  });

  it("believes no peer that is not a trusted proxy", async (t) => {
    const server = await startServer(t, { flags: [...ONE_A_SECOND, "--trusted-proxy", "10.0.0.0/8"] });
    await spend(server, "192.0.2.1");
    assert.ok(!(await hasWholeBurst(server, "192.0.2.2")));
  });
});

describe("behind a trusted proxy", () => {
  const proxies = ["--trusted-proxy", "fd00::/8", "--trusted-proxy", "127.0.0.0/8"];
  const server = sharedServer({ flags: [...ONE_A_SECOND, ...proxies] });

  for (const [what, first, second, same] of [
    ["two addresses", "192.0.2.1", "192.0.2.2", false],
    ["whatever a client put before the last entry", "192.0.2.3", "192.0.2.4, 192.0.2.3", true],
    ["an address with a port", "192.0.2.5:1000", "192.0.2.5:2000", true],
    ["IPv4 and its IPv6 mapping", "192.0.2.6", "::ffff:192.0.2.6", true],
    ["two addresses of one /64", "2001:db8:0:1::1", "[2001:DB8:0:1:ffff::2]:443", true],
    ["two neighbouring /64s", "2001:db8:0:2::1", "2001:db8:0:3::1", false],
    ["the proxy and an entry that is no address", null, "unknown", true],
  ]) {
    it(`counts ${what} ${same ? "as one client" : "apart"}`, async () => {
      await spend(server, first);
      assert.equal(await hasWholeBurst(server, second), !same);
    });
  }

  it("takes the last of several headers", async () => {
    await spend(server, "192.0.2.7");
    assert.ok(!(await hasWholeBurst(server, "192.0.2.8\r\nX-Forwarded-For: 192.0.2.7")));
  });
});
