// How soon the last seat of a party hears of a move, alone and among hundreds; what waiting costs; and a class behind one address.
import assert from "node:assert/strict";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

import { parlor } from "../../api/support/binary.js";
import { garden, PIECES } from "../../api/support/garden.js";
import { PARTIES, WATER } from "../../api/support/party.js";
import { metrics } from "../../limits/support/gauges.js";
import { asClient, request, Wire } from "../../limits/support/wire.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const CROWD = 500;
/** A party in the crowd makes a move this often on average, which is brisk for people. */
const CROWDS_PACE = 2000;
const ROUNDS = 20;
const TIMED_PARTIES = 6;
const THINKING_PARTIES = 20;
const IDLE_SECONDS = 10;
const CLASS = { parties: 4, seats: 8, rounds: 8, pace: 500 };
/** The house finds no rule that fits this one, so its every move is of the slowest sort. */
const BAFFLING = "(odd Stone xor Plant above Water) xor (even Grey xor Large leftof Buddha)";

/** A party of people, each of whom holds a request for its next change. */
class Watched {
  #heard = [];
  #wires = [];
  #wake = () => {};

  static async start(client, seats, { withKeys = false } = {}) {
    const party = Object.assign(new Watched(), { client, wire: await Wire.open(client), tokens: [] });
    const { id, token } = await party.post(PARTIES, { rule: WATER, seconds: 3600 });
    party.path = `${PARTIES}/${id}`;
    for (let seat = 0; seat < seats; seat++) {
      const key = withKeys ? (await party.post("/v1/players", {})).key : undefined;
      party.tokens.push((await party.post(`${party.path}/seats`, { name: `Guest ${seat}` }, key)).token);
      party.#watch(seat);
    }
    await party.move("start", {}, token);
    return party;
  }

  async post(path, body, token) {
    if (this.wire.isClosed) this.wire = await Wire.open(this.client); // it lay idle while the others were seated
    const reply = await this.wire.ask(request("POST", path, body, token && { Authorization: `Bearer ${token}` }));
    assert.ok(reply.status < 300, reply.text);
    return reply.json;
  }

  async #watch(seat) {
    for (let tag = '""'; this.#wires;) {
      const wire = (this.#wires[seat] ??= await Wire.open(this.client));
      const reply = await wire.ask(request("GET", `${this.path}?wait=30`, "", { "If-None-Match": tag, "Accept-Encoding": "gzip" }));
      if (!this.#wires) return wire.close();
      assert.ok(reply.status < 400, reply.text);
      // With an older libmicrohttpd a 304 ends its connection.
      if (reply.headers.connection === "close") this.#wires.splice(seat, 1, undefined)[0].close();
      tag = reply.headers.etag;
      this.#heard[seat] = reply.json?.turn ?? this.#heard[seat];
      this.#wake();
    }
  }

  /** Gives the milliseconds until the last seat has heard of it. */
  async move(name, body, token) {
    const began = performance.now();
    const { turn } = await this.post(`${this.path}/${name}`, body, token);
    while (!this.tokens.every((_, seat) => this.#heard[seat] >= turn)) await new Promise((wake) => (this.#wake = wake));
    return performance.now() - began;
  }

  /** Every prediction is wrong, so a round is a garden and its predictions. */
  async play(rounds, pace) {
    const times = [];
    const make = async (...move) => times.push((await sleep(2 * pace * Math.random()), await this.move(...move)));
    for (let round = 1; round <= rounds; round++) {
      await make("gardens", { round, garden: garden({ [round % 16]: PIECES[1 + (round >> 4)] }) }, this.tokens[(round - 1) % this.tokens.length]);
      for (const token of this.tokens) await make("predictions", { round, prediction: "white" }, token);
    }
    for (const wire of [this.wire, ...this.#wires]) wire?.close();
    this.#wires = null;
    return times;
  }
}

/** The crowd has a thread of its own, so that reading its replies does not hold up the party that is timed. */
async function beCrowd(server) {
  setInterval(() => {}, 1000); // wires do not keep a thread alive
  const crowd = [];
  while (crowd.length < CROWD) crowd.push(await Watched.start(asClient(server, 1 + crowd.length), 4));
  crowd.forEach((party) => party.play(199, CROWDS_PACE));
  parentPort.postMessage("playing");
}

async function percentiles(server) {
  const times = [];
  for (let count = 0; count < TIMED_PARTIES; count++) times.push(...(await (await Watched.start(server, 4)).play(ROUNDS, 15)));
  times.sort((first, second) => first - second);
  return [0.5, 0.99].map((share) => times[Math.floor(share * times.length)]);
}

async function hearing() {
  const server = await startParlor();
  const lone = await percentiles(server);
  const row = (title, [middle, tail]) => printRow(title, middle.toFixed(2), tail.toFixed(2), (tail / lone[1]).toFixed(1));
  printHeading("From a move until the last of four seats hears", "Median, ms", "99th percentile, ms", "Ratio to a lone party's");
  row("A lone party", lone);

  const worker = new Worker(new URL(import.meta.url), { workerData: { url: server.url } });
  await once(worker, "message");
  await sleep(CROWDS_PACE);
  row(`Among ${CROWD} parties of four, each with a move every ${CROWDS_PACE / 1000} s`, await percentiles(server));
  await worker.terminate();

  for (let count = 0; count < THINKING_PARTIES; count++) {
    await (await server.open(PARTIES, { rule: BAFFLING, house: ["adept", "adept"], house_seconds: 0 })).move("start");
  }
  row(`Among ${THINKING_PARTIES} parties of house Students who never rest`, await percentiles(server));
  await server.stop();
}

async function shareOfCore(server) {
  const before = (await metrics(server)).cpu_seconds_total;
  await sleep(IDLE_SECONDS * 1000);
  return ((100 * ((await metrics(server)).cpu_seconds_total - before)) / IDLE_SECONDS).toFixed(2);
}

async function waiting() {
  const server = await startParlor();
  const empty = await shareOfCore(server);
  for (let count = 0; count < 2 * CROWD; count++) {
    const party = await server.open(PARTIES, { rule: WATER, seconds: 3600 });
    await server.post(`${party.path}/seats`, { name: "Guest" }, { status: 201 });
    if (count % 2) await party.move("start");
  }
  printHeading("An idle server, % of a core", `With ${whole(2 * CROWD)} parties that wait, half on a running clock`);
  printRow(empty, await shareOfCore(server));
  await server.stop();
}

/** Any refusal fails the run. */
async function classroom() {
  const [, usual] = /--rate-limit .*\((\d+)\)/.exec((await parlor(["serve", "--help"])).stdout);
  const server = await startParlor({ flags: ["--rate-limit", usual] });
  const began = performance.now();
  const parties = Array.from({ length: CLASS.parties }, () => Watched.start(server, CLASS.seats, { withKeys: true }));
  const moves = (await Promise.all(parties.map(async (party) => (await party).play(CLASS.rounds, CLASS.pace)))).flat().length;
  printHeading("Behind one address, under the default limits", "Moves, none refused", "Seconds");
  printRow(`${CLASS.parties} parties of ${CLASS.seats}`, moves, whole((performance.now() - began) / 1000));
  await server.stop();
}

export async function parties() {
  await hearing();
  await waiting();
  await classroom();
}

if (!isMainThread) await beCrowd(workerData);
