// The example bot, docs/examples/bot.py.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { describe, it } from "node:test";
import { promisify } from "node:util";

import { leaderboard, openRanked, playRounds, register } from "./support/arena.js";
import { startServer } from "./support/server.js";

const bot = (url, ...words) => promisify(execFile)("python3", ["-B", "docs/examples/bot.py", "--server", url, ...words]);

/** Passes every request on, but answers the first rounds with `statuses` as if their replies were lost. */
async function startFlakyProxy(t, server, statuses) {
  const proxy = http.createServer((request, response) => {
    const { method, headers, url } = request;
    const status = url.endsWith("/rounds") && statuses.shift();
    request.pipe(
      http.request(server.url + url, { method, headers }, (reply) => {
        if (status) reply.resume().on("end", () => response.writeHead(status, { "Retry-After": 0 }).end());
        else reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      }),
    );
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

describe("the example bot", () => {
  it("registers, plays through 503 and 429 without a wasted round, and prints its rank", async (t) => {
    const server = await startServer(t);
    const { stdout, stderr } = await bot(await startFlakyProxy(t, server, [503, 429]), "--name", "Zoë");
    assert.match(stderr, /503[^]*429/);
    assert.match(stdout, /--key [0-9a-f]{64}\nRound 1: 1000 of 1000 .*\nRound 2: [^]*Zoë is ranked 1 of 1/);
    const [{ mean, matches }] = (await leaderboard(server, "cards=2")).players;
    assert.ok(mean < 4.5, `${mean}`);
    const { histories } = await server.get(`/v1/cards/matches/${matches[0]}`);
    assert.ok(histories.every((steps) => new Set(steps.map(({ guess }) => String(guess))).size === steps.length));
  });

  it("takes up the match that a crash left open", async (t) => {
    const server = await startServer(t);
    const key = await register(server, "bot");
    const match = await openRanked(server, key);
    await playRounds(match, 1);
    assert.match((await bot(server.url, "--key", key, "--cards", "1")).stdout, /^Round 2: /);
    assert.equal((await match.view()).score.solved, 1000);
    await assert.rejects(bot(server.url, "--name", "BOT"), /already a player/);
  });
});
