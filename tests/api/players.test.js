// Players and their keys, through the API and through `parlor player`.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { leaderboard, MATCHES, openRanked, playRounds, register } from "./support/arena.js";
import { parlor, scratchFolder } from "./support/binary.js";
import { enter, ME, openCardContest, standings } from "./support/company.js";
import { eventually, leap, Server, sharedServer, startServer } from "./support/server.js";
import { newStore, onPostgres, sql } from "./support/store.js";

const PLAYERS = "/v1/players";
const RANKED = { ranked: true };
const DAY = 86400;

describe("names", () => {
  const server = sharedServer();

  it("keeps a name as text", async () => {
    for (const name of ["<b>x</b>", "'); DROP TABLE players;--", "%s%n", "👩‍💻", "é".repeat(40), "🂡".repeat(40)]) {
      const key = await register(server, name);
      assert.equal((await openRanked(server, key)).first.player, name);
    }
  });

  it("takes one name however it was typed", async () => {
    assert.equal((await server.post(PLAYERS, { name: "\uFEFF Zoe\u0308\u00A0B\n" }, { status: 201 })).name, "Zoë B");
    for (const name of ["Zoë B", "zOë b", "Zoe\u0308 B", "Zo\u200Bë\u2009B "]) {
      assert.equal((await server.refused(PLAYERS, { name }, 409, "name_taken")).pointer, "/name");
    }
  });

  it("takes real names in any script, and no second one that looks the same", async () => {
    for (const [name, ...doubles] of [
      ["Sam", "Ｓａｍ", "𝐒𝐚𝐦", "S\u200Dam", "Sam\uFE0F", "Sam\u3164", "Sam\u2800"],
      ["Олена Smith", "ОЛЕНА  SMITH"],
      ["Οδυσσέας", "ΟΔΥΣΣΈΑΣ"],
      ["Straße", "STRASSE"],
      ["İpek Yılmaz", "ipek YILMAZ"],
      ["ANNA K", "ΑΝΝΑ K", "Anna К"],
      ["やまだ太郎"], ["Taroタロー", "Taroﾀﾛｰ"], ["김민준"], ["محمد"], ["علی\u200Cرضا"], ["שָׁלוֹם"], ["प्रिया"], ["น้ำผึ้ง"], ["བསྒྲུབས"], ["Nguyễn Thị"],
      ["Иван-Smith"], ["Houseman"], ["Dr House"], ["Zoe"], ["\uFDFA".repeat(40)],
    ]) {
      await register(server, name);
      for (const double of doubles) await server.refused(PLAYERS, { name: double }, 409, "name_taken");
    }
  });

  it("says what is wrong with a name", async () => {
    for (const [name, says] of [
      ["", /blank/],
      [" \u00A0", /blank/],
      ["\u3164\u0301", /blank/],
      ["a".repeat(41), /at most 40/],
      ["a".repeat(100_000), /at most 40/],
      ["a\nb", /U\+000A/],
      ["a\u202Eb", /U\+202E/],
      ["a\u2028b", /U\+2028/],
      ["S\u0430m", /two alphabets/],
      ["B\u0585b", /two alphabets/],
      ["Bo\u0301\u0308\u0302\u0303", /accents/],
      ["Zoë\u0308", /accents/],
      ...["house", "HOUSE best", "The House", "ｈｏｕｓｅ", "house_best", "(deleted)"].map((name) => [name, /the server gives/]),
      [7, /text/],
    ]) {
      const problem = await server.refused(PLAYERS, { name }, 400, "bad_request");
      assert.equal(problem.pointer, "/name");
      assert.match(problem.detail, says);
    }
  });
});

describe("players", () => {
  it("keep names from before format 3 that are now the same, or refused", async (t) => {
    const stored = ["Åsa", "åsa", "house"];
    const keys = [];
    const server = new Server({ flags: ["--keep-days", 0] });
    server.store = await newStore();
    await sql(server.store, readFileSync(`tests/fixtures/format-2/${onPostgres ? "postgres" : "sqlite"}.sql`, "utf8"));
    await sql(server.store, stored.map((name) => `INSERT INTO players (name, folded_name, key_id) VALUES ('${name}', '${name}', '${name}');`).join(""));
    const player = (...words) => parlor(["player", ...words, "--store", server.store]);
    for (const name of stored) keys.push((await player("rekey", name)).stdout.trim());
    assert.match((await player("remove", "ÅSA")).stderr, /Several players' names look like/);
    await server.start();
    t.after(() => server.stop());

    const contest = await openCardContest(server, { players_only: true });
    for (const [at, name] of stored.entries()) await enter(contest, name, keys[at]);
    assert.deepEqual((await standings(contest)).map(([, name]) => name), stored);
    await server.delete(ME, keys[0]);
    await server.refused(PLAYERS, { name: "ÅSA" }, 409, "name_taken");
  });

  it("are made by the operator when registration is closed", async (t) => {
    const server = await startServer(t, { flags: ["--closed-registration"] });
    const player = (...words) => parlor(["player", ...words, "--store", server.store]);
    assert.equal((await server.get("/v1")).open_registration, false);
    await server.refused(PLAYERS, { name: "walk-in" }, 403, "registration_closed");

    const first = (await player("add", "Desk 4")).stdout.trim();
    assert.match((await player("add", "desk 4")).stderr, /already a player "desk 4"/);
    const match = await openRanked(server, first);
    await playRounds(match, 1);

    const second = (await player("rekey", "DESK 4")).stdout.trim();
    await server.refused(`${match.path}/resign`, {}, 401, "unauthorized", first);
    await server.post(`${match.path}/resign`, {}, { token: second });
    assert.equal((await leaderboard(server)).players[0].name, "Desk 4");

    assert.deepEqual(await player("remove", "Desk 4"), { status: 0, stdout: "", stderr: "" });
    assert.equal((await leaderboard(server)).player_count, 0);
    await server.refused(MATCHES, RANKED, 401, "unauthorized", second);
    const again = await player("remove", "Desk 4");
    assert.deepEqual([again.status, again.stderr], [1, 'parlor: There is no player "Desk 4" in this store.\n']);
    assert.ok(![first, second].some((key) => server.log.includes(key)));
  });

  it("are not looked for in a store that was mistyped", async () => {
    const store = join(scratchFolder(), "typo.db");
    const { status, stderr } = await parlor(["player", "rekey", "x", "--store", store]);
    assert.deepEqual([status, existsSync(store)], [1, false]);
    assert.match(stderr, /no store at/);
    assert.equal((await parlor(["player", "delete", "x", "--store", store])).status, 2);
  });

  it("expire unless they have a result", async (t) => {
    const server = await startServer(t);
    const [idle, active] = [await register(server, "idle"), await register(server, "active")];
    const match = await openRanked(server, active);
    await playRounds(match, 1);

    await leap(server, 31 * DAY);
    await eventually(async () => (await sql(server.store, "SELECT name FROM players;")) === "active");
    await server.refused(MATCHES, RANKED, 401, "unauthorized", idle);
    await register(server, "idle");
    assert.equal((await server.send("GET", match.path)).status, 404);
    assert.deepEqual((await leaderboard(server)).players[0].matches, [match.id]);
    await openRanked(server, active);
  });
});
