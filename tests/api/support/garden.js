// Gardens for tests.

export const GAMES = "/v1/garden/games";

const FEATURES = ["small", "large"].flatMap((size) =>
  ["white", "black", "grey"].flatMap((colour) =>
    ["buddha", "plant", "stone"].map((type) => `${size} ${colour} ${type}`),
  ),
);
export const PIECES = ["water", ...FEATURES];

/** The garden with these squares, counted row by row from 0: `garden({ 5: "water" })`. */
export function garden(squares = {}) {
  const four = [0, 1, 2, 3];
  return four.map((row) => four.map((column) => squares[4 * row + column] ?? "empty"));
}

export function randomGarden(random) {
  const places = random.sample([...Array(16).keys()], random.below(8));
  return garden(Object.fromEntries(places.map((place) => [place, random.pick(PIECES)])));
}

/** Makes the five right predictions that open guessing, in a game whose secret is `rule`. */
export async function unlock(game, rule) {
  for (const piece of FEATURES.slice(0, 5)) {
    const built = garden({ 0: piece });
    const { flag } = await game.client.post("/v1/garden/judge", { rule, garden: built });
    await game.move("gardens", { garden: built, prediction: flag });
  }
}
