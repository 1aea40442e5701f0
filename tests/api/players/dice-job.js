import { setTimeout as sleep } from "node:timers/promises";

export const base = "/v1/dice/jobs";

/** Jobs that would go on for minutes, so that the player's move is what ends them. */
export function options(random) {
  return { expression: random.pick(["100d6", "(2d8)d6kh3", "20d6!"]), samples: 5e9 };
}

export async function move(view, random) {
  await sleep(random.below(20));
  return ["cancel", random.below(3) ? {} : { reason: "unknown field" }];
}

export function giveaways() {
  return [];
}
