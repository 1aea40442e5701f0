// A store of any released format is served as it was when it was made, and its games go on.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";

import { contract, verify } from "../api/support/binary.js";
import { DECK, feedback } from "../api/support/cards.js";
import { eventually, Server, startServer } from "../api/support/server.js";
import { newStore, onPostgres, sql } from "../api/support/store.js";
import { abridge } from "../fixtures/abridge.js";

const FIXTURES = "tests/fixtures";
const formats = readdirSync(FIXTURES).filter((name) => name.startsWith("format-"));

/** For each kind, a move that leaves the fixtures' open sessions open. */
const NEXT_MOVE = {
  garden_game: () => ["hints", {}],
  garden_party: () => ["return", {}],
  card_game: ({ cards }) => ["guesses", { guess: DECK.slice(0, cards) }],
  card_guesser: ({ guess }) => ["feedback", { feedback: feedback(["3C", "4H"], guess) }],
  card_match: ({ cards, open }) => [
    "rounds",
    { guesses: open.map((game) => ({ game, guess: DECK.slice(0, cards) })) },
  ],
};

/** `actual` without the fields that `expected` lacks, since replies may gain some. */
function narrowed(actual, expected) {
  if (!actual || !expected || typeof actual !== "object" || typeof expected !== "object") return actual;
  if (Array.isArray(actual)) return actual.map((item, at) => narrowed(item, expected[at]));
  const names = Object.keys(expected);
  return Object.fromEntries(names.map((name) => [name, narrowed(actual[name], expected[name])]));
}

function assertHolds(actual, expected) {
  assert.deepEqual(narrowed(abridge(actual), expected), expected);
}

async function assertVerifies(record) {
  const { status, stderr } = await verify(record);
  assert.equal(status, 0, stderr);
}

const readFixture = (format, type) =>
  readFileSync(`${FIXTURES}/${format}/${onPostgres ? "postgres" : "sqlite"}.${type}`, "utf8");

it("has a fixture of the format that new stores get, with every kind of session", async (t) => {
  const { store } = await startServer(t);
  const format = await sql(store, onPostgres ? "TABLE parlor_format" : "PRAGMA user_version");
  assert.ok(formats.includes(`format-${format}`), "make one with tests/fixtures/make.js");
  const { sessions } = JSON.parse(readFixture(`format-${format}`, "json"));
  const held = Object.values(sessions).map(({ path }) => path.replace(/\w+$/, "{id}/record"));
  const kinds = Object.keys(contract.document.paths).filter((path) => path.endsWith("/record"));
  assert.deepEqual(new Set(held), new Set(kinds));
});

for (const format of formats) {
  const { keys, standings, daily, sessions, pages = [], creation } = JSON.parse(readFixture(format, "json"));

  describe(format, () => {
    const server = new Server({ flags: ["--keep-days", 0, "--job-runners", 0] });
    before(async () => {
      server.store = await newStore();
      await sql(server.store, readFixture(format, "sql"));
      await server.start();
    });
    after(() => server.stop());

    for (const [name, { path, token, view, last, record }] of Object.entries(sessions)) {
      it(`shows the ${name}, and answers a retry of its last move`, async () => {
        assertHolds(await server.get(path), view);
        if (last) {
          const retry = { ...last.body, turn: view.turn - 1 };
          assertHolds(await server.post(`${path}/${last.move}`, retry, { token }), last.reply);
        }
        if (!record) return;
        const served = await server.get(`${path}/record`);
        assertHolds(served, record);
        await assertVerifies(served);
      });
    }

    it("has its contests, lists and daily results, and answers a creation again", { skip: !creation }, async () => {
      for (const { path, token, reply } of pages) assertHolds(await server.get(path, token), reply);
      assertHolds((await server.send("POST", "/v1/cards/games", creation)).json, creation.reply);
    });

    it("lists each player's ranked matches as its own", async () => {
      const listed = (await server.get("/v1/players/me/sessions?kind=card_match", keys.Zoë)).sessions;
      const ranked = ["open ranked match", "counted ranked match"].map((name) => sessions[name].view);
      const brief = ({ id, status, turn, cards }) => [id, status, turn, cards];
      assert.deepEqual(listed.map(brief), ranked.map(brief));
    });

    it("has its standings, and its players' names and keys", async () => {
      assertHolds((await server.get("/v1/cards/leaderboard?cards=1")).players, standings);
      for (const [name, key] of Object.entries(keys)) {
        await server.refused("/v1/players", { name }, 409, "name_taken");
        const match = await server.open("/v1/cards/matches", { cards: 2, ranked: true }, key);
        assert.equal(match.first.player, name);
      }
    });

    it("gives a day's game the seed that it had", async () => {
      const { reveal } = await (await server.open("/v1/garden/games", daily)).move("resign");
      assert.equal(reveal.seed, sessions["resigned daily garden game"].record.seed);
    });

    it("lets its open sessions go on to an end", async () => {
      await server.restart(["--keep-days", 0]);
      for (const { path, token, view } of Object.values(sessions).filter(({ record }) => !record)) {
        if (view.status === "queued") {
          await eventually(async () => (await server.get(path)).status === "finished");
        } else {
          const [move, body] = NEXT_MOVE[view.kind](await server.get(path));
          await server.post(`${path}/${move}`, { ...body, turn: view.turn }, { token });
          await server.post(`${path}/${view.kind === "garden_party" ? "end" : "resign"}`, {}, { token });
        }
        await assertVerifies(await server.get(`${path}/record`));
      }
    });
  });
}

it("completes what a node of 1.0 left undone in a store of format 2", async (t) => {
  const { pages, keys } = JSON.parse(readFixture("format-2-boards", "json"));
  const store = await newStore();
  await sql(store, readFixture("format-2-boards", "sql"));
  await sql(store, `
    UPDATE sessions SET ending = NULL, score = NULL WHERE ending = 'won' AND player IS NOT NULL;
    UPDATE entries SET status = 'active', place = 1, score = 0, turn = NULL WHERE status = 'won' AND turn IS NOT NULL;
    DELETE FROM tallies;
    UPDATE sessions SET player = NULL, summary = NULL, ending = NULL, score = NULL WHERE owner IS NOT NULL`);
  const server = await startServer(t, { store, flags: ["--keep-days", 0, "--job-runners", 0] });
  for (const { path, token, reply } of pages) assertHolds(await server.get(path, token), reply);
  assert.equal((await server.get("/v1/players/me", keys.Zoë)).garden.won, 1);
});
