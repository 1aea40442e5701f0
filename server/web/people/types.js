// The shapes of the contests' API, for the type checker. Nothing loads this file.

/**
 * @typedef {object} Contest
 * @property {string} id
 * @property {"garden_game" | "card_game" | "card_strategy"} kind
 * @property {string | null} title
 * @property {"open" | "closed"} status
 * @property {string} created_at
 * @property {string} closes_at
 * @property {boolean} players_only
 * @property {number} entry_count
 * @property {{level?: number | null, rulebook?: string | null, cards?: number}} options
 * @property {number[]} [prices] If it is on a priced deck.
 * @property {string} [commitment]
 * @property {{seed: string, secret: string, sentence?: string, answer?: string[]}} [reveal]
 */

/** @typedef {{rank: number | null, name: string, id: string, status: string, turn: number | null, score: number | null, same_as?: string | null}} Standing */

/** @typedef {{id: string, name: string, status: string, score: number | null, contest: Contest}} OwnEntry */

export {};
