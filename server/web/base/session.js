// A game or job on the server. Its view is always the server's own: nothing is worked out here.
import { call, hasCode, Problem } from "./api.js";
import { bookmark, dropBookmark, updateBookmark } from "./bookmarks.js";

/** @typedef {{id: string, kind: string, status: string, turn: number, commitment?: string}} View */

const WATCH_INTERVAL = 3000;
const GONE = "This game is no longer on the server: it has expired or been deleted.";
const NOT_YOURS = "The link that opened this game was cut short or changed. Open the whole link to play.";
const MOVED_ON = "This game had moved on, perhaps in another window. Here it is as it stands now, and your last move was not made.";

/** @template {View} V */
export class Session {
  #base;

  /** Called whenever `view` has changed its turn. */
  onChange = () => {};

  /** @param {string} base @param {V} view */
  constructor(base, view) {
    this.#base = base;
    this.view = view;
    this.#save();
  }

  /**
   * Starts a session and keeps its token.
   * @param {string} base @param {object} options @param {{once?: boolean}} [how]
   * @returns {Promise<Session<any>>}
   */
  static async create(base, options, how) {
    const { token, ...view } = await call(base, { body: options, ...how });
    updateBookmark(view.id, { token });
    return new Session(base, view);
  }

  /** @param {string} base @param {string} id @param {AbortSignal} [signal] @returns {Promise<Session<any>>} */
  static async open(base, id, signal) {
    try {
      return new Session(base, await call(`${base}/${id}`, { signal }));
    } catch (failure) {
      if (!hasCode(failure, "not_found")) throw failure;
      dropBookmark(id);
      throw new Problem({ code: "not_found", detail: GONE });
    }
  }

  get bookmark() {
    return bookmark(this.view.id);
  }

  /** Whether this browser may move now. */
  get playable() {
    return this.view.status === "active" && Boolean(this.bookmark.token);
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
    try {
      await call(`${this.#base}/${id}/${name}`, { body: { ...request, turn }, token: this.bookmark.token });
    } catch (failure) {
      if (hasCode(failure, "unauthorized")) throw new Problem({ code: "unauthorized", detail: NOT_YOURS });
      if (!hasCode(failure, "stale_turn", "session_over")) throw failure;
      await this.refresh();
      throw new Problem({ code: "stale_turn", detail: MOVED_ON });
    }
    await this.refresh();
  }

  /** @param {string} [query] @param {AbortSignal} [signal] */
  async refresh(query = "", signal = undefined) {
    /** @type {V} */
    const view = await call(`${this.#base}/${this.view.id}${query}`, { signal });
    const turnsOn = view.turn - this.view.turn;
    if (turnsOn >= 0) this.view = view;
    if (turnsOn <= 0) return;
    this.#save();
    this.onChange();
  }

  /** Follows someone else's moves until `signal` aborts. @param {AbortSignal} signal */
  watch(signal) {
    const look = async () => {
      if (signal.aborted || this.view.status !== "active") return;
      // A look that fails is made up for by the next.
      if (!document.hidden) await this.refresh("", signal).catch(() => {});
      setTimeout(look, WATCH_INTERVAL);
    };
    setTimeout(look, WATCH_INTERVAL);
  }

  #save() {
    const { id, kind, status, commitment } = this.view;
    updateBookmark(id, { kind, status, commitment: this.bookmark.commitment ?? commitment });
  }
}
