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

const ids = (count) => JSON.stringify(Array(count).fill("0".repeat(32)));
const asScore = (sign) => `((number % 2) << 61) + (CAST(round((mean ${sign} 1.96 * spread) * (1 << 30)) AS BIGINT) << 24)`;

/** SQL that puts `count` players on the two-card board of an empty store, with many ties. */
export const crowdOfPlayers = (count) => `
  WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
  INSERT INTO players (name, folded_name, key_id) SELECT 'bot ' || n, 'bot ' || n, 'key ' || n FROM numbers;
  INSERT INTO entries (id, board, player, status, place, finish, score, best_case, detail)
  SELECT 'cards/2/' || number, 'cards/2', number, 'won', 0, 0, ${asScore("+")} + number, ${asScore("-")},
         '{"games":2,"total":' || (2 * mean) || ',"squares":' || (2 * (mean * mean + spread * spread)) || ',"ids":' ||
         CASE WHEN number % 2 = 1 THEN '${ids(1)}' ELSE '${ids(5)}' END || '}'
  FROM (SELECT number, 8 + number % 7 AS mean, number % 5 AS spread FROM players) crowd;`;
