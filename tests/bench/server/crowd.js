// A move's time while every slot is busy, jobs are running and 1,000 clients wait on them.
import { untilGauge } from "../../limits/support/gauges.js";
import { Wire, request } from "../../limits/support/wire.js";
import { ENDLESS, JOBS, endlessCall, longCalls } from "../../limits/support/work.js";
import { medians, openGames, wrk } from "./load.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow, whole } from "./table.js";

const WAITERS = 1000;
const PLAYERS = 8;
const GAMES = 5000;

export async function crowd() {
  const server = await startParlor({ flags: longCalls(3600) });
  async function report(title) {
    const { rate, median, p99 } = await medians(async () => wrk(server, await openGames(server, GAMES), PLAYERS));
    printRow(title, whole(rate), median.toFixed(2), p99.toFixed(2));
  }
  printHeading(`${PLAYERS} players`, "Moves, a second", "Median, ms", "99th percentile, ms");
  await report("Alone");

  const jobs = await Promise.all([1, 2, 3, 4].map(() => server.open(JOBS, ENDLESS)));
  const calls = await Wire.openMany(server, 8, () => endlessCall);
  const waiters = await Wire.openMany(server, WAITERS, (i) => request("GET", `${jobs[i % jobs.length].path}?wait=30`));
  await untilGauge(server, "waiting_for_jobs", WAITERS);
  await untilGauge(server, "busy_slots", 2);
  await report(`Every slot and job runner busy, ${whole(WAITERS)} clients waiting`);

  const crowded = [...calls, ...waiters].every((wire) => wire.isSilent);
  await server.stop("SIGKILL");
  if (!crowded) throw new Error("The crowd was answered before the measuring was done.");
}
