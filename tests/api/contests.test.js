// Contests: making, entering, the embargo, standings and closing.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { describe, it } from "node:test";

import { verify } from "./support/binary.js";
import {
  CARD_GAMES, CONTESTS, DAY, enter, ME, newPlayer, openCardContest, standings, through, twoNodes, uniqueName, winIn,
} from "./support/company.js";
import { GAMES, unlock } from "./support/garden.js";
import { eventually, startServer } from "./support/server.js";

const inDays = (days) => new Date(Date.now() + days * DAY * 1000).toISOString();

describe("contests", () => {
  const nodes = twoNodes();
  const [server, other] = nodes;
  const refusedEntry = (contest, name, code, key) =>
    other.refused(CARD_GAMES, { contest: contest.id, name }, 409, code, key);

  it("give every entry the same puzzle, and reveal it when they close", async () => {
    const contest = await server.open(CONTESTS, { kind: "garden_game", options: { level: 2 }, title: " Friday\u00A0quiz" });
    const { title, status, options, commitment, closes_at: closesAt, created_at: createdAt } = contest.first;
    assert.deepEqual([title, status, options.level], ["Friday quiz", "open", 2]);
    assert.equal(Math.round((Date.parse(closesAt) - Date.parse(createdAt)) / 1000 / DAY), 7);
    const games = await Promise.all(nodes.map((node, at) => node.open(GAMES, { contest: contest.id, name: `n${at}` })));
    assert.deepEqual(games[0].first.table, games[1].first.table);
    for (const { first } of games) assert.deepEqual([first.commitment, first.contest], [commitment, contest.id]);
    const open = await contest.view();

    const { reveal } = await through(other, contest).move("close");
    assert.equal(createHash("sha256").update(`${reveal.seed}:${reveal.secret}`).digest("hex"), commitment);
    assert.ok(!JSON.stringify([open, contest.first]).includes(reveal.seed));
    assert.equal((await contest.move("close")).status, "closed");
    await games[0].refused("hints", {}, 409, "session_over");
    assert.equal((await verify(await server.get(`${games[1].path}/record`))).status, 0);
  });

  it("rank a garden by its strokes", async () => {
    const rule = "atleast 1 Water";
    const contest = await server.open(CONTESTS, { kind: "garden_game", options: { rule } });
    assert.doesNotMatch(JSON.stringify(contest.first), /Water/);
    const game = await server.open(GAMES, { contest: contest.id, name: "Sam" });
    await game.move("hints");
    await unlock(game, rule);
    const { score } = await game.move("guesses", { rule });
    assert.deepEqual(await standings(contest), [[1, "Sam", "won", score.strokes]]);
  });

  it("say what is wrong with a new one", async () => {
    for (const [more, code, pointer] of [
      [{ kind: "card_match" }, "bad_request", "/kind"],
      [{ options: { cards: 9 } }, "bad_request", "/options/cards"],
      [{ options: { answer: "1Z" } }, "bad_hand", "/options/answer"],
      [{ options: { level: 1 } }, "bad_request", "/options/level"],
      [{ options: { name: "Sam" } }, "bad_request", "/options/name"],
      [{ kind: "garden_game", options: { daily: "today" } }, "bad_request", "/options/daily"],
      [{ kind: "garden_game", options: { rule: "atleast 0 Water" } }, "trivial_rule", "/options/rule"],
      [{ title: "t".repeat(81) }, "bad_request", "/title"],
      [{ title: "two\nlines" }, "bad_request", "/title"],
      [{ closes_at: inDays(-1) }, "bad_request", "/closes_at"],
      [{ closes_at: inDays(400) }, "bad_request", "/closes_at"],
      [{ closes_at: inDays(1).slice(0, 19) }, "bad_request", "/closes_at"],
      [{ closes_at: "Friday" }, "bad_request", "/closes_at"],
      [{ closes_at: 1800000000 }, "bad_request", "/closes_at"],
      [{ options: [2] }, "bad_request", "/options"],
    ]) {
      const { json } = await server.send("POST", CONTESTS, { body: { kind: "card_game", ...more } });
      assert.deepEqual([json.code, json.pointer], [code, pointer], JSON.stringify(more));
    }
  });

  it("read a closing time in any zone", async () => {
    const date = inDays(3).slice(0, 10);
    for (const time of ["T17:30:00+05:30", " 12:00:00z", "t04:00:00.000-08:00 "]) {
      const { first } = await openCardContest(server, { closes_at: date + time });
      assert.equal(Date.parse(first.closes_at), Date.parse(`${date}T12:00:00Z`), time);
    }
  });

  it("refuse an entry for the first reason that holds", async () => {
    const contest = await openCardContest(server);
    const key = await newPlayer(server);
    await other.refused(GAMES, { contest: contest.id, name: "Sam" }, 404, "not_found");
    await other.refused(CARD_GAMES, { contest: "0".repeat(32), name: "Sam" }, 404, "not_found");
    for (const body of [{ contest: contest.id }, { name: "Sam" }, { contest: contest.id, name: "Sam", seed: 1 }]) {
      await other.refused(CARD_GAMES, body, 400, "bad_request", key);
    }
    const game = await enter(contest, "Sam", key);
    await refusedEntry(contest, " sAM", "name_taken");
    await contest.move("close");
    await refusedEntry(contest, "Sam", "contest_closed");
    assert.equal((await refusedEntry(contest, "Sam", "already_entered", key)).id, game.id);
  });

  it("enter a player once, and a name once, however requests race", async () => {
    const contest = await openCardContest(server);
    const key = await newPlayer(server);
    const race = async (nameOf, token) => {
      const send = (at) => nodes[at % 2].outcome("POST", CARD_GAMES, { body: { contest: contest.id, name: nameOf(at) }, token });
      return (await Promise.all([0, 1, 2, 3].map(send))).sort();
    };
    assert.deepEqual(await race(() => "Sam"), [201, ...Array(3).fill("name_taken")]);
    assert.deepEqual(await race((at) => `Kim ${at}`, key), [201, ...Array(3).fill("already_entered")]);
  });

  it("take a thousand entries and no more", async () => {
    const contest = await openCardContest(server);
    const outcomes = [];
    let next = 0;
    const fill = async (node) => {
      while (next < 1010) {
        outcomes.push(await node.outcome("POST", CARD_GAMES, { body: { contest: contest.id, name: `n${next++}` } }));
      }
    };
    await Promise.all(Array.from({ length: 16 }, (_, at) => fill(nodes[at % 2])));
    assert.deepEqual(outcomes.filter((outcome) => outcome !== 201), Array(10).fill("contest_full"));
    assert.equal((await standings(contest)).length, 1000);
  });

  it("can be for players only, who then enter under their own names", async () => {
    const contest = await openCardContest(server, { players_only: true });
    await other.refused(CARD_GAMES, { contest: contest.id, name: "Sam" }, 401, "unauthorized");
    const name = uniqueName();
    await enter(contest, "an alias", await newPlayer(server, name));
    await enter(contest, "Nameless", await newPlayer(server));
    assert.deepEqual((await standings(contest)).map((row) => row[1]), [name, "Nameless"]);
  });

  it("hide entries from all but their players, the host and those who have finished", async () => {
    const [hostKey, doneKey, idleKey] = await Promise.all([0, 1, 2].map(() => newPlayer(server)));
    const contest = await openCardContest(server, {}, hostKey);
    const [done, busy] = [await enter(contest, "Done", doneKey), await enter(contest, "Busy", idleKey)];
    const elsewhere = await enter(await openCardContest(server), "Elsewhere");
    await winIn(done, 1);
    await winIn(elsewhere, 1);
    const look = (path, token) => other.outcome("GET", path, { token });
    for (const token of [undefined, busy.token, idleKey, elsewhere.token]) {
      assert.deepEqual([await look(done.path, token), await look(`${done.path}/record`, token)], ["embargoed", "embargoed"]);
    }
    assert.equal(await look(`${busy.path}/record`), "embargoed");
    for (const token of [busy.token, idleKey, contest.token, hostKey, done.token, doneKey]) {
      assert.equal(await look(busy.path, token), 200);
    }
    await server.delete(`${contest.path}/entries/${done.id}`, hostKey);
    assert.equal(await look(done.path), "embargoed", "struck or not");
    await contest.move("close");
    assert.equal(await look(`${done.path}/record`), 200);
  });

  it("order their standings, and share ranks between equal scores", async () => {
    const contest = await openCardContest(server);
    const games = {};
    for (const name of ["quit", "slow", "second", "busy", "first", "gone", "idle"]) games[name] = await enter(contest, name);
    await games.quit.move("resign");
    for (const [name, guesses] of [["slow", 3], ["first", 2], ["second", 2]]) await winIn(games[name], guesses);
    await games.busy.move("guesses", { guess: "2C" });
    for (const { path, token } of [games.gone, games.slow]) await other.delete(path, token);
    const rows = [
      [1, "first", "won", 2],
      [1, "second", "won", 2],
      [3, "slow", "won", 3],
      [null, "busy", "active", null],
      [null, "idle", "active", null],
      [null, "quit", "resigned", null],
      [null, "gone", "resigned", null],
    ];
    assert.deepEqual(await standings(contest), rows);
    for (let offset = 0; offset <= rows.length; offset++) {
      assert.deepEqual(await standings(contest, `?limit=2&offset=${offset}`), rows.slice(offset, offset + 2));
    }
    await refusedEntry(contest, "gone", "name_taken");
  });

  it("keep names as text in CSV", async () => {
    const contest = await openCardContest(server);
    const games = [];
    for (const name of ["=1+1", 'Zoë "Z", jr', "-5", "@x"]) games.push(await enter(contest, name));
    await winIn(games[0], 1);
    const { text } = await other.send("GET", `${contest.path}/standings?format=csv`);
    assert.deepEqual(text.split("\r\n"), [
      "\uFEFFrank,name,id,status,turn,score",
      `1,'=1+1,${games[0].id},won,1,1`,
      `,"Zoë ""Z"", jr",${games[1].id},active,0,`,
      `,'-5,${games[2].id},active,0,`,
      `,'@x,${games[3].id},active,0,`,
      "",
    ]);
  });

  it("let only the host strike a row, which frees the name and the player", async () => {
    const contest = await openCardContest(server);
    const key = await newPlayer(server);
    const game = await enter(contest, "Rude", key);
    const strike = (id, token) => other.outcome("DELETE", `${contest.path}/entries/${id}`, { token });
    assert.equal(await strike(game.id, game.token), "unauthorized");
    assert.equal(await strike((await enter(await openCardContest(server), "x")).id, contest.token), "not_found");
    assert.deepEqual([await strike(game.id, contest.token), await strike(game.id, contest.token)], [204, "not_found"]);
    assert.equal((await game.view()).status, "resigned");
    await enter(contest, "Rude", key);
    assert.equal((await contest.view()).entry_count, 1);
  });

  it("leave the games with their players when they are deleted", async () => {
    const contest = await openCardContest(server);
    const key = await newPlayer(server);
    const game = await enter(contest, "Sam", key);
    await other.delete(contest.path, contest.token);
    assert.equal(await server.outcome("GET", `${contest.path}/standings`), "not_found");
    assert.equal((await server.get(game.path)).status, "resigned");
    assert.equal((await server.get(`${ME}/sessions`, key)).sessions[0].status, "resigned");
  });
});

describe("a long contest", () => {
  it("keeps its entries until it has been closed for as long as sessions are kept", async (t) => {
    const server = await startServer(t);
    const contest = await openCardContest(server, { closes_at: inDays(100) });
    const [won, idle] = [await enter(contest, "Won"), await enter(contest, "Idle")];
    await winIn(won, 1);
    await server.restart(["--clock-ahead", 99 * DAY]);
    assert.deepEqual([(await won.view()).status, (await idle.view()).status], ["won", "active"]);
    await server.restart(["--clock-ahead", 129 * DAY]);
    assert.deepEqual(await standings(contest), [[1, "Won", "won", 1], [null, "Idle", "resigned", null]]);
    await server.get(`${won.path}/record`);
    await server.restart(["--clock-ahead", 131 * DAY]);
    for (const { path } of [contest, won, idle]) {
      await eventually(async () => (await server.outcome("GET", path)) === "not_found");
    }
  });
});
