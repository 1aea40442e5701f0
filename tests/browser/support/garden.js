// What a player does on the garden's pages.

/** Opens a new game of `rule`, as a friend's link would. */
export async function openGame(player, server, rule) {
  const game = await server.open("/v1/garden/games", { rule, seed: "browser" });
  await player.go(`/garden/game/${game.id}/${game.token}`);
  await player.find("button", "Clear").waitFor();
  return game;
}

export function square(player, row, column) {
  return player.page.locator(`.squares [aria-label^="Row ${row}, column ${column}:"]`);
}

export async function place(player, piece, row, column) {
  await player.choose(piece);
  await square(player, row, column).click();
}

/** Predicts, and waits for the garden to reach the table. */
export async function predict(player, flag) {
  const entries = player.page.locator(".entry");
  const before = await entries.count();
  await player.press(new RegExp(`^Predict ${flag}`));
  await entries.nth(before).waitFor();
}

/** Taps keys of the rule builder. */
export async function tap(player, ...keys) {
  for (const name of keys) {
    await player.click(player.page.locator(".keys, .rule-actions").getByRole("button", { name: RegExp(`^${name}$`) }));
  }
}

/** Makes five right predictions over the API, in a game whose white gardens include any with water. */
export async function earnGuess(game) {
  for (let ponds = 8; ponds < 13; ponds++) {
    const garden = [0, 4, 8, 12].map((row) => [0, 1, 2, 3].map((column) => (row + column < ponds ? "water" : "empty")));
    await game.move("gardens", { garden, prediction: "white" });
  }
}

/** Opens a game whose secret is "atleast 1 Water" and in which the player may guess. */
export async function openGuessable(player, server) {
  const game = await server.open("/v1/garden/games", { rule: "atleast 1 Water", seed: "browser" });
  await earnGuess(game);
  await player.go(`/garden/game/${game.id}/${game.token}`);
  await player.sees("you may guess");
  return game;
}

/** Makes five right predictions in a dealt game, whose seed tells its secret. @returns The secret. */
export async function earnGuessAt(server, game, level) {
  const { rule } = await server.post("/v1/garden/rules", level);
  await earnGuessWith(server, game, rule);
  return rule;
}

export async function earnGuessWith(server, game, rule) {
  const { gardens } = await server.post("/v1/garden/generate", { rule, count: 5, avoid: game.first.table.map(({ garden }) => garden), seed: 1 });
  for (const garden of gardens) await game.move("gardens", { garden, prediction: "white" });
}

export async function giveUp(player) {
  await player.confirm("Give up", "Give up");
  await player.sees("The Master's rule");
}

/** Wins a game whose secret is "atleast 1 Water", by tapping. */
export async function winWithWater(player) {
  for (const [row, column] of [[1, 1], [1, 2], [1, 3], [1, 4], [2, 1]]) {
    await place(player, "Water", row, column);
    await predict(player, "white");
  }
  await player.press("Guess");
  await tap(player, "at least", "1", "Water");
  await player.press("Guess this rule");
  await player.sees("You found the rule");
}
