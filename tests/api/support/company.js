// Players, contests and nodes, for tests of playing with others.
import { randomUUID } from "node:crypto";
import { after, before } from "node:test";

import { Session } from "./client.js";
import { Server } from "./server.js";

export const ME = "/v1/players/me";
export const CONTESTS = "/v1/contests";
export const CARD_GAMES = "/v1/cards/games";
export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** The key of a new player, who has no name unless one is given. */
export async function newPlayer(server, name) {
  return (await server.post("/v1/players", { name }, { status: 201 })).key;
}

export const uniqueName = () => `player ${randomUUID().slice(0, 8)}`;

/** Two servers on one store, for all the tests of the enclosing `describe`. */
export function twoNodes(options) {
  const nodes = [new Server(options), new Server(options)];
  before(async () => {
    nodes[1].store = (await nodes[0].start()).store;
    await nodes[1].start();
  });
  after(() => Promise.all(nodes.map((node) => node.stop())));
  return nodes;
}

/** The same session, reached through another server. */
export const through = (server, session) => new Session(server, session.path.replace(/\/\w+$/, ""), session.first);

/** A contest whose answer is the ace of spades. */
export function openCardContest(server, more = {}, key = undefined) {
  return server.open(CONTESTS, { kind: "card_game", options: { answer: "AS" }, ...more }, key);
}

export const enter = (contest, name, key, server = contest.client) =>
  server.open(CARD_GAMES, { contest: contest.id, name }, key);

/** Wins an entry of such a contest with that many guesses. */
export async function winIn(game, guesses) {
  for (let miss = 2; miss <= guesses; miss++) await game.move("guesses", { guess: `${miss}C` });
  return game.move("guesses", { guess: "AS" });
}

export async function standings(contest, query = "") {
  const { entries } = await contest.client.get(`${contest.path}/standings${query}`);
  return entries.map(({ rank, name, status, score }) => [rank, name, status, score]);
}

/** The flags that make a server's clock read that time, which must not be past. */
export const clockAt = (time) => ["--clock-ahead", Math.ceil((new Date(time) - Date.now()) / 1000)];
