// Start-up, memory and a move's time as the store grows.
import { metrics, peakMemory } from "../../limits/support/gauges.js";
import { medians, openGames, sendAll, wrk } from "./load.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const MEBIBYTE = 1 << 20;
const TABLE_MEBIBYTES = [8, 64];

const shuffled = (items) => items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

async function restart(server, flags) {
  await server.stop();
  const began = performance.now();
  await server.start([...server.flags, ...flags]);
  return { milliseconds: performance.now() - began, idle: (await metrics(server)).resident_bytes };
}

export async function sessions() {
  printHeading("Stored games", "Store, MiB", "Start-up, ms", "Idle memory, MiB", "One move, ms",
    ...TABLE_MEBIBYTES.map((size) => `Peak memory with a table of ${size} MiB`));
  for (const count of [10_000, 100_000]) {
    const server = await startParlor();
    const moves = await openGames(server, count);
    const { store_bytes: stored } = await metrics(server);
    const { milliseconds, idle } = await medians(() => restart(server, []));

    // No game is in memory after a restart, so these moves must load theirs.
    const { median } = await medians(async () => {
      await restart(server, []);
      return wrk(server, shuffled(moves), 1, 1);
    });

    const peaks = [];
    for (const size of TABLE_MEBIBYTES) {
      await restart(server, ["--table-bytes", size * MEBIBYTE]);
      await sendAll(server, moves);
      peaks.push(peakMemory(server));
    }
    printRow(whole(count), whole(stored / MEBIBYTE), whole(milliseconds), (idle / MEBIBYTE).toFixed(1),
      median.toFixed(2), ...peaks.map(whole));
    await server.stop();
  }
}
