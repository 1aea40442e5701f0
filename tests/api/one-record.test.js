// A person has one record: merging two players, names in contests, and erasure.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { leaderboard, mean, openRanked, playRounds } from "./support/arena.js";
import { parlor, verify } from "./support/binary.js";
import { CARD_GAMES, CONTESTS, enter, ME, newPlayer, openCardContest, standings, uniqueName, winIn } from "./support/company.js";
import { Party } from "./support/party.js";
import { sharedServer, startServer } from "./support/server.js";

const STRATEGIES = "/v1/cards/strategies";
const CLASS = { players_only: true };

const names = async (contest) => (await standings(contest)).map(([, name]) => name);
const treeOf = async (strategy) => (await parlor(["strategy", "--cards", 2, "--strategy", strategy, "--tree"])).stdout;

describe("one record", () => {
  const server = sharedServer();
  const merge = (token, key) => server.post(`${ME}/merge`, { key }, { token });
  const rename = async (token, name) => assert.equal(await server.outcome("PATCH", ME, { token, body: { name } }), 200);
  const strategyContest = () => server.open(CONTESTS, { kind: "card_strategy", options: { cards: 2 } });

  it("is opened by the keys of all who were merged into it", async () => {
    const name = uniqueName();
    const keys = [await newPlayer(server, name), await newPlayer(server), await newPlayer(server)];
    const [hosted, game] = [await openCardContest(server, {}, keys[0]), await server.open(CARD_GAMES, { answer: "AS" }, keys[0])];
    await merge(keys[1], ` ${keys[0].toUpperCase()}\n`);
    const merged = await merge(keys[2], keys[0]);
    assert.equal(merged.name, name);
    for (const key of keys) assert.deepEqual([await server.get(ME, key), await merge(keys[1], key)], [merged, merged]);
    await server.post(`${game.path}/guesses`, { guess: "2C" }, { token: keys[2] });
    await server.post(`${hosted.path}/close`, {}, { token: keys[1] });
    for (const key of ["0".repeat(64), "nonsense", game.token]) {
      assert.equal((await server.refused(`${ME}/merge`, { key }, 404, "not_found", keys[0])).pointer, "/key");
    }

    const fresh = (await parlor(["player", "rekey", name, "--store", server.store])).stdout.trim();
    const outcomes = await Promise.all([...keys, fresh].map((token) => server.outcome("GET", ME, { token })));
    assert.deepEqual(outcomes, ["unauthorized", "unauthorized", "unauthorized", 200]);
  });

  it("frees the other's name, and keeps both rows of a contest and the better of a board", async () => {
    const [kept, given] = [uniqueName(), uniqueName()];
    const keys = [await newPlayer(server, kept), await newPlayer(server, given)];
    const [shared, own] = [await openCardContest(server), await openCardContest(server)];
    for (const [at, strategy] of ["classic", "best"].entries()) {
      await server.post(STRATEGIES, { tree: await treeOf(strategy), ranked: true }, { token: keys[at] });
      await enter(shared, undefined, keys[at]);
    }
    await enter(own, undefined, keys[1]);
    await merge(...keys);
    assert.deepEqual([await names(shared), await names(own)], [[kept, given], [kept]]);
    assert.deepEqual((await server.get(STRATEGIES)).players.map(({ name, total }) => [name, total]), [[kept, 4697]]);
    await server.refused(CARD_GAMES, { contest: shared.id, name: "third" }, 409, "already_entered", keys[1]);
    await newPlayer(server, given);
    await rename(keys[1], "Both");
    assert.deepEqual(await names(shared), ["Both", given]);
  });

  it("has one standing from the matches of both, and both open matches still count", async (t) => {
    const own = await startServer(t);
    const keys = [await newPlayer(own, "Ann"), await newPlayer(own, "Annie")];
    const scores = [];
    const matches = [];
    for (const key of [...keys, ...keys]) {
      matches.push(await openRanked(own, key));
      scores.push(await playRounds(matches.at(-1), 1));
      if (matches.length <= 2) await matches.at(-1).move("resign");
    }
    await own.post(`${ME}/merge`, { key: keys[1] }, { token: keys[0] });
    for (const counted of [2, 3, 4]) {
      if (counted > 2) await matches[counted - 1].move("resign");
      const [row, ...others] = (await leaderboard(own)).players;
      assert.deepEqual([row.name, row.matches, others], ["Ann", matches.slice(0, counted).map(({ id }) => id).reverse(), []]);
      assert.ok(Math.abs(row.mean - mean(scores.slice(0, counted).flat())) < 1e-9);
    }
  });

  it("takes a new name into its contests, wakes their watchers, and tries again at the next", async () => {
    const key = await newPlayer(server, "Ida");
    const contests = [await openCardContest(server), await openCardContest(server), await openCardContest(server)];
    for (const [at, name] of ["IDA", "an alias", undefined].entries()) await enter(contests[at], name, key);
    await enter(contests[2], "ève");
    const path = `${contests[0].path}/standings`;
    const watching = server.send("GET", `${path}?wait=25`, { headers: { "If-None-Match": (await server.send("GET", path)).headers.etag } });
    await rename(key, "Ève");
    assert.equal((await watching).json.entries[0].name, "Ève");
    assert.deepEqual(await Promise.all(contests.map(names)), [["Ève"], ["an alias"], ["Ida", "ève"]]);
    await rename(key, "Zed");
    assert.deepEqual(await Promise.all(contests.map(names)), [["Zed"], ["an alias"], ["Zed", "ève"]]);
  });

  it("has its name to itself in a contest for players only", async () => {
    const contest = await openCardContest(server, CLASS);
    const long = "Ж".repeat(40);
    await newPlayer(server, "Ben");
    await server.refused(CARD_GAMES, { contest: contest.id, name: "ＢＥＮ" }, 409, "name_taken", await newPlayer(server));
    for (const name of ["cy", "Cy (2)", long]) await enter(contest, name, await newPlayer(server));
    for (const name of ["Cy", long]) await enter(contest, undefined, await newPlayer(server, name));
    assert.deepEqual(await names(contest), ["cy (3)", "Cy (2)", `${"Ж".repeat(16)} (2)`, "Cy", long]);
  });

  it("is not credited with a strategy that names someone else, and lists what it entered", async () => {
    const [contest, games, token] = [await strategyContest(), await openCardContest(server, { title: "Friday" }), await newPlayer(server)];
    const [classic, best] = [await treeOf("classic"), await treeOf("best")];
    await server.post(STRATEGIES, { contest: contest.id, name: "Ann", tree: classic }, { token });
    const { id } = await server.refused(STRATEGIES, { contest: contest.id, name: "Bo", tree: best }, 409, "already_entered", token);
    assert.deepEqual(await standings(contest), [[1, "Ann", "won", 4732]]);
    await server.post(STRATEGIES, { contest: contest.id, name: "ANN", tree: classic }, { token });
    await server.post(STRATEGIES, { contest: contest.id, tree: best }, { token });

    const game = await enter(games, "Annie", token);
    const brief = ({ entries }) => entries.map((entry) => [entry.id, entry.name, entry.score, entry.contest.title]);
    const first = await server.get(`${ME}/entries?limit=1`, token);
    assert.deepEqual(brief(first), [[game.id, "Annie", null, "Friday"]]);
    for (const query of [`after=${first.next}`, `contest=${contest.id}`]) {
      assert.deepEqual(brief(await server.get(`${ME}/entries?${query}`, token)), [[id, "Ann", 4697, null]]);
    }
  });

  it("takes a party's seat along in a merger, and its name out of that party when it is erased", async () => {
    const [party, guest, kept] = [await Party.start(server, 1), await newPlayer(server), await newPlayer(server)];
    const seat = await party.sit("Quentin", guest);
    await party.build(0);
    await merge(kept, guest);
    await server.refused(`${party.path}/seats`, { name: "Twin" }, 409, "already_seated", kept);
    await server.delete(ME, kept);
    assert.deepEqual((await party.view()).seats.map(({ name }) => name), ["Guest 0", "(deleted 2)"]);
    assert.equal(await server.outcome("DELETE", `${party.path}/seats/${seat}`, { token: party.tokens[seat] }), "unauthorized");
    await party.host.move("end");
    const record = await party.host.record();
    assert.doesNotMatch(JSON.stringify(record), /Quentin/);
    assert.equal((await verify(record)).status, 0);
  });

  for (const [how, erase] of Object.entries({
    "the API": (key) => server.delete(ME, key),
    "the command": async (key, name) => assert.equal((await parlor(["player", "remove", name, "--store", server.store])).status, 0),
  })) {
    it(`is erased whole by ${how}, and leaves a gap only where a second try would not show`, async () => {
      const name = uniqueName();
      const [key, merged] = [await newPlayer(server, name), await newPlayer(server)];
      const [marked, closed, casual, trees] = [await openCardContest(server, CLASS), await openCardContest(server, CLASS), await openCardContest(server), await strategyContest()];
      const hosted = await openCardContest(server, {}, key);
      const games = [await enter(marked, undefined, key), await enter(closed, undefined, key), await enter(casual, "adopted"), await enter(casual, "merged", merged)];
      const gone = await enter(casual, "adopted, then deleted");
      await winIn(games[0], 1);
      await closed.move("close");
      for (const { token } of [games[2], gone]) await server.post(`${ME}/sessions`, { token }, { token: key });
      await server.delete(gone.path, key);
      await server.post(STRATEGIES, { contest: trees.id, tree: await treeOf("best") }, { token: key });
      await merge(key, merged);

      await erase(key, name);
      const gap = [[null, "(deleted)", "resigned", null]];
      assert.deepEqual(await Promise.all([marked, closed, casual, trees].map((contest) => standings(contest))), [gap, [], [], gap]);
      assert.equal((await server.get(`${trees.path}/standings`)).entries[0].sha256, undefined);
      for (const { path, token } of games) assert.equal(await server.outcome("GET", path, { token }), "not_found");
      for (const token of [key, merged]) assert.equal(await server.outcome("GET", ME, { token }), "unauthorized");
      await hosted.move("close");
    });
  }
});

