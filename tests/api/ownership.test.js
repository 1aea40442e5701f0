// A player's own games: owning, listing, adopting, renaming and leaving.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { leaderboard, MATCHES, openRanked, playRounds } from "./support/arena.js";
import {
  CARD_GAMES, CONTESTS, DAY, enter, ME, newPlayer, openCardContest, standings, through, twoNodes, uniqueName, winIn,
} from "./support/company.js";
import { GAMES, unlock } from "./support/garden.js";
import { eventually, leap, startServer } from "./support/server.js";

const RULE = "atleast 1 Water";
const idsOf = (items) => items.map(({ id }) => id);

async function winGarden(game) {
  await unlock(game, RULE);
  await game.move("guesses", { rule: RULE });
}

describe("a player's own games", () => {
  const [server, other] = twoNodes({ flags: ["--job-runners", 0] });
  const list = (key, query = "") => other.get(`${ME}/sessions${query}`, key);

  it("needs no name, but for ranked play", async () => {
    const [key] = await Promise.all([newPlayer(server), newPlayer(server)]);
    assert.deepEqual(await other.get(ME, key), { name: null, garden: { played: 0, won: 0, streak: 0 } });
    await server.refused(MATCHES, { ranked: true }, 409, "name_needed", key);
  });

  it("says whether a session is owned, and takes the owner's key for its token", async () => {
    const [key, stranger] = [await newPlayer(server, uniqueName()), await newPlayer(server)];
    const game = await server.open(CARD_GAMES, { answer: "AS" }, key);
    assert.equal(game.first.owned, true);
    for (const bearer of [undefined, game.token, "not a token"]) {
      assert.equal((await server.open(CARD_GAMES, {}, bearer)).first.owned, false);
    }
    await other.refused(`${game.path}/guesses`, { guess: "2C" }, 401, "unauthorized", stranger);
    await other.post(`${game.path}/guesses`, { guess: "2C" }, { token: key });
    assert.equal((await game.move("guesses", { guess: "3C" })).turn, 2);
    assert.equal(await other.outcome("DELETE", game.path, { token: stranger }), "unauthorized");
    await other.delete(game.path, key);

    const practice = await server.open(MATCHES, { games: 1 }, key);
    assert.equal((await other.get(practice.path)).player ?? null, null, "owning is not ranking");
  });

  it("lists every kind, newest first, with what a list shows", async () => {
    const key = await newPlayer(server);
    const contest = await openCardContest(server, {}, key);
    const garden = await server.open(GAMES, { level: 2, daily: "2025-06-01" }, key);
    const entry = await enter(contest, "Sam", key);
    const job = await server.open("/v1/dice/jobs", { expression: "d6" }, key);
    await winIn(entry, 2);

    const { sessions, next } = await list(key);
    assert.deepEqual([idsOf(sessions), next], [idsOf([job, entry, garden]), null]);
    assert.equal(sessions[0].status, "queued");
    const { id, path: url, first } = entry;
    const expected = { id, url, kind: "card_game", status: "won", turn: 2, cards: 1, contest: contest.id };
    assert.deepEqual(sessions[1], { ...expected, created_at: first.created_at });
    assert.deepEqual([sessions[2].level, sessions[2].daily], [2, "2025-06-01"]);
    assert.deepEqual(idsOf((await list(key, "?kind=garden_game")).sessions), [garden.id]);
    assert.deepEqual(idsOf((await list(key, "?status=won")).sessions), [entry.id]);
    assert.deepEqual((await other.get(`${ME}/contests`, key)).contests, [await contest.view()]);
  });

  it("turns pages that neither skip nor repeat while sessions come and go", async () => {
    const key = await newPlayer(server);
    const games = [];
    for (let count = 0; count < 6; count++) games.unshift(await server.open(CARD_GAMES, {}, key));
    const first = await list(key, "?limit=3");
    await server.delete(games[2].path, key);
    await server.open(CARD_GAMES, {}, key);
    const second = await list(key, `?limit=3&after=${first.next}`);
    assert.deepEqual(idsOf([...first.sessions, ...second.sessions]), idsOf(games));
    assert.equal(second.next, null);
    for (const query of ["after=soon", "after=-1", "limit=0", "limit=201", "kind=chess", "status=lovely"]) {
      assert.equal(await other.outcome("GET", `${ME}/sessions?${query}`, { token: key }), "bad_request", query);
    }
  });

  it("adopts a game once, and counts it once", async () => {
    const [key, rival] = [await newPlayer(server), await newPlayer(server)];
    const [won, open] = [await server.open(GAMES, { rule: RULE }), await server.open(GAMES, { rule: RULE })];
    await winGarden(won);
    await through(other, open).view();
    for (const token of [won.token, ` ${won.token.toUpperCase()}\n`, open.token]) {
      const item = await server.post(`${ME}/sessions`, { token }, { token: key });
      assert.deepEqual(item, (await list(key)).sessions.find(({ id }) => id === item.id));
    }
    await other.post(`${open.path}/resign`, {}, { token: key });
    assert.deepEqual((await other.get(ME, key)).garden, { played: 2, won: 1, streak: 0 });
    await other.refused(`${ME}/sessions`, { token: won.token }, 409, "already_owned", rival);
    for (const token of ["0".repeat(64), won.id, key]) {
      await other.refused(`${ME}/sessions`, { token }, 404, "not_found", rival);
    }
  });

  it("shows a new name on boards, and frees the old one", async () => {
    const [before, after, taken] = [uniqueName(), uniqueName(), uniqueName()];
    const key = await newPlayer(server, before);
    await newPlayer(server, taken);
    const match = await openRanked(server, key);
    await playRounds(match, 1);
    await match.move("resign");
    const rename = (name) => other.outcome("PATCH", ME, { token: key, body: { name } });
    assert.deepEqual([await rename(taken.toUpperCase()), await rename(" ")], ["name_taken", "bad_request"]);
    assert.deepEqual([await rename(after.toUpperCase()), await rename(after)], [200, 200]);
    assert.ok((await leaderboard(server)).players.some(({ name }) => name === after));
    await newPlayer(server, before);
  });

  it("takes everything along when it leaves, but for the contests that it hosts", async () => {
    const name = uniqueName();
    const key = await newPlayer(server, name);
    const contest = await openCardContest(server, {}, key);
    await enter(contest, "Friend");
    const counted = await openRanked(server, key);
    await playRounds(counted, 1);
    await counted.move("resign");
    const own = [counted, await enter(contest, undefined, key), await openRanked(server, key)];
    await playRounds(own[2], 1);

    await other.delete(ME, key);
    for (const { path } of own) assert.equal(await server.outcome("GET", path), "not_found");
    assert.equal(await server.outcome("GET", ME, { token: key }), "unauthorized");
    assert.ok((await leaderboard(server)).players.every((row) => row.name !== name));
    assert.deepEqual(await standings(contest), [[null, "Friend", "active", null]]);
    const heir = await newPlayer(server, name);
    assert.deepEqual((await server.get(`${ME}/contests`, heir)).contests, []);
    await server.refused(`${contest.path}/close`, {}, 401, "unauthorized", heir);
    await contest.move("close");
  });

  it("refuses all of its routes without a key", async () => {
    const { token } = await server.open(CONTESTS, { kind: "card_game" });
    for (const [method, path, body] of [
      ["GET", ME],
      ["PATCH", ME, { name: "x" }],
      ["DELETE", ME],
      ["GET", `${ME}/sessions`],
      ["POST", `${ME}/sessions`, { token }],
      ["GET", `${ME}/contests`],
    ]) {
      for (const bearer of [undefined, token]) {
        assert.equal(await server.outcome(method, path, { body, token: bearer }), "unauthorized", `${method} ${path}`);
      }
    }
  });
});

