// Start-up, a move's time and memory as the store grows.
import { metrics, peakMemory } from "../../limits/support/gauges.js";
import { medianOf, openGames, sendAll, wrk } from "./load.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const MEBIBYTE = 1 << 20;
const SMALL_TABLE = 4;
const ROUNDS = 5;

async function fill(count) {
  const server = await startParlor();
  const moves = await openGames(server, count);
  await server.stop();
  return { server, moves, rounds: [] };
}

/** No game is in memory after a start, so a move must first load its own. */
async function startAndMove({ server, moves }) {
  const began = performance.now();
  await server.start();
  const startUp = performance.now() - began;
  const { resident_bytes: idle, store_bytes: stored } = await metrics(server);
  const { median: move } = await wrk(server, moves, 1, 1);
  await server.stop();
  return { startUp, idle, stored, move };
}

async function moveInEveryGame({ server, moves }, flags) {
  await server.start([...server.flags, ...flags]);
  await sendAll(server, moves);
  const figures = [(await metrics(server)).table_bytes / MEBIBYTE, peakMemory(server)];
  await server.stop();
  return figures.map(whole).join(", ");
}

export async function sessions() {
  const stores = [await fill(10_000), await fill(100_000)];
  for (let round = 0; round < ROUNDS; round++) {
    for (const store of stores) store.rounds.push(await startAndMove(store));
  }
  printHeading("Stored games", "Store, MiB", "Start-up, ms", "Idle memory, MiB", "One move, ms",
    "Table and peak, MiB", `The same with a table of ${SMALL_TABLE} MiB`);
  for (const store of stores) {
    const { startUp, idle, move } = medianOf(store.rounds);
    printRow(whole(store.moves.length), whole(store.rounds[0].stored / MEBIBYTE), whole(startUp),
      (idle / MEBIBYTE).toFixed(1), move.toFixed(2), await moveInEveryGame(store, []),
      await moveInEveryGame(store, ["--table-bytes", SMALL_TABLE * MEBIBYTE]));
  }
}
