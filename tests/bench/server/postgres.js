// Durable moves on PostgreSQL, with one node and with two.
import { Cluster } from "../../api/support/cluster.js";
import { Nginx } from "../../operations/support/nginx.js";
import { JUDGE, measureMoves, medians, wrk } from "./load.js";
import { startParlor, startYardstick } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const CONNECTIONS = 64;
const ROUNDS = 21;

/** Runs `use` with a new database, and a function that keeps a server until it is done. */
export async function withPostgres(use) {
  const cluster = await Cluster.create({ durable: true });
  const running = [];
  try {
    return await use(await cluster.newDatabase(), async (starting) => running[running.push(await starting) - 1]);
  } finally {
    for (const each of running.reverse()) await each.stop();
    await cluster.destroy();
  }
}

export function postgres() {
  return withPostgres(async (store, keep) => {
    const yardstick = await keep(startYardstick());
    const [first, second] = [await keep(startParlor({ store })), await keep(startParlor({ store }))];
    const proxies = [await keep(new Nginx().start([first, first])), await keep(new Nginx().start([first, second]))];
    const seen = await medians(async () => {
      const constant = (await wrk(yardstick, [JUDGE], CONNECTIONS)).rate;
      const rates = [];
      for (const server of [first, ...proxies]) rates.push((await measureMoves(server, CONNECTIONS, constant / 3)).rate);
      const [alone, proxied, both] = rates;
      return { alone, proxied, both, share: alone / constant, doubling: both / proxied };
    }, ROUNDS);
    printHeading("One node on PostgreSQL, moves a second", "Of nginx", "One node behind nginx", "Two nodes behind nginx", "Of one");
    printRow(whole(seen.alone), seen.share.toFixed(3), whole(seen.proxied), whole(seen.both), seen.doubling.toFixed(2));
  });
}
