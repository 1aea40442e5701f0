// Playing matches, for tests of the arena.
import { DECK } from "./cards.js";

export const MATCHES = "/v1/cards/matches";

export async function register(server, name) {
  return (await server.post("/v1/players", { name }, { status: 201 })).key;
}

export const openRanked = (server, key, cards = 1) => server.open(MATCHES, { cards, ranked: true }, key);

export const leaderboard = (server, query = "cards=1") => server.get(`/v1/cards/leaderboard?${query}`);

/** Guesses one hand at every game in `open`. */
export function round(match, open, guess, more = {}) {
  return match.move("rounds", { guesses: open.map((game) => ({ game, guess })), ...more });
}

/** Plays the deck's first cards at a one-card match, and gives each game's score if it stops there. */
export async function playRounds(match, rounds) {
  let { open } = match.first;
  const scores = open.map(() => 21);
  for (let number = 1; number <= rounds; number++) {
    const reply = await round(match, open, [DECK[number - 1]]);
    for (const { game, feedback } of reply.results) if (feedback.correct_cards) scores[game] = number;
    ({ open } = reply);
  }
  return scores;
}

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** SQL that puts `count` players on the two-card board of an empty store, with many ties. */
export const crowdOfPlayers = (count) => `
  WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
  INSERT INTO players (name, folded_name, key_id) SELECT 'bot ' || n, 'bot ' || n, 'key ' || n FROM numbers;
  INSERT INTO standings (player, board, provisional, bound, mean, margin, games, session_ids)
  SELECT number, 'cards/2', number % 2, 3.5 + number % 7 / 8.0 + number % 5 / 4.0, 3.5 + number % 7 / 8.0,
         number % 5 / 4.0, 1000, '${"0".repeat(32)}'
  FROM players;`;
