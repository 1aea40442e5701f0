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
    await player.click(player.page.locator(".keys, .rule-actions").getByRole("button", { name, exact: true }));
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
