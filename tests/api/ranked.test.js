// Ranked matches and the leaderboard. Whatever ends a match, it scores as it stood.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { crowdOfPlayers, leaderboard, MATCHES, mean, openRanked, playRounds, register } from "./support/arena.js";
import { verify } from "./support/binary.js";
import { startServer } from "./support/server.js";
import { sql } from "./support/store.js";

const HOUR = 3600;

function assertStanding(standing, scores) {
  const middle = mean(scores);
  const variance = mean(scores.map((score) => (score - middle) ** 2)) / (scores.length - 1);
  assert.deepEqual([standing.mean, standing.games], [middle, scores.length]);
  assert.ok(Math.abs(standing.margin - 1.96 * Math.sqrt(variance)) < 1e-12);
}

describe("a ranked match", () => {
  it("needs a key, and takes no seed or length", async (t) => {
    const server = await startServer(t);
    const key = await register(server, "bot");
    const practice = await server.open(MATCHES, { games: 1 });
    for (const token of [undefined, "nonsense", practice.token]) {
      await server.refused(MATCHES, { ranked: true }, 401, "unauthorized", token);
    }
    for (const field of ["seed", "games"]) {
      const problem = await server.refused(MATCHES, { ranked: true, [field]: 5 }, 400, "bad_request", key);
      assert.equal(problem.pointer, `/${field}`);
    }
    await server.refused(MATCHES, { player: "bot" }, 400, "bad_request");
    const { games, ranked, player, deadline, created_at } = (await openRanked(server, key)).first;
    assert.deepEqual([games, ranked, player], [1000, true, "bot"]);
    assert.equal(Date.parse(deadline) - Date.parse(created_at), HOUR * 1000);
  });

  it("gives way before its first round, and never after", async (t) => {
    const server = await startServer(t);
    const key = await register(server, "bot");
    const unplayed = await openRanked(server, key);
    const match = await openRanked(server, key);
    assert.equal((await unplayed.view()).status, "resigned");
    assert.equal((await leaderboard(server)).player_count, 0);

    await playRounds(match, 1);
    const problem = await server.refused(MATCHES, { cards: 1, ranked: true }, 409, "match_open", key);
    assert.equal(problem.id, match.id);
    await openRanked(server, key, 2);
    assert.equal((await leaderboard(server)).player_count, 0, "a match in play does not count yet");
  });

  it("is one of a kind when requests race", async (t) => {
    const server = await startServer(t);
    const token = await register(server, "bot");
    const body = { cards: 1, ranked: true };
    const replies = await Promise.all([1, 2, 3, 4].map(() => server.send("POST", MATCHES, { body, token })));
    const made = replies.filter(({ status }) => status === 201);
    const views = await Promise.all(made.map(({ json }) => server.get(`${MATCHES}/${json.id}`)));
    assert.equal(views.filter(({ status }) => status === "active").length, 1);
  });

  it("goes on after a crash with the key alone, and logs its seed only at the end", async (t) => {
    const server = await startServer(t);
    const [key, stranger] = [await register(server, "bot"), await register(server, "stranger")];
    const match = await openRanked(server, key);
    await playRounds(match, 2);
    const before = await match.view();
    await server.restart();
    assert.deepEqual(await match.view(), before);

    await server.refused(`${match.path}/resign`, {}, 401, "unauthorized", stranger);
    const { reveal } = await server.post(`${match.path}/resign`, {}, { token: key });
    assert.equal((await verify(await match.record())).status, 0);
    await server.stop();
    const mentions = server.events().filter((event) => JSON.stringify(event).includes(reveal.seed));
    assert.deepEqual(mentions.map(({ event, id }) => [event, id]), [["session_ended", match.id]]);
  });

  const endings = {
    resigned: (server, match) => match.move("resign"),
    deleted: (server, { path, token }) => server.send("DELETE", path, { token }),
    "resigned and then deleted": async (server, match) => {
      await endings.resigned(server, match);
      await endings.deleted(server, match);
    },
    "resigned just before a crash": async (server, match) => {
      await match.move("resign");
      await server.restart();
    },
    "past its deadline": async (server, match) => {
      await server.restart(["--clock-ahead", HOUR - 300]);
      assert.equal((await match.view()).status, "active");
      await server.restart(["--clock-ahead", HOUR]);
      await match.refused("rounds", { guesses: [] }, 409, "session_over");
      assert.equal((await match.view()).status, "resigned");
    },
    "past its deadline with nobody looking": (server) => server.restart(["--clock-ahead", HOUR]),
    "expired while the server was down": (server) => server.restart(["--clock-ahead", 1000 * HOUR]),
  };
  for (const [name, end] of Object.entries(endings)) {
    it(`counts once, as it stood, when it is ${name}`, async (t) => {
      const server = await startServer(t);
      const key = await register(server, "bot");
      const match = await openRanked(server, key);
      const scores = await playRounds(match, 2);
      await end(server, match);
      const [standing, ...others] = (await leaderboard(server)).players;
      assert.deepEqual([standing.matches, others], [[match.id], []]);
      assertStanding(standing, scores);
      await openRanked(server, key);
    });
  }
});