describe("the key in a cookie", () => {
  const server = sharedServer();
  const KEPT = "/v1/browser/key";
  const kept = async (headers) => (await server.send("GET", KEPT, { headers })).json.key;

  it("is handed back to the page's own origin, and authorises nothing", async () => {
    const token = await newPlayer(server);
    const [cookie] = (await server.send("POST", KEPT, { token })).headers["set-cookie"];
    assert.equal(cookie, `parlor_key=${token}; Max-Age=34560000; HttpOnly; SameSite=Strict`);
    const Cookie = `a=b;other_parlor_key=${"0".repeat(64)}; parlor_key=${token}; c=d`;
    assert.deepEqual([await kept({ Cookie }), await kept({ Cookie, "Sec-Fetch-Site": "same-origin" })], [token, token]);
    for (const headers of [{}, { Cookie, "Sec-Fetch-Site": "same-site" }, { Cookie, Origin: "http://example.com" }, { Cookie: "parlor_key=abc" }]) {
      assert.equal(await kept(headers), null);
    }
    for (const [method, path] of [["GET", ME], ["POST", KEPT]]) assert.equal(await server.outcome(method, path, { headers: { Cookie } }), "unauthorized");

    const secure = await server.send("DELETE", KEPT, { headers: { Origin: "https://example.com" } });
    assert.deepEqual(secure.headers["set-cookie"], ["parlor_key=; Max-Age=0; HttpOnly; SameSite=Strict; Secure"]);
    await server.delete(ME, token);
    assert.equal(await kept({ Cookie }), null);
  });
});
