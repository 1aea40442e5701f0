// What `parlor verify` makes of the record of a garden game.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertCaught, verify } from "./support/binary.js";
import { GAMES, garden, openUnlocked } from "./support/garden.js";
import { sharedServer } from "./support/server.js";

const SECRET = "atleast 2 Stone";
const TWO_STONES = garden({ 1: "small grey stone", 14: "large black stone" });

describe("a garden game's record", () => {
  const server = sharedServer();

  /** Five gardens, a hint at turn 6, a wrong guess at 7 and the win at 8. */
  async function won() {
    const game = await openUnlocked(server, SECRET);
    await game.move("hints");
    await game.move("guesses", { rule: "atleast 1 Stone" });
    await game.move("guesses", { rule: "not atmost 1 Stone" });
    return game;
  }

  const forgeries = [
    [(r) => (r.secret = "atleast 2 Stone or atleast 16 Water"), /turn 0.*commitment/],
    [(r) => (r.opening.white = r.opening.black), /turn 0/],
    [(r) => (r.options.rule = "atleast 3 Stone"), /turn 0/],
    [(r) => (r.events[1].reply.flag = "white"), /turn 2 .*flag/],
    [(r) => (r.events[2].request.prediction = "white"), /turn 3 .*correct/],
    [(r) => (r.events[5].reply.hints_left = 4), /turn 6 .*hints_left/],
    [(r) => (r.events[6].reply.counterexample.flag = "white"), /turn 7 .*wrong flag/],
    [(r) => Object.assign(r.events[6].reply.counterexample, { garden: TWO_STONES, flag: "white" }), /turn 7 .*agree/],
    [(r) => (r.events[6].reply.counterexample = null), /turn 7 .*counterexample/],
    [(r) => (r.events[6].reply.refuted_by = []), /turn 7 .*refuted_by/],
    [(r) => (r.events[7].request.rule = "Stone leftof Stone"), /turn 8 .*not equivalent/],
    [(r) => (r.events[7].reply.score.hints = 0), /turn 8 .*score/],
    [(r) => (r.events[7].reply.reveal.rule = "atleast 1 Water"), /turn 8 .*(reveal|rule)/],
  ];

  it("has every fact checked, whatever engine wrote it", async () => {
    const own = await (await won()).record();
    for (const record of [own, { ...own, engine: "another" }]) {
      assert.equal((await verify(record)).status, 0);
      for (const [forge, says] of forgeries) await assertCaught(record, forge, says);
    }
  });

  it("has the Master's choices replayed only by the engine that made them", async () => {
    const record = await (await won()).record();
    const choices = [
      [(r) => (r.opening.white = TWO_STONES), /turn 0/],
      [(r) => (r.events[5].reply.text = "The rule is short."), /turn 6/],
      [(r) => (r.events[6].reply.counterexample.garden = garden({ 9: "large grey stone" })), /turn 7/],
    ];
    for (const [choose, says] of choices) await assertCaught(record, choose, says);
    choices.forEach(([choose]) => choose(record));
    const { status, stderr } = await verify({ ...record, engine: "another" });
    assert.equal(status, 0, stderr);
  });

  it("may have another engine's wording of the rule", async () => {
    const game = await server.open(GAMES, { rule: SECRET });
    await game.move("resign");
    const record = { ...(await game.record()), engine: "another" };
    record.events[0].reply.reveal.sentence = "There are two stones or more.";
    const { status, stderr } = await verify(record);
    assert.equal(status, 0, stderr);
    await assertCaught(record, (r) => (r.events[0].reply.score.gardens = 1), /turn 1 .*score/);
  });

  it("holds a game that is lost at the 500th move", async () => {
    const game = await openUnlocked(server, SECRET);
    const guess = () => game.move("guesses", { rule: "atleast 1 Water" });
    for (let turn = 6; turn < 500; turn++) assert.equal((await guess()).status, "active");
    const last = await guess();
    assert.deepEqual([last.status, last.moves_left, last.reveal.rule], ["lost", 0, SECRET]);
    const { table } = await game.view();
    assert.equal(new Set(table.map((entry) => String(entry.garden))).size, 502);
    assert.match((await verify(await game.record())).stdout, /500 turns is sound/);
  });
});

describe("a record that spans versions", () => {
  const server = sharedServer();
  const OLD = "2+another";

  it("has each event held to the engine that made it", async () => {
    const game = await openUnlocked(server, SECRET);
    await game.move("hints");
    await game.move("resign");
    const own = await game.record();
    const reworded = (record) => (record.events[5].reply.text = "The rule is short.");
    const madeBy = (opener, hinter) => {
      const events = own.events.map((event, at) => ({ ...event, engine: at === 5 ? hinter : own.engine }));
      return structuredClone({ ...own, engine: opener, events });
    };
    await assertCaught(madeBy(OLD, own.engine), reworded, /turn 6/);
    const record = madeBy(own.engine, OLD);
    reworded(record);
    assert.equal((await verify(record)).status, 0);
    await assertCaught(record, (r) => (r.events[5].reply.hints_left = 4), /turn 6 .*hints_left/);
    await assertCaught(record, (r) => (r.opening.white = TWO_STONES), /turn 0/);
  });

  it("may lack a field only if its engine had none, and may never have it wrong", async () => {
    const game = await openUnlocked(server, SECRET);
    await game.move("guesses", { rule: SECRET });
    const own = await game.record();
    const withoutStrokes = (record) => delete record.events[5].reply.score.strokes;
    const old = structuredClone({ ...own, engine: OLD });
    await assertCaught(old, (r) => r.events[5].reply.score.strokes--, /turn 6 .*score/);
    withoutStrokes(old);
    assert.equal((await verify(old)).status, 0);
    await assertCaught(own, withoutStrokes, /turn 6 .*score/);
    await assertCaught(own, (r) => (r.events[5].reply.bonus = 1), /turn 6 .*bonus/);
  });
});
