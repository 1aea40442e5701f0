// Submitting whole card strategies: their scores, their board, and contests of them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { before, describe, it } from "node:test";

import { crowdOfPlayers, leaderboard } from "./support/arena.js";
import { houseTree } from "./support/cards.js";
import { CONTESTS, ME, newPlayer, standings, twoNodes } from "./support/company.js";
import { startServer } from "./support/server.js";
import { sql } from "./support/store.js";

const STRATEGIES = "/v1/cards/strategies";
const hashOf = (text) => createHash("sha256").update(text).digest("hex");

describe("a card strategy", () => {
  const [server, other] = twoNodes();
  const trees = {};
  before(async () => {
    for (const name of ["best", "classic"]) trees[name] = await houseTree(2, name);
  });
  const submit = (token, tree, where) => server.post(STRATEGIES, { tree, ...where }, { token });
  const rowsOf = async (query = "") => (await other.get(STRATEGIES + query)).players.map(({ rank, name, total }) => [rank, name, total]);

  it("is scored exactly, however it was saved, and is entered nowhere unasked", async () => {
    const score = await submit(await newPlayer(server, "Shy"), `\uFEFF# mine\r\n${trees.best.toLowerCase().replaceAll("\n", "\r\n")}`);
    assert.deepEqual([score.total, score.answers, score.sha256, score.rank], [4697, 1326, hashOf(trees.best), undefined]);
    assert.equal(score.histogram.reduce((sum, { guesses, games }) => sum + guesses * games, 0), 4697);
    assert.deepEqual(await rowsOf(), []);
  });

  it("is refused with the line and the position at fault", async () => {
    const lines = trees.best.split("\n");
    const problem = await server.refused(STRATEGIES, { tree: [lines[0], "2C", ...lines.slice(2)].join("\n") }, 422, "bad_strategy");
    assert.deepEqual([problem.line, problem.pointer], [2, "/tree"]);
    assert.match(problem.detail, /after 5C JD/);
    assert.equal((await server.refused(STRATEGIES, { tree: lines[0] }, 422, "bad_strategy")).line, null);
    await server.refused(STRATEGIES, { tree: trees.best, ranked: true }, 401, "unauthorized");
    await server.refused(STRATEGIES, { tree: trees.best, ranked: true }, 409, "name_needed", await newPlayer(server));
    for (const more of [{ name: "x" }, { ranked: true, contest: "0".repeat(32) }]) {
      await server.refused(STRATEGIES, { tree: trees.best, ...more }, 400, "bad_request");
    }
  });

  it("keeps each player's best on the board, with ties sharing a rank", async () => {
    const [ann, bo, cy] = await Promise.all(["Ann", "=Bo", "Cyann"].map((name) => newPlayer(server, name)));
    const ranks = [];
    for (const [key, tree] of [[ann, "classic"], [bo, "best"], [cy, "classic"], [ann, "best"], [bo, "classic"]]) {
      ranks.push((await submit(key, trees[tree], { ranked: true })).rank);
    }
    assert.deepEqual(ranks, [1, 1, 2, 1, 1]);
    assert.deepEqual(await rowsOf(), [[1, "=Bo", 4697], [1, "Ann", 4697], [3, "Cyann", 4732]]);
    assert.deepEqual(await rowsOf("?name=ANN"), [[1, "Ann", 4697], [3, "Cyann", 4732]]);
    assert.deepEqual(await rowsOf("?name=ann&offset=1"), [[3, "Cyann", 4732]]);
    assert.deepEqual([await rowsOf("?name=%25"), await rowsOf("?cards=3")], [[], []]);
    assert.match((await other.send("GET", `${STRATEGIES}?format=csv`)).text, /^\uFEFFrank,name,total,mean.*\r\n1,'=Bo,4697,3\.54/);

    await server.send("PATCH", ME, { token: ann, body: { name: "Anna" } });
    await server.delete(ME, bo);
    assert.deepEqual(await rowsOf(), [[1, "Anna", 4697], [2, "Cyann", 4732]]);
  });

  it("enters a contest as often as one likes, until it closes", async () => {
    const contest = await server.open(CONTESTS, { kind: "card_strategy" });
    assert.deepEqual([contest.first.players_only, contest.first.options, contest.first.commitment], [true, { cards: 2 }, undefined]);
    const key = await newPlayer(server);
    const where = { contest: contest.id };
    await other.refused(STRATEGIES, { ...where, tree: trees.best, cards: 3, name: "Team" }, 400, "bad_request", key);
    await submit(key, trees.classic, { ...where, name: "Team" });
    const [first] = (await other.get(`${contest.path}/standings`)).entries;
    await submit(key, trees.best, { ...where, name: "TEAM" });
    assert.deepEqual((await other.get(`${contest.path}/standings`)).entries, [{ ...first, score: 4697, sha256: hashOf(trees.best) }]);
    await other.refused(STRATEGIES, { ...where, tree: trees.best, name: "team" }, 409, "name_taken", await newPlayer(server));
    await contest.move("close");
    await other.refused(STRATEGIES, { ...where, tree: trees.best }, 409, "contest_closed", key);
    assert.deepEqual(await standings(contest), [[1, "Team", "won", 4697]]);
    assert.match((await other.send("GET", `${contest.path}/standings?format=csv`)).text, /score,sha256,same_as\r\n1,Team,\w+,won,,4697,\w{64}/);
  });

  it("may be larger than other bodies, up to its own limit", async (t) => {
    const small = await startServer(t, { flags: ["--strategy-bytes", "3MiB"] });
    const padded = (mebibytes) => ({ tree: `#${"x".repeat(mebibytes << 20)}\n${trees.best}` });
    assert.equal((await small.post(STRATEGIES, padded(2))).total, 4697);
    const headers = { "Content-Length": 4 << 20 };
    assert.equal(await small.outcome("POST", STRATEGIES, { headers }), "too_large");
  });
});

describe("the board of matches", () => {
  it("gives the ranks that everyone's margins allow, and keeps them under a filter", async (t) => {
    const server = await startServer(t);
    await sql(server.store, crowdOfPlayers(90));
    const { players } = await leaderboard(server, "limit=200");
    for (const [index, own] of players.entries()) {
      const ahead = (isAhead) =>
        players.filter((each) => each.provisional < own.provisional || (each.provisional === own.provisional && isAhead(each))).length;
      const best = 1 + ahead(({ mean, margin }) => mean + margin < own.mean - own.margin);
      const worst = ahead(({ mean, margin }) => mean - margin <= own.mean + own.margin);
      assert.deepEqual([own.rank, own.best_rank, own.worst_rank], [index + 1, best, worst]);
    }
    assert.ok(players.some((row) => row.best_rank > 1 && row.best_rank < row.rank && row.rank < row.worst_rank));
    const found = await leaderboard(server, "name=T+7");
    assert.deepEqual([found.players, found.player_count], [players.filter(({ name }) => name.includes("t 7")), 90]);
    const { text } = await server.send("GET", "/v1/cards/leaderboard?format=csv&limit=1");
    assert.match(text, /^\uFEFFrank,name,mean,margin,games,provisional,best_rank,worst_rank\r\n1,bot \d+,8,0,2,false,1,\d+\r\n$/);
  });
});
