// What every kind of session must do, whatever is played. A kind takes part through a file in
// players/ that exports:
//
//   base                      the path that creates it
//   options(random)           options to create it with; a seed is added
//   move(view, random)        [name, body], legal or not; may be async
//   giveaways(reveal, view)   texts that would tell the secret if they were in a reply's JSON
//   contestKind               if contests can be of this kind, its name
//
// A kind with seats also exports these, and its `move` gets the game as well, and may give a seat's token third:
//
//   ending                    the move that ends it
//   needsClock                a move that changes nothing unless time has run out, which here it never does
//   between(game, random)     takes and gives up seats, and makes its own checks, before each move and after the last
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { describe, it } from "node:test";

import { contract, verify } from "./support/binary.js";
import { CONTESTS, ME, newPlayer } from "./support/company.js";
import { Random } from "./support/random.js";
import { sharedServer, startServer } from "./support/server.js";

const SESSIONS = 6;
const MOST_MOVES = 25;
const IN_PLAY = ["waiting", "active", "queued", "running"];
const { paths } = contract.document;

const folder = new URL("players/", import.meta.url);
const players = await Promise.all(readdirSync(folder).map((name) => import(new URL(name, folder))));

const movesOf = (base) =>
  Object.keys(paths).filter((path) => path.startsWith(`${base}/{id}/`) && paths[path].post).map((path) => path.split("/").at(-1));

/** One session, played at random while all that the server says of it is kept. */
class Game {
  /** Replies from while it was in play, each with the view of that moment. */
  heard = [];
  accepted = new Set();
  /** The seats' tokens, and each move that was made with the token that made it. */
  guests = [];
  made = [];

  static async begin(player, server, random, inContest) {
    const [key, stranger] = [await newPlayer(server), await newPlayer(server)];
    const options = { ...player.options(random), seed: random.seed };
    const contest = inContest ? await server.open(CONTESTS, { kind: player.contestKind, options }, key) : null;
    const session = await server.open(player.base, contest ? { contest: contest.id, name: "Sam" } : options, key);
    const view = { ...session.first };
    delete view.token;
    delete view.owned;
    return Object.assign(new Game(), { server, key, stranger, contest, session, view, options });
  }

  hear(reply) {
    this.heard.push([JSON.stringify(reply.headers) + reply.text, this.view]);
    return reply;
  }

  /** Makes one move, and checks what it did. */
  async move([name, fields, guest]) {
    const { session, view } = this;
    const body = { ...fields, turn: view.turn };
    const send = (token) => this.server.send("POST", `${session.path}/${name}`, { body, token });
    assert.equal(this.hear(await send(this.stranger)).status, 401);
    const reply = await send(guest ?? session.token);
    this.view = await session.view();
    if (reply.status === 200 && this.guests.length > 0 && reply.json.turn === view.turn) {
      assert.deepEqual([reply.json, this.view], [view, view], "a seat's repeat changes nothing");
    } else if (reply.status === 200) {
      this.accepted.add(name);
      this.made.push([name, fields, guest]);
      assert.deepEqual([reply.json.turn, reply.json.status], [view.turn + 1, this.view.status]);
      assert.equal((await send(guest ?? this.key)).text, reply.text, "a retry gets the same reply");
      assert.equal(this.hear(await send(undefined)).status, 401, "but only with the token");
      assert.deepEqual(await session.view(), this.view, "a retry changes nothing");
    } else {
      assert.ok(reply.status < 500, reply.text);
      if (view.status === "active") assert.deepEqual(this.view, view, "a refusal changes nothing");
    }
    if (IN_PLAY.includes(this.view.status)) this.hear(reply);
  }

  /** Asks every route that reads, with each id, in each format and as each caller. */
  async askEverywhere() {
    const ids = [this.session.id, ...(this.contest ? [this.contest.id] : [])];
    for (const [path, { get }] of Object.entries(paths)) {
      if (!get || path === "/v1/openapi.json") continue;
      const formats = get.parameters?.map((each) => contract.resolve(each)).find(({ name }) => name === "format");
      const targets = new Set(ids.map((id) => path.replace("{id}", id)));
      for (const query of formats?.schema.enum.map((format) => `?format=${format}`) ?? [""]) {
        for (const target of targets) {
          for (const token of [undefined, this.stranger, this.key]) this.hear(await this.server.send("GET", target + query, { token }));
        }
      }
    }
  }

  checkSecrecy(player) {
    const { commitment, reveal } = this.view;
    if (commitment) {
      assert.equal(createHash("sha256").update(`${reveal.seed}:${reveal.secret}`).digest("hex"), commitment);
    }
    const bearers = [this.session.token, this.key, this.stranger, ...this.guests, ...(this.contest ? [this.contest.token] : [])];
    for (const [text, view] of this.heard) {
      assert.deepEqual([view.commitment, commitment || view.seed], [commitment, commitment || this.view.seed]);
      const secrets = commitment ? [reveal.seed, '"reveal"', ...player.giveaways(reveal, view)] : [];
      for (const secret of [...bearers, ...secrets]) {
        assert.ok(!text.includes(secret), `at turn ${view.turn}, ${secret} is in ${text.slice(0, 600)}`);
      }
    }
  }
}

async function play(game, player, reloading, random) {
  const { session } = game;
  const ending = player.ending ?? (movesOf(player.base).includes("resign") ? "resign" : "cancel");
  const surveyAt = random.below(3);
  for (let count = 0; IN_PLAY.includes(game.view.status); count++) {
    await player.between?.(game, random);
    game.hear({ text: JSON.stringify(game.view) });
    if (count === surveyAt) await game.askEverywhere();
    await game.move(count >= MOST_MOVES ? [ending, {}] : await player.move(game.view, random, game));
    if (!["queued", "running"].includes(game.view.status)) {
      assert.deepEqual(await reloading.get(session.path, game.key), game.view, "reloaded, it is the same");
    }
  }
  await player.between?.(game, random);
  game.checkSecrecy(player);
  const [item] = (await reloading.get(`${ME}/sessions`, game.key)).sessions;
  assert.deepEqual([item.status, item.turn, item.score], [game.view.status, game.view.turn, game.view.score]);
  const record = await session.record();
  for (const engine of [record.engine, "another"]) {
    const { status, stderr } = await verify({ ...record, engine });
    assert.equal(status, 0, stderr);
  }
}

describe("random play", () => {
  const live = sharedServer();

  it("covers every kind of session", () => {
    const records = Object.keys(paths).filter((path) => path.endsWith("/record"));
    assert.deepEqual(players.map(({ base }) => `${base}/{id}/record`).sort(), records.sort());
  });

  for (const player of players) {
    it(player.base, async (t) => {
      // With no room in its table, this one loads a session from the store for every request.
      const flags = ["--table-bytes", 0, "--job-runners", 0];
      const reloading = await startServer(t, { store: live.store, flags });
      const untried = new Set(movesOf(player.base).filter((name) => name !== "resign" && name !== player.needsClock));
      for (let round = 0; round < SESSIONS; round++) {
        const random = new Random(`${player.base} ${round}`);
        const game = await Game.begin(player, live, random, player.contestKind && round % 2);
        await play(game, player, reloading, random);
        game.accepted.forEach((name) => untried.delete(name));
      }
      assert.deepEqual([...untried], [], "each move is accepted at some point");
    });
  }
});
