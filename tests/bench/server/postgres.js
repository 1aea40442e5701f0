// Durable moves on PostgreSQL, with one node and with two.
import { Cluster } from "../../api/support/cluster.js";
import { Nginx } from "../../operations/support/nginx.js";
import { JUDGE, measureMoves, medians, wrk } from "./load.js";
import { startParlor, startYardstick } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const CONNECTIONS = 64;

async function report(title, yardstick, server) {
  const { rate, share, median, p99 } = await medians(async () => {
    const constant = (await wrk(yardstick, [JUDGE], CONNECTIONS)).rate;
    const moves = await measureMoves(server, CONNECTIONS, constant / 4);
    return { ...moves, share: moves.rate / constant };
  });
  printRow(title, whole(rate), share.toFixed(3), median.toFixed(1), p99.toFixed(1));
}

export async function postgres() {
  const cluster = await Cluster.create({ durable: true });
  const running = [];
  const keep = async (starting) => running[running.push(await starting) - 1];
  try {
    const store = await cluster.newDatabase();
    const yardstick = await keep(startYardstick());
    const first = await keep(startParlor({ store }));
    printHeading("PostgreSQL", "Moves, a second", "Of nginx", "Median, ms", "99th percentile, ms");
    await report("One node", yardstick, first);
    await report("One node behind nginx", yardstick, await keep(new Nginx().start([first, first])));
    const second = await keep(startParlor({ store }));
    await report("Two nodes behind nginx", yardstick, await keep(new Nginx().start([first, second])));
  } finally {
    for (const each of running.reverse()) await each.stop();
    await cluster.destroy();
  }
}
