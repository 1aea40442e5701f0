// Tags, held requests and compression.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { untilGauge } from "../limits/support/gauges.js";
import { CARD_GAMES, enter, ME, newPlayer, openCardContest, twoNodes, winIn } from "./support/company.js";
import { GAMES } from "./support/garden.js";
import { startServer } from "./support/server.js";

const tagOf = async (server, path, token) => (await server.send("GET", path, { token })).headers.etag;
const unless = (server, path, tag, token) => server.send("GET", path, { token, headers: { "If-None-Match": tag } });

/** The reply to a request that is being held while `change` is made. */
async function heldThrough(server, path, change, token) {
  const held = unless(server, `${path}?wait=30`, await tagOf(server, path, token), token);
  await untilGauge(server, "held_requests", 1);
  await change();
  return held;
}

describe("watching", () => {
  const [server, other] = twoNodes();
  const miss = (game) => game.move("guesses", { guess: "2C" });

  it("gives every view, list and board a tag that all nodes share, until it changes", async () => {
    const key = await newPlayer(server);
    const contest = await openCardContest(server, {}, key);
    const paths = [contest.path, `${contest.path}/standings`, `${ME}/sessions`, `${ME}/contests`];
    const steady = [ME, "/v1/cards/leaderboard", "/v1/garden/daily"];
    const tags = await Promise.all([...paths, ...steady].map((path) => tagOf(server, path, key)));
    const statuses = async () => {
      const replies = await Promise.all([...paths, ...steady].map((path, at) => unless(other, path, tags[at], key)));
      return replies.map(({ status }) => status);
    };
    assert.ok(tags.every((tag) => /^W\/"\w+"$/.test(tag)));
    assert.deepEqual(await statuses(), [304, 304, 304, 304, 304, 304, 304]);
    await enter(contest, "Sam", key);
    assert.deepEqual(await statuses(), [200, 200, 200, 200, 304, 304, 304]);
  });

  it("tags each format apart, reads lists of tags, and never hides a refusal", async () => {
    const game = await server.open(GAMES, { level: 1 });
    const tag = await tagOf(server, game.path);
    assert.equal((await unless(server, `${game.path}?format=text`, tag)).status, 200);
    for (const header of [`"x", ${tag}`, tag.slice(2), "*"]) {
      const { status, headers } = await unless(server, game.path, header);
      assert.deepEqual([status, headers.etag, headers["cache-control"]], [304, tag, "no-store"], header);
    }
    await server.delete(game.path, game.token);
    assert.equal((await unless(server, game.path, "*")).status, 404);
  });

  for (const [where, watcher] of [["this node", server], ["another node", other]]) {
    it(`wakes a watcher on ${where} for a move, and for a deletion`, async () => {
      const game = await server.open(CARD_GAMES, { answer: "AS" });
      assert.equal((await heldThrough(watcher, game.path, () => miss(game))).json.turn, 1);
      assert.equal((await heldThrough(watcher, game.path, () => server.delete(game.path, game.token))).status, 404);
    });

    it(`wakes a watcher on ${where} for all that changes a contest's standings`, async () => {
      const contest = await openCardContest(server);
      const key = await newPlayer(server);
      const rowsAfter = async (change) => {
        const { json } = await heldThrough(watcher, `${contest.path}/standings`, change);
        return json.entries.map(({ status, turn }) => `${status} ${turn}`);
      };
      let game;
      assert.deepEqual(await rowsAfter(async () => (game = await enter(contest, "Sam"))), ["active 0"]);
      assert.deepEqual(await rowsAfter(() => miss(game)), ["active 1"]);
      assert.deepEqual(await rowsAfter(() => winIn(game, 1)), ["won 2"]);
      assert.deepEqual(await rowsAfter(() => server.delete(`${contest.path}/entries/${game.id}`, contest.token)), []);
      await enter(contest, "Kim", key);
      assert.equal((await heldThrough(watcher, contest.path, () => server.delete(ME, key))).json.entry_count, 0);
      await enter(contest, "Lee");
      assert.deepEqual(await rowsAfter(() => contest.move("close")), ["resigned 1"]);
    });
  }

  it("counts a deadline that passes as a change", async () => {
    const contest = await openCardContest(server, { closes_at: new Date(Date.now() + 3000).toISOString() });
    const game = await enter(contest, "Sam");
    const watch = async ({ path, token }) => {
      const { headers, json } = await other.send("GET", path, { token });
      const isOver = !["open", "active"].includes(json.status);
      return (isOver ? json : (await unless(other, `${path}?wait=30`, headers.etag, token)).json).status;
    };
    assert.deepEqual(await Promise.all([contest, game].map(watch)), ["closed", "resigned"]);
  });

  it("answers at once without a current tag, and with 304 when the time is up", async () => {
    const game = await server.open(CARD_GAMES);
    assert.equal((await unless(server, `${game.path}?wait=30`, 'W/"old"')).status, 200);
    assert.equal((await server.send("GET", `${game.path}?wait=30`)).status, 200);
    assert.equal((await unless(server, `${game.path}?wait=0.2`, await tagOf(server, game.path))).status, 304);
    assert.equal(await server.outcome("GET", `${game.path}?wait=31`), "bad_request");
  });

  it("lets its watchers go with 304 when it stops", async (t) => {
    const stopping = await startServer(t);
    const game = await stopping.open(CARD_GAMES);
    assert.equal((await heldThrough(stopping, game.path, () => stopping.stop())).status, 304);
  });

  it("compresses a large reply for a client that takes gzip, under the same tag", async () => {
    const game = await server.open(GAMES, { level: 1 });
    const fetch = (path, coding) => server.send("GET", path, { headers: { "Accept-Encoding": coding } });
    const match = await server.open("/v1/cards/matches", { games: 1000 });
    const [plain, packed] = [await fetch(match.path, "gzip;q=0"), await fetch(match.path, "br, gzip")];
    assert.deepEqual([plain.headers["content-encoding"], packed.headers["content-encoding"]], [undefined, "gzip"]);
    assert.deepEqual([packed.text, packed.headers.etag], [plain.text, plain.headers.etag]);
    for (const path of ["/v1/openapi.json", "/garden/game.js"]) {
      assert.equal((await fetch(path, "gzip")).text, (await fetch(path, "identity")).text);
    }
    assert.equal((await fetch(`${game.path}/record`, "gzip")).headers["content-encoding"], undefined);
  });

  it("dates each event of a record", async () => {
    const game = await server.open(CARD_GAMES, { answer: "AS" });
    await winIn(game, 2);
    const times = [game.first.created_at, ...(await game.record()).events.map((event) => event.made_at)];
    assert.deepEqual(times.map(Date.parse), times.map(Date.parse).sort());
    assert.ok(Date.parse(times[2]) <= Date.now());
  });
});
