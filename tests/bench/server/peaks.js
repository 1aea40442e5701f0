// The worst body that each size limit lets in, and one move with a crowd watching a long board.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { enter, openCardContest } from "../../api/support/company.js";
import { metrics, peakMemory, untilGauge } from "../../limits/support/gauges.js";
import { request, Wire } from "../../limits/support/wire.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const MIB = 2 ** 20;
const CROWD = 1000;

const LIMITS = [["body_bytes", "/v1/cards/games"], ["strategy_bytes", "/v1/cards/strategies"]];

/** Each with a pasted space too, which makes the server read it twice. */
const worstBodies = (size) =>
  [["[", "{},", "{}]"], ["[", "[],", "0]"], ["[", "0,", "0]"], ["[", '"",', "0]"], ['"', "a", '"']].flatMap(([start, item, end]) =>
    ["", "\u00a0"].map((space) => `{"tree":${start}${item.repeat((size - 20) / item.length)}${end}${space}}`));

async function bodies() {
  printHeading("Limit", "MiB", "Peak memory for its worst body, MiB", "Of 8 times its size and 32 MiB", "Kept afterwards, MiB");
  for (const [limit, path] of LIMITS) {
    const server = await startParlor();
    const size = (await server.get("/v1")).limits[limit];
    const idle = peakMemory(server);
    for (const body of worstBodies(size)) assert.ok((await server.send("POST", path, { body })).status < 500);
    await sleep(2500);
    const taken = peakMemory(server) - idle;
    printRow(`\`${limit}\``, size / MIB, whole(taken), (taken / ((8 * size) / MIB + 32)).toFixed(2),
      whole((await metrics(server)).resident_bytes / MIB - idle));
    await server.stop();
  }
}

async function crowdedBoard() {
  const server = await startParlor();
  const processorTime = async () => 1000 * (await metrics(server)).cpu_seconds_total;
  const contest = await openCardContest(server);
  const entries = [];
  while (entries.length < CROWD) entries.push(await enter(contest, `Pupil ${entries.length}`));
  const path = `${contest.path}/standings`;
  const watch = (etag) => request("GET", `${path}?wait=30`, "", { "If-None-Match": etag, "Accept-Encoding": "gzip" });
  const { etag } = (await server.send("GET", path)).headers;
  const wires = await Wire.openMany(server, CROWD, () => watch(etag));
  await untilGauge(server, "held_requests", CROWD);

  const before = await processorTime();
  await entries[0].move("guesses", { guess: "AS" });
  const replies = await Promise.all(wires.map((wire) => wire.reply()));
  const answered = await processorTime();
  assert.ok(replies.every(({ status }) => status === 200));
  await Promise.all(wires.map((wire, i) => wire.send(watch(replies[i].headers.etag))));
  await untilGauge(server, "held_requests", CROWD);
  const heldAgain = await processorTime();
  for (let count = 0; count < 100; count++) await server.send("GET", path, { headers: { "Accept-Encoding": "gzip" } });
  const one = ((await processorTime()) - heldAgain) / 100;

  printHeading(`One move, with ${whole(CROWD)} watchers of ${whole(CROWD)} standings`, "Processor time, ms", "Times one reply's");
  printRow("Until all have heard", whole(answered - before), whole((answered - before) / one));
  printRow("Until all wait again", whole(heldAgain - before), whole((heldAgain - before) / one));
  wires.forEach((wire) => wire.close());
  await server.stop();
}

export async function peaks() {
  await bodies();
  await crowdedBoard();
}
