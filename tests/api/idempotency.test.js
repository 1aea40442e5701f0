// Creating something twice, with an Idempotency-Key.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { describe, it } from "node:test";

import { MATCHES, playRounds } from "./support/arena.js";
import { contract, parlor } from "./support/binary.js";
import { Session } from "./support/client.js";
import { dump } from "./support/cluster.js";
import { CARD_GAMES, CONTESTS, ME, newPlayer, openCardContest, twoNodes, uniqueName } from "./support/company.js";
import { PARTIES } from "./support/party.js";
import { onPostgres, sql } from "./support/store.js";

const CREATIONS = {
  "/v1/players": {},
  "/v1/contests": { kind: "garden_game" },
  "/v1/garden/games": { level: 1 },
  "/v1/garden/parties": { level: 1 },
  "/v1/garden/parties/{id}/seats": { name: "Ann" },
  "/v1/cards/games": {},
  "/v1/cards/guessers": {},
  "/v1/cards/matches": { games: 2 },
  "/v1/dice/jobs": { expression: "d6" },
};

const secretOf = ({ json }) => json.token ?? json.key;

describe("an Idempotency-Key", () => {
  const nodes = twoNodes({ flags: ["--job-runners", 0] });
  const [server, other] = nodes;
  const create = (node, path, key, body, token) =>
    node.send("POST", path, { body, token, headers: { "Idempotency-Key": key } });

  it("is tried here on every route that creates", () => {
    const creating = Object.entries(contract.document.paths).filter(([, { post }]) => post?.responses[201]);
    assert.deepEqual(new Set(creating.map(([path]) => path)), new Set(Object.keys(CREATIONS)));
  });

  const somePath = async (route) =>
    route.includes("{id}") ? route.replace("{id}", (await create(server, PARTIES, randomUUID(), {})).json.id) : route;

  for (const [route, body] of Object.entries(CREATIONS)) {
    it(`makes one thing of many requests at once to ${route}`, async () => {
      const key = randomUUID();
      const path = await somePath(route);
      const replies = await Promise.all([0, 1, 0, 1, 0, 1].map((node) => create(nodes[node], path, key, body)));
      for (const reply of replies) assert.deepEqual([reply.status, reply.json], [201, replies[0].json]);
      assert.notEqual(secretOf(await create(other, await somePath(route), randomUUID(), body)), secretOf(replies[0]));
    });
  }

  it("compares bodies as JSON, and gives the thing as it now stands", async () => {
    const key = randomUUID();
    const first = await create(server, CARD_GAMES, key, '{"cards": 1, "seed": "x"}');
    await new Session(server, CARD_GAMES, first.json).move("resign");
    const again = await create(other, CARD_GAMES, `"${key}"`, '{"seed":"x","cards":1.0}');
    assert.deepEqual([again.status, again.json.status, secretOf(again)], [201, "resigned", secretOf(first)]);
    assert.equal(again.headers.location, first.headers.location);
    assert.equal((await create(other, CARD_GAMES, key, { cards: 2, seed: "x" })).json.code, "idempotency_key_reused");
  });

  it("belongs to one path and one bearer", async () => {
    const key = randomUUID();
    const made = [
      await create(server, CARD_GAMES, key, {}),
      await create(server, CARD_GAMES, key, {}, await newPlayer(server)),
      await create(server, CARD_GAMES, key, {}, await newPlayer(server)),
      await create(server, "/v1/cards/guessers", key, {}),
    ];
    assert.equal(new Set(made.map(secretOf)).size, made.length);
  });

  it("is honoured where a new request would be refused", async () => {
    const name = uniqueName();
    const contest = await openCardContest(server);
    const player = await newPlayer(server, uniqueName());
    const requests = [
      ["/v1/players", randomUUID(), { name }],
      [CARD_GAMES, randomUUID(), { contest: contest.id, name }],
      [MATCHES, randomUUID(), { cards: 1, ranked: true }, player],
    ];
    const firsts = await Promise.all(requests.map((request) => create(server, ...request)));
    await contest.move("close");
    await playRounds(new Session(server, MATCHES, firsts[2].json), 1);
    for (const [index, [path, key, ...rest]] of requests.entries()) {
      assert.equal((await create(other, path, randomUUID(), ...rest)).status, 409, path);
      assert.equal(secretOf(await create(other, path, key, ...rest)), secretOf(firsts[index]), path);
    }
  });

  it("starts afresh once the thing is gone, or the player has a new key", async () => {
    const key = randomUUID();
    for (const path of [CARD_GAMES, CONTESTS]) {
      const first = await create(server, path, key, CREATIONS[path]);
      await server.delete(first.headers.location, first.json.token);
      const second = await create(other, path, key, CREATIONS[path]);
      assert.equal(second.status, 201);
      assert.notEqual(second.json.id, first.json.id);
    }
    const name = uniqueName();
    await create(server, "/v1/players", key, { name });
    const rekeyed = (await parlor(["player", "rekey", name, "--store", server.store])).stdout.trim();
    assert.equal((await create(other, "/v1/players", key, { name })).json.code, "name_taken");
    await server.delete(ME, rekeyed);
    assert.equal((await create(other, "/v1/players", key, { name })).status, 201);
  });

  it("is not spent by a request that is refused", async () => {
    const key = randomUUID();
    assert.equal((await create(server, CARD_GAMES, key, { answer: "1Z" })).json.code, "bad_hand");
    assert.equal((await create(other, CARD_GAMES, key, { answer: "AS" })).status, 201);
  });

  it("is 16 to 255 visible characters", async () => {
    for (const key of ["k".repeat(15), "k".repeat(256), "with a space in the middle", '""', "é".repeat(20)]) {
      assert.match((await create(server, CARD_GAMES, key, {})).json.detail, /16 to 255 visible/, key);
    }
    for (const key of ["k".repeat(16), `"${"k".repeat(255)}"`]) {
      assert.equal((await create(server, CARD_GAMES, key, {})).status, 201);
    }
  });

  it("is neither stored nor logged, and nor is the token", async () => {
    const key = randomUUID();
    const { json } = await create(server, CARD_GAMES, key, {});
    const kept = server.log + (await (onPostgres ? dump(server.store) : sql(server.store, ".dump")));
    assert.deepEqual([json.id, json.token, key].map((text) => kept.includes(text)), [true, false, false]);
  });
});
