// The server's peak memory while it answers fifty five-card requests at once.
import assert from "node:assert/strict";

import { DECK } from "../../api/support/cards.js";
import { Random } from "../../api/support/random.js";
import { Server } from "../../api/support/server.js";
import { peakMemory } from "../../limits/support/gauges.js";

const CROWD = 50;
const MOST_MEBIBYTES = 512;

const random = new Random("crowd");
const deal = () => random.sample(DECK, 5);

// A guess that tells next to nothing, and leaves half a million candidates.
const history = [{ guess: "2C 2D 2H AC AD", feedback: [0, 0, 0, 0, 3] }];

const requests = {
  "`advice` after a poor guess": () => ["advice", { history }],
  "`solve` by `best`": () => ["solve", { answer: deal() }],
  "`solve` by `classic`": () => ["solve", { answer: deal(), strategy: "classic" }],
};

console.log("| Fifty five-card requests at once | Peak before, MiB | Peak after, MiB | All answered in, ms |");
console.log("|---|--:|--:|--:|");
for (const [name, make] of Object.entries(requests)) {
  const server = await new Server().start();
  const send = ([call, body]) => server.post(`/v1/cards/${call}`, body);
  const before = peakMemory(server);
  await send(make()); // so that the client has compiled its check of the reply
  const started = performance.now();
  await Promise.all(Array.from({ length: CROWD }, make).map(send));
  const figures = [before, peakMemory(server), performance.now() - started];
  await server.stop();
  console.log(`| ${name} | ${figures.map((figure) => figure.toFixed(0)).join(" | ")} |`);
  assert.ok(figures[1] < MOST_MEBIBYTES);
}
