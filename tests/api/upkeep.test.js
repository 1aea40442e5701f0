// What keeps a store sound over time: purging, a wrong clock, a restored history and damage.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { parlor } from "./support/binary.js";
import { CARD_GAMES, DAY, enter, openCardContest, standings, through, twoNodes } from "./support/company.js";
import { eventually, leap, startServer } from "./support/server.js";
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

  it("leaves a contest until it has closed", async (t) => {
    const server = await startServer(t);
    const contest = await openCardContest(server);
    const purge = async () => (await parlor(["purge", "all", 0, "--store", server.store])).stdout;
    assert.equal(await purge(), "Deleted 0 sessions.\n");
    await contest.move("close");
    assert.equal(await purge(), "Deleted 1 session.\n");
  });

  it("leaves the rows of the entries that it deletes", async (t) => {
    const server = await startServer(t);
    const contest = await openCardContest(server);
    await enter(contest, "Sam");
    assert.equal((await parlor(["purge", "card_game", 0, "--store", server.store])).stdout, "Deleted 1 session.\n");
    assert.deepEqual(await standings(contest), [[null, "Sam", "resigned", null]]);
  });
});

describe("--keep-days", () => {
  const HOUR = 3600;
  const count = (server) => sql(server.store, "SELECT count(*) FROM sessions");

  it("is remembered, and a lower value waits a day and says what it will take", async (t) => {
    const server = await startServer(t, { flags: ["--keep-days", 0] });
    const game = await server.open(CARD_GAMES);
    await leap(server, 40 * DAY);
    assert.deepEqual([(await game.view()).expires_at, (await server.get("/v1")).limits.keep_days], [null, 0]);

    await server.restart(["--clock-ahead", 40 * DAY, "--keep-days", 3]);
    const { sessions, from } = server.events().find(({ event }) => event === "keep_days_lowered");
    assert.deepEqual([sessions, (await game.view()).expires_at], [1, from]);
    await server.restart(["--clock-ahead", 40 * DAY + 23 * HOUR]);
    await sleep(300);
    assert.equal(await count(server), "1");
    await leap(server, 40 * DAY + 26 * HOUR);
    await eventually(async () => (await count(server)) === "0");
  });

  it("waits a day on a store that has never been told it", async (t) => {
    const server = await startServer(t);
    const game = await server.open(CARD_GAMES);
    await server.stop();
    await sql(server.store, "DELETE FROM settings");
    await leap(server, 40 * DAY);
    assert.equal((await game.view()).status, "active");
  });

  it("is the same for every node", async (t) => {
    const first = await startServer(t);
    await startServer(t, { store: first.store, flags: ["--keep-days", 90] });
    await eventually(async () => (await first.get("/v1")).limits.keep_days === 90);
  });
});

describe("a clock", () => {
  it("that leaps deletes and closes nothing unasked, however often the server restarts", async (t) => {
    const server = await startServer(t);
    const contest = await openCardContest(server);
    for (const ahead of [400 * DAY, 400 * DAY + 60, 0, 400 * DAY + 7200]) {
      await server.restart(["--clock-ahead", ahead]);
      await server.open(CARD_GAMES);
      await sleep(300);
    }
    await server.restart([]);
    assert.equal((await contest.view()).status, "open");
    assert.equal(server.events().filter(({ event }) => event === "clock_jumped").length, 2);
  });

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
