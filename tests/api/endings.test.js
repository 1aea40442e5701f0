// Games that their players did not end: why they did, and what a struck one may see.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { openRanked } from "./support/arena.js";
import { enter, HOUR, ME, newPlayer, openCardContest, winIn } from "./support/company.js";
import { leap, Server, sharedServer, startServer } from "./support/server.js";
import { newStore, onPostgres, sql } from "./support/store.js";

const strike = (contest, game) => contest.client.delete(`${contest.path}/entries/${game.id}`, contest.token);
const causes = (...games) => Promise.all(games.map(async (game) => (await game.view()).ended_by));

describe("a game that is cut short", () => {
  const server = sharedServer();

  it("says by what, in its view and its player's list", async (t) => {
    const own = await startServer(t);
    const key = await newPlayer(own, "Ann");
    const timed = await openCardContest(own, { closes_at: new Date(Date.now() + 1000 * HOUR).toISOString() });
    const [closed, deleted] = [await openCardContest(own), await openCardContest(own)];
    const [won, quit, struck, late] = [await enter(closed, "A"), await enter(closed, "B"), await enter(closed, "C"), await enter(closed, "D")];
    const [orphan, slow, match] = [await enter(deleted, "E"), await enter(timed, "F", key), await openRanked(own, key)];
    assert.deepEqual(await causes(late, match), [null, null]);
    await winIn(won, 1);
    await quit.move("resign");
    for (const game of [quit, struck]) await strike(closed, game);
    await closed.move("close");
    await own.delete(deleted.path, deleted.token);
    await leap(own, 2 * HOUR);
    assert.deepEqual(await causes(won, quit, struck, late, orphan, slow, match),
      [null, null, "struck", "contest_closed", "contest_closed", "contest_closed", "deadline"]);
    assert.deepEqual((await own.get(`${ME}/sessions`, key)).sessions.map((item) => item.ended_by), ["deadline", "contest_closed"]);
  });

  it("says so too if it ended before format 3", async (t) => {
    const fixture = (type) => readFileSync(`tests/fixtures/format-2/${onPostgres ? "postgres" : "sqlite"}.${type}`, "utf8");
    const old = new Server({ flags: ["--keep-days", 0] });
    old.store = await newStore();
    await sql(old.store, fixture("sql"));
    await old.start();
    t.after(() => old.stop());
    const { sessions } = JSON.parse(fixture("json"));
    const views = await Promise.all(["entry of Idler", "entry of Winner", "counted ranked match"].map((name) => old.get(sessions[name].path)));
    assert.deepEqual(views.map((view) => view.ended_by), ["contest_closed", null, null]);
  });

  it("by a strike tells its player nothing until the contest closes, or they finish another", async () => {
    const [contest, key] = [await openCardContest(server), await newPlayer(server)];
    const [struck, other] = [await enter(contest, "Ann", key), await enter(contest, "Bo")];
    await winIn(other, 1);
    await strike(contest, struck);
    const again = await enter(contest, "Ann", key);
    const outcomes = (token) => Promise.all([`${struck.path}/record`, other.path].map((path) => server.outcome("GET", path, { token })));
    for (const token of [struck.token, key]) {
      assert.equal((await server.get(struck.path, token)).reveal, undefined);
      assert.deepEqual(await outcomes(token), ["embargoed", "embargoed"]);
      await server.refused(`${struck.path}/resign`, { turn: 0 }, 409, "session_over", token);
    }
    assert.deepEqual((await server.get(struck.path, contest.token)).reveal.answer, ["AS"]);

    await winIn(again, 2);
    assert.deepEqual([await outcomes(key), await outcomes(struck.token)], [[200, 200], ["embargoed", "embargoed"]]);
    await contest.move("close");
    assert.deepEqual((await struck.view()).reveal.answer, ["AS"]);
  });
});
