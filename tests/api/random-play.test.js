// What every kind of session must do, whatever is played. A kind takes part through a file in
// players/ that exports:
//
//   base                      the path that creates it
//   options(random)           options to create it with; a seed is added
//   move(view, random)        [name, body], legal or not; may be async
//   giveaways(reveal, view)   texts that would tell the secret if they were in the view's JSON
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { describe, it } from "node:test";

import { contract, verify } from "./support/binary.js";
import { Random } from "./support/random.js";
import { sharedServer, startServer } from "./support/server.js";

const SESSIONS = 6;
const MOST_MOVES = 25;
const IN_PLAY = ["active", "queued", "running"];

const folder = new URL("players/", import.meta.url);
const players = await Promise.all(readdirSync(folder).map((name) => import(new URL(name, folder))));

/** Makes one move, checks what it did, and gives the view after it. */
async function checkMove(session, view, [name, fields]) {
  const body = { ...fields, turn: view.turn };
  const send = () =>
    session.client.send("POST", `${session.path}/${name}`, { body, token: session.token });
  const reply = await send();
  const next = await session.view();
  if (reply.status === 200) {
    assert.deepEqual([reply.json.turn, reply.json.status], [view.turn + 1, next.status]);
    assert.equal((await send()).text, reply.text, "a retry gets the same reply");
    assert.deepEqual(await session.view(), next, "a retry changes nothing");
  } else {
    assert.ok(reply.status < 500, reply.text);
    if (view.status === "active") assert.deepEqual(next, view, "a refusal changes nothing");
  }
  return next;
}

function checkFairness(player, views, last) {
  if (!last.commitment) return views.forEach((view) => assert.equal(view.seed, last.seed));
  const { seed, secret } = last.reveal;
  assert.equal(createHash("sha256").update(`${seed}:${secret}`).digest("hex"), last.commitment);
  for (const view of views) {
    assert.equal(view.commitment, last.commitment);
    for (const text of [seed, '"reveal"', ...player.giveaways(last.reveal, view)]) {
      assert.ok(!JSON.stringify(view).includes(text), `turn ${view.turn} shows ${text}`);
    }
  }
}

async function play(player, live, reloading, random) {
  const session = await live.open(player.base, { ...player.options(random), seed: random.seed });
  const ending = contract.document.paths[`${player.base}/{id}/resign`] ? "resign" : "cancel";
  const views = [];
  let view = session.first;
  delete view.token;
  while (IN_PLAY.includes(view.status)) {
    views.push(view);
    const move = views.length > MOST_MOVES ? [ending, {}] : await player.move(view, random);
    view = await checkMove(session, view, move);
    if (view.status !== "queued" && view.status !== "running") {
      assert.deepEqual(await reloading.get(session.path), view, "reloaded, it is the same");
    }
  }
  checkFairness(player, views, view);
  const record = await session.record();
  for (const engine of [record.engine, "another"]) {
    const { status, stderr } = await verify({ ...record, engine });
    assert.equal(status, 0, stderr);
  }
}

describe("random play", () => {
  const live = sharedServer();

  it("covers every kind of session", () => {
    const records = Object.keys(contract.document.paths).filter((path) => path.endsWith("/record"));
    assert.deepEqual(players.map(({ base }) => `${base}/{id}/record`).sort(), records.sort());
  });

  for (const player of players) {
    it(player.base, async (t) => {
      // With no room in its table, this one loads a session from the store for every request.
      const flags = ["--table-bytes", 0, "--job-runners", 0];
      const reloading = await startServer(t, { store: live.store, flags });
      for (let round = 0; round < SESSIONS; round++) {
        await play(player, live, reloading, new Random(`${player.base} ${round}`));
      }
    });
  }
});
