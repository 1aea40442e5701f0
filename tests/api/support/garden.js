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

export async function openUnlocked(server, rule) {
  const game = await server.open(GAMES, { rule, seed: "games" });
  await unlock(game, rule);
  return game;
}

export function drawing(rows) {
  const border = "+-----+-----+-----+-----+\n";
  const word = (square, line) => {
    const words = { empty: [], water: ["", "water"] }[square] ?? square.split(" ");
    const text = (words[line] ?? "").replace("buddha", "budha");
    return (text.charAt(0).toUpperCase() + text.slice(1)).padEnd(5);
  };
  const lines = (row) => [0, 1, 2].map((line) => `|${row.map((s) => word(s, line)).join("|")}|\n`);
  return border + rows.map((row) => lines(row).join("") + border).join("");
}

/** Judges a garden by a classic rule's tree from `explain`, as a client would. */
export function follows(tree, rows) {
  const having = ({ words: [property] }) =>
    rows.flatMap((row, y) =>
      row.flatMap((square, x) => (square.includes(property.toLowerCase()) ? [{ x, y }] : [])),
    );
  if (tree.type === "not") return !follows(tree.rule, rows);
  if (tree.type === "thing_count") {
    const excess = having(tree.thing).length - tree.number;
    return { atleast: excess >= 0, atmost: excess <= 0, exactly: excess === 0 }[tree.comparison];
  }
  if (tree.type === "thing_relation") {
    const stands = (right, down) =>
      ({
        leftof: right > 0,
        rightof: right < 0,
        above: down > 0,
        below: down < 0,
        adjacent: Math.max(Math.abs(right), Math.abs(down)) === 1,
      })[tree.relation];
    return having(tree.left).some((a) => having(tree.right).some((b) => stands(b.x - a.x, b.y - a.y)));
  }
  const holding = tree.rules.filter((rule) => follows(rule, rows)).length;
  return { and: holding === tree.rules.length, or: holding > 0, xor: holding % 2 === 1 }[tree.type];
}
