// Plays in a garden contest and fetches dice odds, with every request and reply typed by the server's
// own OpenAPI document. docs/api.md says how to generate parlor.d.ts and run this.
import { randomUUID } from "node:crypto";

import createClient from "openapi-fetch";

import type { components, paths } from "./parlor.js";

type Schemas = components["schemas"];

// Some routes can also answer in text or CSV. The second type argument leaves those out.
const parlor = createClient<paths, `application/${string}`>({ baseUrl: process.argv[2] });

function accepted<Data>({ data, error }: { data?: Data; error?: Schemas["Problem"] }): Data {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

/** Hosts a contest, enters it, earns the right to guess, and guesses the rule in other words. */
async function playGarden(): Promise<void> {
  const rule = "atleast 2 Water";
  const once = { header: { "Idempotency-Key": randomUUID() } };
  const terms: Schemas["ContestOptions"] = { kind: "garden_game", options: { rule } };
  const contest = accepted(await parlor.POST("/v1/contests", { params: once, body: terms }));
  const game = accepted(await parlor.POST("/v1/garden/games", { body: { contest: contest.id, name: "Ada" } }));
  const session = { params: { path: { id: game.id } }, headers: { Authorization: `Bearer ${game.token}` } };

  const wanted = { rule, count: game.predictions_needed, avoid: game.table.map(({ garden }) => garden) };
  const { gardens } = accepted(await parlor.POST("/v1/garden/generate", { body: wanted }));
  let { turn } = game;
  for (const garden of gardens) {
    const body: Schemas["GardenBuild"] = { garden, prediction: "white", turn };
    ({ turn } = accepted(await parlor.POST("/v1/garden/games/{id}/gardens", { ...session, body })));
  }
  const body = { rule: "not atmost 1 Water", turn };
  accepted(await parlor.POST("/v1/garden/games/{id}/guesses", { ...session, body }));

  const { status, score } = accepted(await parlor.GET("/v1/garden/games/{id}", session));
  console.log(`${status} with ${score?.gardens} gardens`);

  const { entries } = accepted(await parlor.GET("/v1/contests/{id}/standings", { params: { path: { id: contest.id } } }));
  for (const { rank, name } of entries) console.log(`${rank}. ${name}`);
}

async function showOdds(query: Schemas["DiceEstimateRequest"]): Promise<void> {
  const estimate = accepted(await parlor.GET("/v1/dice/estimate", { params: { query } }));
  const accuracy = estimate.method === "sampled" ? `from ${estimate.samples} samples` : "exactly";
  console.log(`${query.expression} averages ${estimate.mean.toFixed(1)}, ${accuracy}`);
}

await playGarden();
await showOdds({ expression: "2d20kh + {bonus}", variables: { bonus: 7 }, quantiles: [0.1, 0.9] });
await showOdds({ expression: "3d6", samples: 1_000_000, seed: "example" });
