import { GAMES, randomGarden } from "../support/garden.js";

// Few enough that a guess sometimes wins.
const RULES = ["atleast 1 Water", "Black leftof Grey xor exactly 2 Plant", "not every Small Stone in Edge above Large"];

export const base = GAMES;
export const contestKind = "garden_game";

export function options(random) {
  return random.below(2) ? { level: 1 + random.below(5), rulebook: random.pick(["classic", "full"]) } : { rule: random.pick(RULES) };
}

export function move(view, random) {
  const choice = random.below(10);
  if (choice === 0) return ["hints", {}];
  if (choice < (view.can_guess ? 6 : 2)) {
    return ["guesses", { rule: random.pick([...RULES, "atleast 1 Stoen"]) }];
  }
  const garden = random.below(8) ? randomGarden(random) : random.pick(view.table).garden;
  return ["gardens", { garden, prediction: random.pick(["white", "black"]) }];
}

export function giveaways({ rule, sentence }) {
  return [JSON.stringify(rule), sentence];
}
