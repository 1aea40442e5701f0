// Garden parties: what random play does not reach, which is the clocks, the house, other nodes and forged records.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { verify } from "./support/binary.js";
import { ME, newPlayer, uniqueName } from "./support/company.js";
import { PARTIES, Party, WATER } from "./support/party.js";
import { sharedServer, startServer } from "./support/server.js";

/** It is WATER on any garden that these tests build, but the house will not soon guess it. */
const NEARLY_WATER = `${WATER} xor atleast 15 Stone`;

const column = (view, name) => view.seats.map((seat) => seat[name]);

async function assertVerifies(record) {
  for (const engine of [record.engine, "another"]) {
    const { status, stderr } = await verify({ ...record, engine });
    assert.equal(status, 0, stderr);
  }
}

describe("a garden party", () => {
  const server = sharedServer();

  it("does not list its host as a guest, even in a seat", async () => {
    const [party, key] = [await Party.start(server, 1), await newPlayer(server, uniqueName())];
    await server.send("POST", `${party.path}/seats`, { body: {}, token: key });
    await server.send("POST", `${ME}/sessions`, { body: { token: party.host.token }, token: key });
    assert.deepEqual((await server.get(`${ME}/sessions`, key)).sessions.map(({ guest }) => guest), [undefined]);
  });

  it("seats a player by their key, once, and lists the party as theirs", async () => {
    const [party, name] = [await Party.start(server, 1), uniqueName()];
    const key = await newPlayer(server, name);
    const sit = (body, token, headers) => server.send("POST", `${party.path}/seats`, { body, token, headers });
    const headers = { "Idempotency-Key": `${name}-sits-down-just-once`.replaceAll(/\W/g, "-") };
    const [first, again] = [await sit({}, key, headers), await sit({}, key, headers)];
    assert.deepEqual([first.status, first.json.seat, again.json.seat, again.json.token], [201, 1, 1, first.json.token]);
    assert.deepEqual(column(await party.view(), "name"), ["Guest 0", name]);
    const { json: twice } = await sit({ name: "Twin" }, key);
    assert.deepEqual([twice.code, twice.seat], ["already_seated", 1]);
    assert.deepEqual((await server.get(`${ME}/sessions`, key)).sessions.map(({ url, status, guest }) => [url, status, guest]), [[party.path, "active", true]]);
    await server.refused(`${party.path}/end`, {}, 401, "unauthorized", key);

    await server.delete(`${party.path}/seats/1`, key);
    await server.delete(`${party.path}/seats/1`, key);
    assert.equal(await server.outcome("DELETE", `${party.path}/seats/9`, { token: party.host.token }), "not_found");
    const { json: back } = await sit({}, key);
    assert.deepEqual([back.seat, back.left], [2, [{ seat: 1, name }]]);
  });

  it("is drawn as text, with whose move it is", async () => {
    const party = await Party.start(server, 1);
    const text = async () => (await server.send("GET", `${party.path}?format=text`)).text;
    assert.match(await text(), /^Garden 0: white, shown by the Master\n\+-[^]*\nSeat 0: Guest 0\. Pebbles: 0\.\nRound 1: seat 0 may build\.\n$/);
    for (const rule of ["atleast 2 Water", WATER]) {
      await party.build(0);
      assert.match(await text(), /predict this garden's flag\.\n\+-/);
      await party.predictRightly(0);
      assert.doesNotMatch(await text(), /^Rule: /m);
      await party.act(0, "guesses", { rule });
    }
    assert.match(await text(), /^Garden 2: black, built by seat 0$/m);
    assert.match(await text(), /2 Water\. Wrong: see garden 3\.\nGuess: atleast 1 Water\. Right\.\nRule: atleast 1 Water\n[^]*won by seat 0\.\n$/);
  });

  it("refuses a name that is missing, taken or the house's", async () => {
    const party = await Party.start(server, 1, { house: ["adept", "adept"], house_seconds: 10 });
    assert.deepEqual(column(await party.view(), "name"), ["House adept", "House adept 2", "Guest 0"]);
    for (const [name, code] of [[undefined, "bad_request"], [" ", "bad_request"], ["House adept", "bad_request"], [" GUEST  0", "name_taken"]]) {
      const { json } = await server.send("POST", `${party.path}/seats`, { body: { name } });
      assert.deepEqual([json.code, json.pointer], [code, "/name"], name);
    }
  });

  it("forgets the name of a player who is erased, and still verifies", async () => {
    const [party, name] = [await Party.start(server, 1), uniqueName()];
    const key = await newPlayer(server, name);
    await party.sit(undefined, key);
    await party.host.move("end");
    await server.delete(ME, key);
    const record = await party.host.record();
    assert.ok(!JSON.stringify([await party.view(), record]).includes(name));
    await assertVerifies(record);
  });

  it("goes on waiting when its only guest leaves before the start", async () => {
    const party = new Party(await server.open(PARTIES));
    await party.leave(await party.sit("Early"));
    assert.equal((await party.view()).status, "waiting");
    await party.host.refused("start", {}, 409, "no_students");
  });

  it("lets the house say what it suspects, but not before a person", async () => {
    const party = await Party.start(server, 0, { house: ["adept"], house_seconds: 0, house_aloud: true });
    const { seats, winner, guesses } = await party.until(({ status }) => status === "won");
    assert.deepEqual([winner, seats[0].suspects.rule], [0, guesses.at(-1).rule]);
    await assertVerifies(await party.host.record());

    const overheard = await Party.start(server, 1, { house: ["adept"], house_seconds: 0, house_aloud: true });
    assert.doesNotMatch(JSON.stringify(await overheard.until(({ seats: [house] }) => house.predicted)), /suspects/);
  });

  it("names the party that follows, once, and only when it is over", async () => {
    const [party, later] = [await Party.start(server, 1), await server.open(PARTIES)];
    await party.host.refused("next", { party: later.id }, 409, "session_active");
    await party.host.move("end");
    await party.host.refused("next", { party: "../../players/me" }, 400, "bad_request");
    await server.refused(`${party.path}/next`, { party: later.id }, 401, "unauthorized", party.tokens[0]);
    const [heard] = await Promise.all([party.until(({ next }) => next), party.host.move("next", { party: later.id })]);
    assert.deepEqual([heard.next, heard.status], [later.id, "ended"]);
    assert.deepEqual(await party.host.move("next", { party: later.id }), heard);
    await party.host.refused("next", { party: party.host.id }, 409, "session_over");
  });

  it("has a record in which no flag, pebble, turn or winner can be changed", async () => {
    const party = await Party.start(server, 2, { rule: NEARLY_WATER, house: ["novice"], house_seconds: 0 });
    await party.until(({ phase }) => phase === "predict");
    for (const seat of [1, 2]) await party.predictRightly(seat);
    await party.until(({ round }) => round === 2);
    await party.build(1);
    for (const seat of [1, 2]) await party.predictRightly(seat);
    await party.until(({ phase }) => phase === "guess");
    for (const rule of ["odd Water", NEARLY_WATER]) await party.act(1, "guesses", { rule });
    const record = await party.host.record();
    await assertVerifies(record);

    const flipped = (flag) => (flag === "white" ? "black" : "white");
    const first = (events, move) => events.find((event) => event.move === move);
    const forgeries = {
      flag: (events) => ((reply) => (reply.flag = flipped(reply.flag)))(events.find(({ reply }) => reply.flag).reply),
      prediction: (events) => ((request) => (request.prediction = flipped(request.prediction)))(first(events, "predictions").request),
      pebbles: (events) => first(events, "guesses").reply.pebbles[1]++,
      builder: (events) => first(events, "gardens").seat++,
      "house's seat": (events) => first(events, "house").reply.seat++,
      counterexample: (events) => ((shown) => (shown.flag = flipped(shown.flag)))(first(events, "guesses").reply.counterexample),
      winner: (events) => events.at(-1).reply.winner++,
      guesser: (events) => events.at(-1).seat++,
      "winning guess": (events) => (events.at(-1).request.rule = "atleast 2 Water"),
      "revealed rule": (events) => (events.at(-1).reply.reveal.rule = WATER),
      lateness: (events) => (first(events, "gardens").made_at = "2999-01-01T00:00:00.000Z"),
    };
    for (const [name, forge] of Object.entries(forgeries)) {
      const events = structuredClone(record.events);
      forge(events);
      for (const engine of [record.engine, "another"]) assert.equal((await verify({ ...record, events, engine })).status, 1, `${name}, ${engine}`);
    }
  });

  it("is one party on two nodes, each of which takes predictions and tells of the other's", async (t) => {
    const other = await startServer(t, { store: server.store });
    const party = await Party.start(server, 6, { rule: NEARLY_WATER, house: ["adept", "novice"], house_seconds: 0 });
    for (const round of [1, 2]) {
      await party.until((view) => view.round === round && view.phase === "predict", other);
      await Promise.all([2, 3, 4, 5, 6, 7].map((seat) => party.act(seat, "predictions", { round, prediction: "white" }, seat % 2 ? other : server)));
    }
    const { table } = await party.until(({ round }) => round === 3, other);
    assert.deepEqual(table.filter(({ by }) => by === "student").map(({ predictions }) => predictions.length), [8, 8]);
    await party.host.move("end");
    await assertVerifies(await party.host.record());
  });

  it("keeps its clock and its house going after a crash, and makes each of their moves once", async (t) => {
    const crashing = await startServer(t);
    const party = await Party.start(crashing, 1, { house: ["adept"], house_seconds: 1, seconds: 2 });
    await crashing.restart();
    await startServer(t, { store: crashing.store });
    const paused = await party.until(({ seats, deadline }) => seats[1].away && !deadline);
    assert.deepEqual([paused.round, paused.phase, paused.on_turn], [3, "build", 0]);
    assert.deepEqual(column(await party.act(1, "return"), "away"), [false, false]);
    await party.host.move("end");
    const record = await party.host.record();
    assert.equal(record.events.filter(({ move }) => move === "time_out").length, 2);
    await assertVerifies(record);
  });
});
