// The kinds of game: where each lives in the API, and among the pages.

/** @type {Record<string, {base: string, page: string}>} */
export const KINDS = {
  garden_game: { base: "/v1/garden/games", page: "/garden/game" },
  garden_party: { base: "/v1/garden/parties", page: "/party" },
  card_game: { base: "/v1/cards/games", page: "/cards/game" },
  card_guesser: { base: "/v1/cards/guessers", page: "/cards/guesser" },
  card_match: { base: "/v1/cards/matches", page: "/cards/match" },
};

/** Dice jobs are sessions too, but no one's games. */
export const JOBS = "/v1/dice/jobs";
export const UNFINISHED = ["queued", "running"];
