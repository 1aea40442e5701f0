// Players and their keys, through the API and through `parlor player`.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { leaderboard, MATCHES, openRanked, playRounds, register } from "./support/arena.js";
import { parlor, scratchFolder } from "./support/binary.js";
import { eventually, leap, sharedServer, startServer } from "./support/server.js";
import { sql } from "./support/store.js";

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
      [7, /text/],
    ]) {
      const problem = await server.refused(PLAYERS, { name }, 400, "bad_request");
      assert.equal(problem.pointer, "/name");
      assert.match(problem.detail, says);
    }
  });
});

describe("players", () => {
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