describe("the leaderboard", () => {
  it("counts the last five matches, and lists the provisional last", async (t) => {
    const server = await startServer(t);
    async function play(key, rounds) {
      const match = await openRanked(server, key);
      const scores = await playRounds(match, rounds);
      await match.move("resign");
      return { id: match.id, scores };
    }
    const steady = await register(server, "steady");
    const played = [];
    for (const rounds of [2, 1, 1, 1, 1, 1]) played.unshift(await play(steady, rounds));
    await play(await register(server, "weak"), 1);
    await play(await register(server, "strong"), 6);

    const { players, player_count } = await leaderboard(server);
    assert.equal(player_count, 3);
    assert.deepEqual(players.map(({ rank, name, provisional }) => [rank, name, provisional]), [
      [1, "steady", false],
      [2, "strong", true],
      [3, "weak", true],
    ]);
    assert.deepEqual(players[0].matches, played.slice(0, 5).map(({ id }) => id));
    assertStanding(players[0], played.slice(0, 5).flatMap(({ scores }) => scores));
    assert.deepEqual((await leaderboard(server, "cards=1&limit=1&offset=1")).players, [players[1]]);
    assert.deepEqual((await leaderboard(server, "cards=1&offset=3")).players, []);
    assert.equal((await leaderboard(server, "cards=3")).player_count, 0);
  });

  it("orders by mean plus margin, and pages without a gap among ties", async (t) => {
    const server = await startServer(t);
    await sql(server.store, crowdOfPlayers(450));
    const pages = await Promise.all([0, 200, 400].map((at) => leaderboard(server, `limit=200&offset=${at}`)));
    const players = pages.flatMap((page) => page.players);
    assert.equal(new Set(players.map(({ name }) => name)).size, 450);
    assert.deepEqual(players.map(({ rank }) => rank - 1), [...Array(450).keys()]);
    const order = players.map((each) => 100 * each.provisional + each.mean + each.margin);
    assert.deepEqual(order, [...order].sort((a, b) => a - b));
    assert.equal((await leaderboard(server, "")).players.length, 50);
  });

  it("shows the house's exact means, and refuses a page that is too long", async (t) => {
    const server = await startServer(t);
    assert.deepEqual((await leaderboard(server, "cards=2")).house.map(({ strategy, mean }) => ({ strategy, mean })), [
      { strategy: "best", mean: 4697 / 1326 },
      { strategy: "classic", mean: 4732 / 1326 },
    ]);
    for (const query of ["limit=201", "cards=6", "offset=-1"]) {
      assert.equal((await server.send("GET", `/v1/cards/leaderboard?${query}`)).status, 400);
    }
  });
});
