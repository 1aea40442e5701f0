// What the session layer does for every kind, shown on card games.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { eventually, leap, sharedServer, startServer } from "./support/server.js";
import { sql } from "./support/store.js";

const GAMES = "/v1/cards/games";
const ANSWER = { answer: "AS KS" };
const DAY = 86400;

describe("a session", () => {
  const server = sharedServer();

  it("gives its token once, and is known by the token's hash alone", async () => {
    const { headers, json: made } = await server.send("POST", GAMES, { body: { seed: "logged" } });
    assert.equal(headers.location, `${GAMES}/${made.id}`);
    const { token, owned, ...view } = made;
    assert.equal(owned, false);
    assert.deepEqual(await server.get(`${GAMES}/${made.id.toUpperCase()}`), view);
    assert.equal((await server.send("GET", `${GAMES}/${token}`)).status, 404);

    const { reveal } = await server.post(`${headers.location}/resign`, {}, { token });
    const logged = await eventually(() => server.events().find(({ event, id }) => event === "session_created" && id === made.id));
    assert.deepEqual([logged.kind, logged.seed], ["card_game", reveal.seed]);
    const stored = await sql(server.store, "SELECT * FROM sessions; SELECT * FROM events;");
    assert.ok(stored.includes(made.id) && !stored.includes(token) && !server.log.includes(token));
  });

  it("lets only its own token move or delete it", async () => {
    const [game, other] = [await server.open(GAMES), await server.open(GAMES)];
    for (const token of [undefined, other.token, game.id, `${game.token}0`]) {
      await server.refused(`${game.path}/resign`, {}, 401, "unauthorized", token);
      assert.equal((await server.send("DELETE", game.path, { token })).status, 401);
    }
    const bare = { Authorization: other.token };
    assert.equal((await server.send("DELETE", other.path, { headers: bare })).status, 204);
    const loosely = { Authorization: `bearer  ${game.token.toUpperCase()} ` };
    assert.equal((await server.send("DELETE", game.path, { headers: loosely })).status, 204);
    assert.equal((await server.send("GET", game.path)).status, 404);
    await game.refused("resign", {}, 404, "not_found");
  });

  it("is not found under another kind's path", async () => {
    const { id, token } = await server.open(GAMES);
    assert.equal((await server.send("GET", `/v1/cards/guessers/${id}`)).status, 404);
    await server.refused(`/v1/garden/games/${id}/resign`, {}, 404, "not_found", token);
    assert.equal((await server.get(`${GAMES}/${id}`)).status, "active");
  });

  it("checks the token, then for a retry, then that it is in play, then the turn", async () => {
    const game = await server.open(GAMES, ANSWER);
    const first = await game.move("guesses", { guess: "2C 3C", turn: 0 });
    for (const turn of [0, 2]) {
      assert.equal((await game.refused("guesses", { guess: "2C 4C", turn }, 409, "stale_turn")).turn, 1);
    }
    await game.refused("resign", { turn: 0 }, 409, "stale_turn");
    const last = await game.move("guesses", { guess: "AS KS", turn: 1 });

    await server.refused(`${game.path}/guesses`, { guess: "2C 3C", turn: 0 }, 401, "unauthorized");
    assert.deepEqual(await game.move("guesses", { guess: ["3c", "2c"], turn: 0 }), first);
    assert.deepEqual(await game.move("guesses", { guess: "AS KS", turn: 1 }), last);
    await game.refused("guesses", { guess: "2C 4C", turn: 0 }, 409, "session_over");
    assert.equal((await game.view()).turn, 2);
  });

  it("checks the id and the token before the body", async () => {
    const game = await server.open(GAMES);
    for (const [body, code] of [[{}, "bad_request"], ["{", "bad_json"]]) {
      await server.refused(`${GAMES}/${"0".repeat(32)}/guesses`, body, 404, "not_found", game.token);
      await server.refused(`${game.path}/guesses`, body, 401, "unauthorized");
      await game.refused("guesses", body, 400, code);
    }
  });

  it("takes a move without `turn` each time that it is sent", async () => {
    const game = await server.open(GAMES, ANSWER);
    const replies = await Promise.all([1, 2, 3].map(() => game.move("guesses", { guess: "2C 3C" })));
    assert.deepEqual(replies.map(({ turn }) => turn).sort(), [1, 2, 3]);
  });

  it("keeps its record back until it is over", async () => {
    const game = await server.open(GAMES, { seed: 1 });
    const reply = await game.move("guesses", { guess: "10♠ 2c" });
    assert.equal((await server.send("GET", `${game.path}/record`)).json.code, "session_active");
    await game.move("resign");
    const { options, events, commitment } = await game.record();
    assert.deepEqual([options, commitment], [{ cards: 2 }, game.first.commitment]);
    assert.deepEqual(events[0], { move: "guesses", request: { guess: ["2C", "TS"] }, reply, made_at: events[0].made_at });
  });

  it("answers a retry after a crash", async (t) => {
    const crashing = await startServer(t);
    const game = await crashing.open(GAMES, ANSWER);
    const reply = await game.move("guesses", { guess: "2C 3C", turn: 0 });
    await crashing.restart();
    assert.deepEqual(await game.move("guesses", { guess: "2C 3C", turn: 0 }), reply);
  });

  it("expires --keep-days after its last move", async (t) => {
    const aging = await startServer(t);
    const [idle, played] = [await aging.open(GAMES, ANSWER), await aging.open(GAMES, ANSWER)];
    assert.equal(Date.parse(idle.first.expires_at) - Date.parse(idle.first.created_at), 30 * DAY * 1000);
    await aging.restart(["--clock-ahead", 20 * DAY]);
    await played.move("guesses", { guess: "2C 3C" });

    await aging.restart(["--clock-ahead", 99 * DAY, "--keep-days", 0]);
    assert.equal((await idle.view()).expires_at, null);
    await aging.restart(["--clock-ahead", 38 * DAY, "--keep-days", 30]);
    await leap(aging, 40 * DAY);
    await idle.refused("resign", {}, 404, "not_found");
    await eventually(async () => (await sql(aging.store, "SELECT id FROM sessions;")) === played.id);
    assert.equal((await played.view()).turn, 1);
  });
});
