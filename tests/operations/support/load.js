// Players who keep moving whatever befalls the server, and remember every answer that they got.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { DECK } from "../../api/support/cards.js";
import { eventually } from "../../api/support/server.js";

export const GAMES = "/v1/cards/games";
export const JOBS = "/v1/dice/jobs";

/** A game that none of the guesses of `wrongGuess` can end. */
export const openGame = (client) => client.open(GAMES, { answer: ["KS", "AS"] });
export const wrongGuess = (turn) => ({ guess: [DECK[turn], DECK[turn + 20]], turn });

/** A job that outlasts any test. */
export const ENDLESS_JOB = { expression: "100d6", samples: 9e9 };

const PLAYERS = 8;
const MOVES_PER_GAME = 10;
const LOST_CONNECTION = ["ECONNREFUSED", "ECONNRESET", "EPIPE"];

export class Load {
  moves = 0;
  #games = [];
  #stopping = false;
  #failure;

  constructor(client) {
    this.client = client;
    const keep = (error) => (this.#failure ??= error);
    this.players = Array.from({ length: PLAYERS }, () => this.#play().catch(keep));
  }

  /** Sends a request until it is answered, as a careful client would. */
  async #insist(path, body, token) {
    for (; !this.#stopping; await sleep(10)) {
      const reply = await this.client.send("POST", path, { body, token }).catch((error) => {
        if (!LOST_CONNECTION.includes(error.code)) throw error;
      });
      if (!reply || reply.status === 503) continue;
      assert.ok(reply.status < 300, `${path}: ${reply.text}`);
      return reply.json;
    }
  }

  async #play() {
    for (let made; (made = await this.#insist(GAMES, { answer: ["KS", "AS"] })); ) {
      const game = { path: `${GAMES}/${made.id}`, answered: [] };
      this.#games.push(game);
      for (let turn = 0; turn < MOVES_PER_GAME; turn++) {
        const reply = await this.#insist(`${game.path}/guesses`, wrongGuess(turn), made.token);
        if (!reply) return;
        assert.equal(reply.turn, turn + 1);
        game.answered.push([reply.guess, reply.feedback]);
        this.moves++;
      }
    }
  }

  /** Waits until that many more moves have been answered. */
  async advance(moves) {
    const goal = this.moves + moves;
    await eventually(() => this.#failure || this.moves >= goal, `${moves} more moves`);
    assert.ifError(this.#failure);
  }

  async stop() {
    this.#stopping = true;
    await Promise.all(this.players);
    assert.ifError(this.#failure);
  }

  /** The moves answered so far, by the path of their game. */
  answered() {
    return new Map(this.#games.map(({ path, answered }) => [path, [...answered]]));
  }
}

/** Load that stops when test `t` ends. */
export function startLoad(t, client) {
  const load = new Load(client);
  t.after(() => load.stop());
  return load;
}

/** Asserts that a server has every one of those moves. */
export async function assertKept(answered, client) {
  for (const [path, moves] of answered) {
    const { history } = await client.get(path);
    const stored = history.map(({ guess, feedback }) => [guess, feedback]);
    assert.deepEqual(stored.slice(0, moves.length), moves, path);
  }
}

/** The value of one of a server's metrics. */
export async function gauge(server, name) {
  const { text } = await server.send("GET", "/metrics");
  return Number(new RegExp(`^parlor_${name} (.+)$`, "m").exec(text)[1]);
}

/** Starts a server that has stopped, at the address that it had. */
export function revive(server, flags = server.flags) {
  return server.start([...flags, "--listen", new URL(server.url).host]);
}
