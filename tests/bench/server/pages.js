// A page of ten rows, out of ten and out of very many.
import { CARD_GAMES, ME, newPlayer, openCardContest } from "../../api/support/company.js";
import { moveRequest, request } from "../../limits/support/wire.js";
import { medians, sendAll, wrk } from "./load.js";
import { withPostgres } from "./postgres.js";
import { startParlor } from "./servers.js";
import { printHeading, printRow } from "./table.js";

async function standingsOf(server, count) {
  const contest = await openCardContest(server);
  const entering = Array.from({ length: count }, (_, at) => request("POST", CARD_GAMES, { contest: contest.id, name: `n${at}` }));
  const entries = await sendAll(server, entering);
  await sendAll(server, entries.map(({ id, token }) => moveRequest({ path: `${CARD_GAMES}/${id}`, token }, "guesses", { guess: "AS" })));
  return request("GET", `${contest.path}/standings?limit=10`);
}

async function sessionsOf(server, count) {
  const bearer = { Authorization: `Bearer ${await newPlayer(server)}` };
  await sendAll(server, Array(count).fill(request("POST", CARD_GAMES, {}, bearer)));
  return request("GET", `${ME}/sessions?limit=10`, "", bearer);
}

async function report(database, server) {
  for (const [title, fill, many] of [["1,000 entries", standingsOf, 1000], ["10,000 sessions", sessionsOf, 10000]]) {
    const pages = [await fill(server, 10), await fill(server, many)];
    const { small, large, ratio } = await medians(async () => {
      const [small, large] = [(await wrk(server, [pages[0]], 1)).median, (await wrk(server, [pages[1]], 1)).median];
      return { small, large, ratio: large / small };
    });
    printRow(`${title}, in ${database}`, small.toFixed(2), large.toFixed(2), ratio.toFixed(1));
  }
}

export async function pages() {
  printHeading("Ten rows", "Out of ten, ms", "Out of all, ms", "Ratio");
  const server = await startParlor();
  await report("SQLite", server);
  await server.stop();
  await withPostgres(async (store, keep) => report("PostgreSQL", await keep(startParlor({ store }))));
}
