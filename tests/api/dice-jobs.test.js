// Estimates and programs as jobs, and their records.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { verify } from "./support/binary.js";
import { eventually, sharedServer, startServer } from "./support/server.js";

const JOBS = "/v1/dice/jobs";
const ESTIMATE = "/v1/dice/estimate";
const SAMPLED = { expression: "(d3)d6!!kh2", samples: 200000, seed: "job", quantiles: [0.5, 1] };
const EXACT = { expression: "{n}: {n}d6dl", args: [5], weights: true };
const POOLED = { expression: "let {p} = 5d6; {p} largest set given ({p} keep highest) == 6" };
const TRUNCATED = { expression: "2d6!", tail: 1e-6 };

const ended = (job) => job.client.get(`${job.path}?wait=30`);

async function recordOf(server, request) {
  const job = await server.open(JOBS, request);
  assert.equal((await ended(job)).status, "finished");
  return job.record();
}

/** What `parlor verify` says of a record once `change` has been at its estimate; "" if sound. */
async function complaint(record, engine, change = () => {}) {
  const copy = structuredClone({ ...record, engine });
  change(copy.events[0].reply.estimate, copy);
  const { status, stderr } = await verify(copy);
  assert.equal(status, stderr ? 1 : 0, stderr);
  return stderr;
}

