// A game, party or job on the server. Its view is always the server's own: nothing is worked out here.
import { call, create } from "./api.js";
import { bookmark, dropBookmark, updateBookmark, withFacts } from "./bookmarks.js";
import { JOBS } from "./kinds.js";
import { fetchGames } from "./owned.js";
import { playerKey, savedKey } from "./player.js";
import { hasCode, Problem, unless, UNREACHABLE } from "./problem.js";
import { watch } from "./watch.js";

/** @typedef {{id: string, kind: string, status: string, turn: number, commitment?: string, contest?: string}} View */

const NOT_YOURS = "The link that opened this game was cut short or changed. Open the whole link to play.";
const MOVED_ON = "This game had moved on, perhaps in another window. Here it is as it stands now, and your last move was not made.";
const REPLY_LOST = "Your earlier move was made, though its reply was lost on the way. Here is the game as it stands now; this last move was not made.";

/** What lets this browser move in a session, or host a contest. @param {string} id */
export function bearerFor(id) {
  const { token, owned } = bookmark(id);
  return token ?? (owned ? savedKey() : undefined);
}

/** @template {View} V */
export class Session {
  static GONE = "This game is no longer on the server: it has expired or been deleted.";

  #pass;
  /** The turn of a move that was sent, but whose outcome this page never saw. @type {number | undefined} */
  #unanswered;

  /** Called whenever `view` has changed its turn. */
  onChange = () => {};

  /** @param {string} base @param {V} view @param {string} [pass] */
  constructor(base, view, pass) {
    this.path = `${base}/${view.id}`;
    this.#pass = pass;
    this.view = view;
    this.#save();
  }

  /**
   * Starts a session and keeps its token.
   * @param {string} base @param {object} options @param {string} [key] Of its owner.
   * @returns {Promise<Session<any>>}
   */
  static async create(base, options, key) {
    const { token, owned, ...view } = await create(base, options, key);
    updateBookmark(view.id, { token, played: true, owned: owned || undefined });
    return new this(base, view);
  }

  /** The same, for a game of this browser's player. @param {string} base @param {object} options */
  static async start(base, options) {
    return this.create(base, options, await playerKey());
  }

  /**
   * @param {string} base @param {string} id
   * @param {{signal?: AbortSignal, pass?: string}} [options] A `pass` lets one see another's entry in an open contest.
   * @returns {Promise<Session<any>>}
   */
  static async open(base, id, { signal, pass } = {}) {
    // A game may have been begun on another device.
    if (base !== JOBS && !bearerFor(id)) await fetchGames();
    const view = await call(`${base}/${id}`, { signal, token: bearerFor(id) ?? pass }).catch(unless("not_found"));
    if (view) return new this(base, view, pass);
    dropBookmark(id);
    throw new Problem({ code: "not_found", detail: this.GONE });
  }

  get bookmark() {
    return bookmark(this.view.id);
  }

  /** Whether this browser may move now. */
  get playable() {
    return this.view.status === "active" && Boolean(bearerFor(this.view.id));
  }

  /** Adds to the bookmark's notes. @param {object} notes */
  note(notes) {
    updateBookmark(this.view.id, { notes: { ...this.bookmark.notes, ...notes } });
  }

  /**
   * Makes a move. It names its turn, so the server plays it once however often it is sent.
   * @param {string} name @param {object} [request]
   */
  async move(name, request = {}) {
    const { id, turn } = this.view;
    const followsLoss = this.#unanswered === turn;
    this.#unanswered = turn;
    try {
      await call(`${this.path}/${name}`, { body: { ...request, turn }, token: bearerFor(id) });
      updateBookmark(id, { played: true });
    } catch (failure) {
      if (!followsLoss && !hasCode(failure, UNREACHABLE.code)) this.#unanswered = undefined;
      if (hasCode(failure, "unauthorized")) throw new Problem({ code: "unauthorized", detail: NOT_YOURS });
      if (!hasCode(failure, "stale_turn", "session_over")) throw failure;
      await this.refresh();
      throw new Problem({ code: "stale_turn", detail: followsLoss ? REPLY_LOST : MOVED_ON });
    }
    await this.refresh();
  }

  /** GETs the view, or what is under it. @param {string} suffix @param {AbortSignal} [signal] */
  read(suffix, signal) {
    return call(this.path + suffix, { signal, token: this.#reader });
  }

  /** @param {string} [query] @param {AbortSignal} [signal] */
  async refresh(query = "", signal = undefined) {
    this.accept(await this.read(query, signal));
  }

  /** Follows the moves of a game that is someone else's, until it ends or `signal` aborts. @param {AbortSignal} signal */
  watch(signal) {
    if (this.view.status !== "active") return;
    watch(this.path, { signal, token: this.#reader, held: true }, (view) => {
      this.accept(view);
      return view.status === "active";
    }).catch(unless("not_found", "embargoed"));
  }

  get #reader() {
    return bearerFor(this.view.id) ?? this.#pass;
  }

  /** Takes a view, unless a later one has come first. @protected @param {V} view */
  accept(view) {
    const turnsOn = view.turn - this.view.turn;
    if (turnsOn >= 0) this.view = view;
    if (turnsOn <= 0) return;
    this.#save();
    this.onChange();
  }

  #save() {
    updateBookmark(this.view.id, withFacts({ commitment: this.view.commitment, ...this.bookmark }, this.view));
  }
}
