import assert from "node:assert/strict";

import { randomGarden } from "../support/garden.js";
import { PARTIES } from "../support/party.js";
import { giveaways as gameGiveaways, options as gameOptions } from "./garden-game.js";

const OPPOSITE = { white: "black", black: "white" };

export const base = PARTIES;
export const ending = "end";
/** It is taken only from someone who has let a clock run out. */
export const needsClock = "return";

// Wrong guesses, which no option has as its secret.
const GUESSES = ["odd Water in Top", "exactly 7 Plant", "atleast 1 Stoen"];

export const options = (random) => ({ ...gameOptions(random), seconds: 3600 });
export const giveaways = gameGiveaways;

export function move({ status, phase, round, seats, on_turn: onTurn, table }, random, { guests }) {
  if (status === "waiting" && random.below(3)) return ["start", {}];
  const isFitting = phase && random.below(6);
  const name = isFitting ? { build: "gardens", predict: "predictions", guess: random.pick(["guesses", "pass"]) }[phase]
    : random.pick(["gardens", "predictions", "guesses", "pass", "return"]);
  const awaited = phase === "predict" ? seats.find(({ predicted }) => !predicted).seat : onTurn;
  const fields = {
    gardens: { garden: table.length && !random.below(8) ? random.pick(table).garden : randomGarden(random) },
    predictions: { prediction: random.pick(["white", "black"]) },
    guesses: { rule: random.pick(GUESSES) },
  }[name];
  return [name, { ...fields, round: random.below(10) ? round ?? 1 : 1 }, guests[isFitting ? awaited : random.below(guests.length)]];
}

/** Makes the same party with every pending prediction turned round. Nothing that anyone can read may tell the two apart. */
async function checkPredictionsAreSecret({ server, session, options: given, made, guests, view }) {
  const twin = await server.open(PARTIES, given);
  const tokens = new Map([[undefined, twin.token]]);
  const lastBuild = made.findLastIndex(([name]) => name === "gardens");
  for (const [at, [name, fields, guest]] of made.entries()) {
    const body = at > lastBuild && name === "predictions" ? { ...fields, prediction: OPPOSITE[fields.prediction] } : fields;
    const reply = await server.send(name.includes("/") ? "DELETE" : "POST", `${twin.path}/${name}`, { body, token: tokens.get(guest) });
    assert.ok(reply.status < 300, reply.text);
    if (name === "seats") tokens.set(guests[reply.json.seat], reply.json.token);
  }
  const waiting = view.seats.find(({ predicted }) => !predicted).seat;
  const heard = async ({ path, id, token: host }, seatToken) => {
    const replies = [await server.send("POST", `${path}/pass`, { token: seatToken })];
    for (const token of [undefined, host, seatToken]) {
      for (const part of ["", "/record"]) replies.push(await server.send("GET", path + part, { token }));
    }
    return replies.map(({ status, text }) => `${status} ${text}`.replaceAll(id, "").replaceAll(/\d{4}-[\d-]+T[\d:.]+Z/g, ""));
  };
  assert.deepEqual(await heard(twin, tokens.get(guests[waiting])), await heard(session, guests[waiting]));
  assert.doesNotMatch(server.log, /prediction\W+(white|black)/);
}

export async function between(game, random) {
  const { server, session, view, guests, made, accepted } = game;
  if (view.reveal) return game.move(["next", { party: session.id }]);
  if (view.seats.some(({ predicted }) => predicted) && random.below(3) === 0) await checkPredictionsAreSecret(game);
  const chance = random.below(15);
  if (view.seats.length < 2 || chance === 0) {
    const body = { name: `Guest ${guests.length}` };
    guests.push((await server.post(`${session.path}/seats`, body, { status: 201 })).token);
    made.push(["seats", body]);
    accepted.add("seats");
  } else if (chance === 1) {
    const { seat } = random.pick(view.seats);
    await server.delete(`${session.path}/seats/${seat}`, guests[seat]);
    made.push([`seats/${seat}`, undefined, guests[seat]]);
  }
  game.view = await session.view();
}
