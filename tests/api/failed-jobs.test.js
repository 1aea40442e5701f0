// What `parlor verify` makes of the record of a job that failed.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { assertCaught, verify } from "./support/binary.js";
import { sharedServer } from "./support/server.js";

const FAILING = { expression: "(d4)d6", samples: 1000, dice_budget: 2400, seed: 1 };

describe("a failed job's record", () => {
  const server = sharedServer();

  async function recordOf(request) {
    const job = await server.open("/v1/dice/jobs", request);
    await server.get(`${job.path}?wait=30`);
    return job.record();
  }

  it("is replayed by its own engine", async () => {
    const record = await recordOf(FAILING);
    assert.match((await verify(record)).stdout, /replayed in full/);
    await assertCaught(record, (r) => r.events[0].reply.problem.consumed++, /turn 1 .*`consumed`/);
    await assertCaught(record, (r) => (r.events[0].reply.problem.code = "never_ends"), /turn 1 .*`code`/);
    await assertCaught(record, (r) => (r.options.dice_budget = 4000), /turn 1 .*does not fail/);
  });

  it("is said to be on trust where no replay can tell", async () => {
    const record = await recordOf(FAILING);
    const failedBy = (problem) => ({ ...record, events: [{ ...record.events[0], reply: { turn: 1, status: "failed", problem } }] });
    for (const trusted of [
      { ...record, engine: "another" },
      failedBy({ status: 422, code: "too_costly" }),
      failedBy({ status: 500, code: "job_abandoned" }),
    ]) {
      assert.match((await verify(trusted)).stdout, /is sound.*on trust/);
      await assertCaught(trusted, (r) => (r.events[0].reply.estimate = { mean: 6 }), /turn 1 .*`estimate`/);
    }
  });
});