describe("a player", () => {
  it("is kept for ever once it has finished a garden, and otherwise expires with its games", async (t) => {
    const server = await startServer(t);
    const [veteran, passer] = [await newPlayer(server), await newPlayer(server)];
    await winGarden(await server.open(GAMES, { rule: RULE }, veteran));
    await server.restart(["--clock-ahead", 20 * DAY]);
    await server.open(CARD_GAMES, {}, passer);
    await server.restart(["--clock-ahead", 40 * DAY]);
    assert.deepEqual((await server.get(`${ME}/sessions`, veteran)).sessions, []);
    assert.equal((await server.get(`${ME}/sessions`, passer)).sessions.length, 1);

    await leap(server, 100 * DAY);
    await eventually(async () => (await server.outcome("GET", ME, { token: passer })) === "unauthorized");
    assert.deepEqual((await server.get(ME, veteran)).garden, { played: 1, won: 1, streak: 0 });
  });

  it("cannot rename or delete itself where registration is closed", async (t) => {
    const server = await startServer(t);
    const token = await newPlayer(server, "Desk 4");
    await server.restart(["--closed-registration"]);
    assert.equal(await server.outcome("PATCH", ME, { token, body: { name: "x" } }), "registration_closed");
    assert.equal(await server.outcome("DELETE", ME, { token }), "registration_closed");
    assert.equal((await server.get(ME, token)).name, "Desk 4");
  });
});
