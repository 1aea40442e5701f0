// How long a page of the leaderboard takes as the board grows.
import { crowdOfPlayers, leaderboard } from "../../api/support/arena.js";
import { Server } from "../../api/support/server.js";
import { sql } from "../../api/support/store.js";

const REPEATS = 101;
const PAGE = 50;

async function medianMilliseconds(server, offset) {
  const times = [];
  while (times.length < REPEATS) {
    const started = performance.now();
    await leaderboard(server, `cards=2&limit=${PAGE}&offset=${offset}`);
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b)[REPEATS >> 1];
}

console.log("| Players | First page, ms | Last page, ms | Last page, against 100 players |");
console.log("|--:|--:|--:|--:|");
let smallest;
for (const players of [100, 10_000, 100_000]) {
  const server = await new Server().start();
  await sql(server.store, crowdOfPlayers(players));
  const [first, last] = [await medianMilliseconds(server, 0), await medianMilliseconds(server, players - PAGE)];
  await server.stop();
  smallest ??= last;
  const figures = [first, last, last / smallest].map((figure) => figure.toFixed(1));
  console.log(`| ${players.toLocaleString("en")} | ${figures.join(" | ")} |`);
}
