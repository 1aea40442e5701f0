// What keeps a store sound over time: purging, a wrong clock, a restored history and damage.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { parlor } from "./support/binary.js";
import { CARD_GAMES, DAY, enter, openCardContest, standings, through, twoNodes } from "./support/company.js";
import { eventually, startServer } from "./support/server.js";
import { sql } from "./support/store.js";

const JOBS = "/v1/dice/jobs";

const backdate = (server, days) =>
  sql(
    server.store,
    `UPDATE sessions SET created_at = created_at - ${days * DAY}000, touched_at = touched_at - ${days * DAY}000;
     UPDATE events SET made_at = made_at - ${days * DAY}000`,
  );

describe("parlor purge", () => {
  it("deletes the sessions of one kind that have had no move for so long", async (t) => {
    const server = await startServer(t);
    const purge = (...words) => parlor(["purge", ...words, "--store", server.store]);
    const [old, played] = [await server.open(CARD_GAMES), await server.open(CARD_GAMES)];
    const guesser = await server.open("/v1/cards/guessers");
    await backdate(server, 10);
    await played.move("resign");
    const left = () => Promise.all([old, played, guesser].map(({ path }) => server.outcome("GET", path)));

    assert.equal((await purge("card_game", 11)).stdout, "Deleted 0 sessions.\n");
    assert.equal((await purge("card_game", 7)).stdout, "Deleted 1 session.\n");
    assert.deepEqual(await left(), ["not_found", 200, 200]);
    assert.match((await purge("chess", 1)).stderr, /no kind "chess".*card_game/);
    assert.match((await purge("all", "week")).stderr, /DAYS must be a number/);
    assert.equal((await purge("all", 0)).stdout, "Deleted 2 sessions.\n");
  });

  it("leaves the rows of the entries that it deletes", async (t) => {
    const server = await startServer(t);
    const contest = await openCardContest(server);
    await enter(contest, "Sam");
    assert.equal((await parlor(["purge", "card_game", 0, "--store", server.store])).stdout, "Deleted 1 session.\n");
    assert.deepEqual(await standings(contest), [[null, "Sam", "resigned", null]]);
  });
});

describe("a clock", () => {
  it("that is weeks ahead at a start deletes nothing at once", async (t) => {
    const server = await startServer(t);
    const game = await server.open(CARD_GAMES);
    await server.stop();
    await backdate(server, 60);
    await server.start();
    await sleep(1500);
    await server.stop();
    await backdate(server, -60);
    await server.start();
    assert.equal((await game.view()).status, "active");
  });

  it("that has gone back stalls no job", async (t) => {
    const server = await startServer(t, { flags: ["--job-runners", 0] });
    const job = await server.open(JOBS, { expression: "d6" });
    await sql(server.store, `UPDATE jobs SET leased_until = ${Date.now() + 21 * DAY * 1000}`);
    await server.restart([]);
    assert.equal((await server.get(`${job.path}?wait=30`)).status, "finished");
  });
});

describe("a store that has changed under its nodes", () => {
  const [server, other] = twoNodes({ flags: ["--job-runners", 0] });

  for (const otherMoves of [0, 1, 2, 3]) {
    it(`is shown as it is, after two moves were lost and ${otherMoves} made`, async () => {
      const game = await server.open(CARD_GAMES, { answer: "AS" });
      for (const guess of ["2C", "3C"]) await game.move("guesses", { guess });
      await sql(server.store, "DELETE FROM events");
      const made = ["2D", "3C", "4D"].slice(0, otherMoves);
      for (const guess of made) await through(other, game).move("guesses", { guess });
      assert.equal((await game.move("guesses", { guess: "AS" })).turn, otherMoves + 1);
      assert.deepEqual((await game.view()).history.map(({ guess }) => guess[0]), [...made, "AS"]);
    });
  }

  it("loses a job that cannot be read from its queue", async (t) => {
    const job = await server.open(JOBS, { expression: "d6" });
    await sql(server.store, `UPDATE sessions SET header = '{' WHERE id = '${job.id}'`);
    await startServer(t, { store: server.store });
    await eventually(async () => (await sql(server.store, "SELECT count(*) FROM jobs")) === "0");
  });
});
