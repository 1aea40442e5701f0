// The daily garden: which games count, everyone's results, and streaks.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { clockAt, DAY, HOUR, ME, newPlayer } from "./support/company.js";
import { GAMES, unlock } from "./support/garden.js";
import { startServer } from "./support/server.js";

/** Days count from one that is a little way ahead, since a server's clock cannot be set back. */
const FIRST_DAY = Math.floor(Date.now() / 1000 / DAY) + 3;
const timeOf = (day, hour) => ((FIRST_DAY + day) * DAY + hour * HOUR) * 1000;
const dateOf = (day) => new Date(timeOf(day, 0)).toISOString().slice(0, 10);

async function serverAt(t, day, hour) {
  const server = await startServer(t, { flags: clockAt(timeOf(day, hour)) });
  return Object.assign(server, {
    goTo: (...time) => server.restart(clockAt(timeOf(...time))),
    begin: (key, date, level = 1) => server.open(GAMES, { daily: dateOf(date), level }, key),
    results: (date) => server.get(`/v1/garden/daily?date=${dateOf(date)}&level=1`),
    streak: async (key) => (await server.get(ME, key)).garden.streak,
  });
}

/** Learns the secret from a game without a player, wins, and gives the strokes. */
async function win(game, hints = 0) {
  const { daily, level } = game.first;
  const { reveal } = await (await game.client.open(GAMES, { daily, level })).move("resign");
  for (let hint = 0; hint < hints; hint++) await game.move("hints");
  await unlock(game, reveal.rule);
  return (await game.move("guesses", { rule: reveal.rule })).score.strokes;
}

describe("the daily garden", () => {
  it("opens when its date begins at UTC+14", async (t) => {
    const server = await serverAt(t, 0, 9.9);
    await server.refused(GAMES, { daily: dateOf(1) }, 400, "bad_request");
    assert.equal(await server.outcome("GET", `/v1/garden/daily?date=${dateOf(1)}`), "bad_request");
    await server.goTo(0, 10);
    await server.begin(undefined, 1);
    assert.equal((await server.open(GAMES, { daily: "today" })).first.daily, dateOf(0));
    assert.equal((await server.get("/v1/garden/daily")).date, dateOf(0));
  });

  it("joins the streaks of merged players, and counts the first of their games that could count", async (t) => {
    const server = await serverAt(t, 0, 12);
    const [phone, laptop] = [await newPlayer(server), await newPlayer(server)];
    await server.begin(laptop, 0);
    await win(await server.begin(phone, 0));
    await server.goTo(1, 13);
    await win(await server.begin(laptop, 1));
    await (await server.begin(phone, 1)).move("resign");
    await (await server.begin(laptop, 2)).move("resign");
    await win(await server.begin(phone, 2));
    const { garden } = await server.post(`${ME}/merge`, { key: laptop }, { token: phone });
    assert.deepEqual(garden, { played: 5, won: 3, streak: 2 });
    const results = await Promise.all([0, 1, 2].map(server.results));
    assert.deepEqual(results.map(({ played, won }) => [played, won]), [[1, 1], [1, 1], [1, 0]]);
  });

  it("counts each player's first game, and tells how everyone did", async (t) => {
    const server = await serverAt(t, 0, 12);
    const keys = await Promise.all([0, 1, 2, 3, 4, 5].map(() => newPlayer(server)));
    const hinted = await win(await server.begin(keys[0], 0), 1);
    const plain = await win(await server.begin(keys[1], 0));
    await win(await server.begin(keys[2], 0));
    await (await server.begin(keys[3], 0)).move("resign");
    await server.delete((await server.begin(keys[4], 0)).path, keys[4]);
    for (const key of [keys[1], keys[3], keys[4]]) await win(await server.begin(key, 0));
    const adopted = await server.begin(undefined, 0);
    await server.post(`${ME}/sessions`, { token: adopted.token }, { token: keys[5] });
    await win(adopted);
    await win(await server.begin(keys[0], 0, 2));

    const { played, won, histogram, par } = await server.results(0);
    assert.deepEqual([played, won, par], [5, 3, adopted.first.par]);
    assert.deepEqual(histogram, [{ strokes: plain, players: 2 }, { strokes: hinted, players: 1 }]);
    assert.deepEqual(await Promise.all(keys.map(server.streak)), [1, 1, 1, 0, 0, 0]);
  });

  it("counts a game only if it ends before its date does at UTC-12", async (t) => {
    const server = await serverAt(t, 1, 11.9);
    const [early, late, later] = await Promise.all([0, 1, 2].map(() => newPlayer(server)));
    await win(await server.begin(early, 0));
    const unfinished = await server.begin(late, 0);
    await server.goTo(1, 12);
    await win(unfinished);
    await win(await server.begin(later, 0));
    assert.equal((await server.results(0)).won, 1);
    assert.deepEqual(await Promise.all([early, late, later].map(server.streak)), [1, 0, 0]);
  });

  it("keeps a streak at any level while it can still be added to, without its games", async (t) => {
    const server = await serverAt(t, 0, 12);
    const key = await newPlayer(server);
    for (const [day, level, streak] of [[0, 1, 1], [1, 2, 2], [1, 1, 2], [2, 1, 3]]) {
      await server.goTo(day, 12);
      const game = await server.begin(key, day, level);
      await win(game);
      await server.delete(game.path, key);
      assert.equal(await server.streak(key), streak);
    }
    await server.goTo(4, 11.9);
    assert.equal(await server.streak(key), 3);
    await server.goTo(4, 12);
    assert.equal(await server.streak(key), 0);
    await win(await server.begin(key, 3));
    await win(await server.begin(key, 4));
    assert.equal(await server.streak(key), 1, "an old daily repairs nothing");
  });
});
