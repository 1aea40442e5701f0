// `judge` and durable moves beside nginx, from few connections to many.
import { peakMemory } from "../../limits/support/gauges.js";
import { JUDGE, measureMoves, medians, wrk } from "./load.js";
import { startParlor, startYardstick } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const ROUNDS = 25;

async function measure(nginx, parlor, connections) {
  const constant = (await wrk(nginx, [JUDGE], connections)).rate;
  const judge = (await wrk(parlor, [JUDGE], connections)).rate;
  const { rate: moves, p99 } = await measureMoves(parlor, connections, constant / 2);
  return { constant, judge, moves, p99, judgeShare: judge / constant, moveShare: moves / constant };
}

export async function rates() {
  const nginx = await startYardstick();
  printHeading("Connections", "nginx, a second", "`judge`, a second", "Of nginx", "Moves, a second", "Of nginx",
    "A move's 99th percentile, ms", "Peak memory, MiB");
  for (const connections of [64, 128, 256, 2000]) {
    const parlor = await startParlor();
    const seen = await medians(() => measure(nginx, parlor, connections), ROUNDS);
    printRow(whole(connections), whole(seen.constant), whole(seen.judge), seen.judgeShare.toFixed(2),
      whole(seen.moves), seen.moveShare.toFixed(2), whole(seen.p99), whole(peakMemory(parlor)));
    await parlor.stop();
  }
  await nginx.stop();
}
