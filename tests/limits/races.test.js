// Everything at once, on a table so small that sessions are evicted all the time. The outcomes are
// checked here; `./dev races` adds ThreadSanitizer.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { Random } from "../api/support/random.js";
import { sharedServer } from "../api/support/server.js";
import { untilGauge } from "./support/gauges.js";
import { Wire, moveRequest, request } from "./support/wire.js";
import { ENDLESS, JOBS, MISS, openGame } from "./support/work.js";

const ROUNDS = 12;
const MATCHES = "/v1/cards/matches";
const RIVALS = ["2C 3C", "4D 5D", "6H 7H", "8S 9S"];

const post = (session, name, body) =>
  session.client.send("POST", `${session.path}/${name}`, { body, token: session.token });
const look = (session, query = "") => session.client.send("GET", session.path + query);
const remove = (session) => session.client.send("DELETE", session.path, { token: session.token });

function assertAmong(replies, statuses) {
  for (const { status, text } of replies) assert.ok(statuses.includes(status), text);
}

async function racingMoves(server) {
  const game = await openGame(server);
  const winners = [];
  for (let turn = 0; turn < 3; turn++) {
    const moves = RIVALS.map((guess) => post(game, "guesses", { guess, turn }));
    const [view, ...replies] = await Promise.all([game.view(), ...moves]);
    assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 409, 409, 409]);
    assert.equal(view.history.length, view.turn);
    winners.push(replies.find(({ status }) => status === 200).json.guess);
  }
  assert.deepEqual((await game.view()).history.map(({ guess }) => guess), winners);
}

async function racingRetries(server) {
  const game = await openGame(server);
  const replies = await Promise.all(RIVALS.map(() => game.move("guesses", { ...MISS, turn: 0 })));
  replies.forEach((reply) => assert.deepEqual(reply, replies[0]));
  assert.equal((await game.view()).turn, 1);
}

async function deleteAmidMoves(server) {
  const game = await openGame(server);
  const others = [post(game, "guesses", MISS), look(game), post(game, "resign"), look(game, "/record")];
  const deletes = await Promise.all([remove(game), remove(game)]);
  assert.deepEqual(deletes.map(({ status }) => status).sort(), [204, 404]);
  assertAmong(await Promise.all(others), [200, 404, 409]);
  assertAmong([await look(game)], [404]);
}

async function racingRankedMatches(server, random) {
  const { key } = await server.post("/v1/players", { name: `Racer ${random.below(2 ** 40)}` }, { status: 201 });
  const options = { body: { cards: 1, ranked: true }, token: key };
  const replies = await Promise.all(RIVALS.map(() => server.send("POST", MATCHES, options)));
  assertAmong(replies, [201, 409]);
  const ids = new Set(replies.map(({ json }) => json.id));
  const resigns = [...ids].map((id) => server.send("POST", `${MATCHES}/${id}/resign`, { token: key }));
  await server.get("/v1/cards/leaderboard?cards=1");
  assert.equal((await Promise.all(resigns)).filter(({ status }) => status === 200).length, 1);
}

async function cancelAgainstFinish(server, random) {
  const job = await server.open(JOBS, { expression: "4d6kh3", samples: 1 + random.below(300000) });
  const waits = RIVALS.map(() => look(job, "?wait=30"));
  await look(job);
  const cancel = await post(job, "cancel");
  const ending = cancel.status === 200 ? "cancelled" : "finished";
  for (const { json } of await Promise.all(waits)) assert.equal(json.status, ending);
  assert.equal((await job.record()).events.length, 1);
}

async function deleteRunningJob(server) {
  const job = await server.open(JOBS, ENDLESS);
  const wait = look(job, "?wait=30");
  await look(job, "?wait=0.02");
  assertAmong([await remove(job)], [204]);
  assertAmong([await wait], [404]);
}

async function jobAgainstCall(server, random) {
  const options = { expression: "(1d4)d6!", samples: 50000, seed: random.below(1000) };
  const job = await server.open(JOBS, options);
  const [view, estimate] = await Promise.all([look(job, "?wait=30"), server.post("/v1/dice/estimate", options)]);
  assert.deepEqual(view.json.estimate, estimate);
}

/** The libraries under the engine keep state of their own. */
async function twinComputations(server, random) {
  const seed = random.below(1000);
  for (const [path, body] of [
    ["/v1/dice/estimate", { expression: "30d20kh10", weights: true }],
    ["/v1/cards/solve", { answer: "2C 7H KS" }],
    ["/v1/garden/compare", { a: "Water above Plant", b: "atleast 2 Water", seed }],
    ["/v1/garden/rules", { level: 1 + (seed % 5), seed }],
  ]) {
    const [first, second] = await Promise.all([server.post(path, body), server.post(path, body)]);
    assert.deepEqual(first, second);
  }
}

async function leavingClients(server) {
  const game = await openGame(server);
  for (const text of [moveRequest(game, "guesses", MISS), request("GET", "/metrics")]) {
    (await Wire.open(server, text)).socket.resetAndDestroy();
  }
  assert.ok((await game.move("resign")).turn <= 2);
}

describe("races", () => {
  const server = sharedServer({ flags: ["--table-bytes", 4000, "--jobs-per-client", 100, "--job-threads", 2] });

  it("end as if the requests had come one at a time", async () => {
    const contests = [racingMoves, racingMoves, racingRetries, deleteAmidMoves, racingRankedMatches,
      cancelAgainstFinish, deleteRunningJob, jobAgainstCall, twinComputations, leavingClients];
    await Promise.all(
      contests.map(async (contest) => {
        const random = new Random(contest.name);
        for (let round = 0; round < ROUNDS; round++) await contest(server, random);
      }),
    );
    await untilGauge(server, "running_jobs", 0);
    await untilGauge(server, "held_requests", 0);
  });
});