describe("dice jobs", () => {
  const server = sharedServer();

  for (const request of [SAMPLED, EXACT, POOLED, { ...POOLED, samples: 5000, seed: "job" }, TRUNCATED]) {
    it(`give what a call gives for ${request.expression}`, async () => {
      const job = await server.open(JOBS, request);
      assert.deepEqual([job.first.status, job.first.progress], ["queued", 0]);
      const view = await ended(job);
      assert.deepEqual([view.status, view.progress, view.turn], ["finished", 1, 1]);
      assert.deepEqual(view.estimate, await server.post(ESTIMATE, request));
      await job.refused("cancel", {}, 409, "session_over");
    });
  }

  for (const request of [
    { expression: "100d6", samples: 5e9 },
    { expression: "400d100kh200", method: "exact" },
    { program: "function: f S:s { result: 1@S } output [f 30d12]" },
  ]) {
    it(`show progress and can be cancelled: ${request.expression ?? request.program}`, async () => {
      const job = await server.open(JOBS, request);
      await eventually(async () => (await job.view()).progress > 0);
      assert.deepEqual(await job.move("cancel"), { turn: 1, status: "cancelled" });
      assert.equal((await job.view()).estimate, undefined);
      assert.equal((await verify(await job.record())).status, 0);
    });
  }

  it("run a program, and have a record that can be checked", async () => {
    const request = { program: "output [explode d3] output 90d6 / (d2 - 1) output {}", quantiles: [0, 0.5] };
    const job = await server.open(JOBS, request);
    const view = await ended(job);
    assert.deepEqual(view.options, { ...request, outcomes: true });
    assert.deepEqual(view.program, await server.post("/v1/dice/programs", request));
    const record = await job.record();
    for (const engine of [record.engine, "0.0.1"]) {
      assert.equal(await complaint(record, engine), "");
      const forge = (_, copy) => (copy.events[0].reply.program.outputs[0].outcomes[1].probability += 1e-6);
      assert.match(await complaint(record, engine, forge), /`outputs`/);
    }
  });

  it("fail at the line of a program's mistake, and take a program alone", async () => {
    const job = await server.open(JOBS, { program: "\noutput X" });
    const { status, problem } = await ended(job);
    assert.deepEqual([status, problem.code, problem.line], ["failed", "bad_program", 2]);
    assert.equal((await verify(await job.record())).status, 0);
    for (const [request, pointer] of [
      [{}, "/expression"],
      [{ program: "output 1", expression: "1" }, "/expression"],
      [{ program: "output 1", samples: 5 }, "/samples"],
    ]) {
      assert.equal((await server.refused(JOBS, request, 400, "bad_request")).pointer, pointer);
    }
  });

  it("are refused at once if they cannot succeed", async () => {
    for (const [request, code] of [
      [{ expression: "d6", samples: 1e11 + 1 }, "too_costly"],
      [{ expression: `d6${"%7".repeat(99)}`, samples: 1e11 }, "too_costly"],
      [{ expression: "9d9", method: "exact", exact_budget: 1 }, "too_costly"],
      [{ expression: "15000d6", weights: true }, "too_costly"],
      [{ expression: "d6!", method: "exact" }, "unbounded"],
      [{ expression: "1d1!" }, "never_ends"],
      [{ program: "output 1 +" }, "bad_program"],
      [{ expression: "1d1!", samples: 10 }, "never_ends"],
      [{ expression: "d200000", method: "exact" }, "too_many_outcomes"],
      [{ expression: "2d6", samples: 10, dice_budget: 19 }, "dice_budget_exhausted"],
    ]) {
      const { detail } = await server.refused(JOBS, request, 422, code);
      assert.ok(!detail.includes(JOBS), detail);
    }
  });

  it("fail with the problem that a call would have", async () => {
    for (const [request, code] of [
      [{ expression: "(d4)d6", samples: 1000, dice_budget: 2500, seed: 1 }, "dice_budget_exhausted"],
      [{ expression: "d(d2)!>=1" }, "never_ends"],
    ]) {
      const { status, problem } = await ended(await server.open(JOBS, request));
      assert.equal(status, "failed");
      assert.deepEqual(problem, await server.refused(ESTIMATE, request, 422, code));
    }
  });

  it("leave a record in which a moved count is found by replay", async () => {
    const record = await recordOf(server, SAMPLED);
    assert.equal(await complaint(record, record.engine), "");
    assert.equal(await complaint(record, "another"), "");
    const reseed = (_, copy) => (copy.seed = "0".repeat(64));
    assert.match(await complaint(record, record.engine, reseed), /turn 1/);
    assert.match(await complaint(record, "another", (estimate) => estimate.mean++), /`mean`/);
    assert.match(await complaint(record, "another", ({ outcomes }) => outcomes[0].count++), /add up/);
  });

  it("leave a record that must repeat its request, even without counts", async () => {
    const forgeries = { args: [4], variables: { x: 1 }, seed: "0".repeat(64), samples: 99, confidence: 0.5, error_bound: 0.01 };
    for (const outcomes of [true, false]) {
      const record = await recordOf(server, { expression: "{n}: {n}d6", args: [3], samples: 100, outcomes });
      assert.equal(await complaint(record, "another"), "");
      for (const [name, value] of Object.entries(forgeries)) {
        assert.match(await complaint(record, "another", (estimate) => (estimate[name] = value)), RegExp(`turn 1 .*\`${name}\``));
      }
      assert.match(await complaint(record, "another", (_, copy) => (copy.opening = 1)), /turn 0/);
    }
  });

  it("leave a record of exact odds that any version can check", async () => {
    const record = await recordOf(server, EXACT);
    for (const engine of [record.engine, "another"]) {
      assert.equal(await complaint(record, engine), "");
      const forge = ({ outcomes }) => (outcomes[3].weight += "0");
      assert.match(await complaint(record, engine, forge), /`outcomes`/);
    }
  });

  for (const request of [POOLED, { ...POOLED, samples: 5000 }, TRUNCATED]) {
    it(`leave a record that any version can check: ${JSON.stringify(request)}`, async () => {
      const record = await recordOf(server, request);
      for (const engine of [record.engine, "another"]) {
        assert.equal(await complaint(record, engine), "");
        assert.match(await complaint(record, engine, (estimate) => estimate.mean++), /`mean`/);
      }
    });
  }

  it("leave a record whose options cannot be nonsense", async () => {
    const record = await recordOf(server, EXACT);
    for (const name of Object.keys(record.options)) {
      for (const nonsense of [null, [[]], -1]) {
        const spoil = (_, copy) => (copy.options[name] = nonsense);
        assert.match(await complaint(record, record.engine, spoil), /is wrong/, name);
      }
    }
  });

  it("keep the limits that they were opened under", async (t) => {
    const flags = ["--outcomes", 10, "--expression-bytes", 12];
    const narrow = await startServer(t, { flags: [...flags, "--job-runners", 0] });
    const job = await narrow.open(JOBS, { expression: "40d6kh3", method: "auto", samples: 3 });
    await narrow.restart([]);
    const { estimate } = await ended(job);
    assert.deepEqual([estimate.method, estimate.expression], ["sampled", "40d6kh3"]);
    assert.equal((await verify(await job.record())).stderr, "");
  });
});
