// What `parlor verify` makes of a job's record that another version of the engine made.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { verify } from "./support/binary.js";
import { sharedServer } from "./support/server.js";

describe("a dice record of another engine", () => {
  const server = sharedServer();

  async function recordOf(request) {
    const job = await server.open("/v1/dice/jobs", { seed: "record", ...request });
    assert.equal((await job.client.get(`${job.path}?wait=30`)).status, "finished");
    return { ...(await job.record()), engine: "another" };
  }

  function verifyWith(record, forged, options = {}) {
    const copy = structuredClone(record);
    Object.assign(copy.events[0].reply.estimate, forged);
    Object.assign(copy.options, options);
    return verify(copy);
  }

  for (const [expression, forgeries] of [
    ["3d6", [{ mean: 999 }, { mean: 11 }, { min: 2 }, { min: 7 }, { max: 19 }, { stddev: 1 }, { quantiles: [{ p: 0.5, value: 12 }] }, { condition_probability: 1 }]],
    ["let {a} = d6!; {a} given {a} > 3", [{ mean: 9 }, { condition_probability: 0.6 }]],
    ["9d1000kh2 % d1000000", [{ mean: 1500 }]],
  ]) {
    it(`must be a likely sample of ${expression}, even without counts`, async () => {
      const record = await recordOf({ expression, samples: 1e5, outcomes: false, quantiles: [0.5] });
      assert.equal((await verify(record)).stderr, "");
      for (const forged of forgeries) {
        assert.match((await verifyWith(record, forged)).stderr, RegExp(`wrong \`${Object.keys(forged)}\``));
      }
    });
  }

  it("cannot have the counts of another expression", async () => {
    const record = await recordOf({ expression: "4d6kh3", samples: 1e4, quantiles: [] });
    assert.match((await verifyWith(record, {}, { expression: "3d6" })).stderr, /wrong `outcomes`/);
  });

  it("is cut off again at the default tail", async () => {
    const record = await recordOf({ expression: "d6!" });
    assert.equal((await verify(record)).stderr, "");
    assert.match((await verifyWith(record, { mean: 4.3 })).stderr, /wrong `mean`/);
  });

  it("may have been cut off otherwise, within its bound", async () => {
    // A limit leaves the last roll all its faces, as the cut-off of version 3 did.
    const record = await recordOf({ expression: "d6!", tail: 0.01 });
    const limited = await recordOf({ expression: "d6 explode = 6 3 times" });
    const { max, mean, stddev, outcomes } = limited.events[0].reply.estimate;
    assert.deepEqual([record.events[0].reply.estimate.max, max], [23, 24]);
    assert.equal((await verifyWith(record, { max, mean, stddev, outcomes })).stderr, "");
    assert.match((await verifyWith(record, { error_bound: 0.5 })).stderr, /wrong `error_bound`/);
    assert.match((await verifyWith(record, { outcomes: [{ ...outcomes[0], probability: 0.3 }, ...outcomes.slice(1)] })).stderr, /wrong `outcomes`/);
  });

  it("is taken on trust, in so many words, if its expression is now refused", async () => {
    const record = await recordOf({ expression: "trunc(d6 / 2) * 2" });
    const options = { expression: "d6 / 2 * 2" };
    assert.match((await verifyWith(record, {}, options)).stdout, /is sound.* no longer/);
    assert.match((await verifyWith(record, { mean: 999 }, options)).stderr, /wrong `mean`/);
  });
});
