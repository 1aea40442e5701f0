// A party on the server, and this browser's part in it: a seat, the host's part, both or neither.
import { call, create } from "../base/api.js";
import { updateBookmark } from "../base/bookmarks.js";
import { KINDS } from "../base/kinds.js";
import { playerKey, savedKey } from "../base/player.js";
import { hasCode, Problem, unless, UNREACHABLE } from "../base/problem.js";
import { bearerFor, Session } from "../base/session.js";
import { watch } from "../base/watch.js";

/** @import { PartyView } from "./types.js" */

const { base: PARTIES, page: PAGE } = KINDS.garden_party;
const TOO_LATE = "The party had moved on, so that move was not made.";

/** The longest clock that the server has, which stands for none. */
export const NO_CLOCK = 604_800;

/** @param {string} id */
export const partyPath = (id) => `${PAGE}/${id}`;

/** @extends {Session<PartyView>} */
export class Party extends Session {
  static GONE = "This party is no longer on the server: it has expired, or its host has deleted it.";

  /** Makes a party, with this browser as its host. @param {object} options */
  static host(options) {
    return /** @type {Promise<Party>} */ (this.start(PARTIES, options));
  }

  /** @param {string} id */
  static async find(id) {
    const party = /** @type {Party} */ (await this.open(PARTIES, id));
    // The reply that gave a seat may have been lost.
    const { askedAs } = party.bookmark.notes;
    if (askedAs) await party.sit(askedAs).catch(() => {});
    return party;
  }

  /** It is if it made the party, or if its player did on another device. */
  get isHost() {
    return Boolean(this.#hostBearer);
  }

  /** This browser's seat, if it is still present. */
  get me() {
    const mine = this.bookmark.notes?.seat;
    return this.view.seats.find(({ seat }) => seat === mine);
  }

  /** Whether the party awaits this browser's move in that phase. @param {PartyView["phase"]} phase */
  awaitsMe(phase) {
    const { me, view } = this;
    return me !== undefined && view.phase === phase && (phase === "predict" ? !me.predicted : view.on_turn === me.seat && !me.away);
  }

  /** @param {number | null | undefined} number */
  nameOf(number) {
    return [...this.view.seats, ...this.view.left].find(({ seat }) => seat === number)?.name ?? "";
  }

  /** Takes a seat, or finds the one that this browser's player has. @param {string} name */
  async sit(name) {
    this.note({ askedAs: name });
    try {
      const { seat, token, ...view } = await create(`${this.path}/seats`, { name }, await playerKey());
      this.note({ seat, seatToken: token, askedAs: undefined });
      this.accept(view);
    } catch (failure) {
      if (!hasCode(failure, UNREACHABLE.code)) this.note({ askedAs: undefined });
      if (!(failure instanceof Problem) || failure.code !== "already_seated") throw failure;
      this.note({ seat: failure.details.seat, seatToken: undefined });
      await this.refresh();
    }
    updateBookmark(this.view.id, { played: true });
    this.onChange();
  }

  /** Gives up this browser's seat, or as the host another's. @param {number} seat */
  async vacate(seat) {
    await call(`${this.path}/seats/${seat}`, { method: "DELETE", token: this.#hostBearer ?? this.#seatBearer });
    await this.refresh();
  }

  /** A Student's move. It names its round, so it is made once however often it is sent. @param {string} name @param {object} [request] */
  async move(name, request = {}) {
    const round = name === "return" ? undefined : this.view.round;
    try {
      this.accept(await call(`${this.path}/${name}`, { body: { ...request, round }, token: this.#seatBearer }));
    } catch (failure) {
      if (!hasCode(failure, "stale_round", "not_your_turn", "already_predicted", "session_over")) throw failure;
      await this.refresh();
      throw new Problem({ code: "stale_round", detail: TOO_LATE });
    }
  }

  /** One of the host's moves. @param {"start" | "end" | "next"} name @param {object} [body] */
  async direct(name, body = {}) {
    this.accept(await call(`${this.path}/${name}`, { body, token: this.#hostBearer }).catch(unless("session_over")) ?? await call(this.path));
  }

  /** Follows the party until it has named the next, or `signal` aborts. Throws a Problem if it is gone. @param {AbortSignal} signal */
  follow(signal) {
    return watch(this.path, { signal, held: true }, (view) => {
      this.accept(view);
      return !view.next;
    });
  }

  get #hostBearer() {
    const { token, guest } = this.bookmark;
    return guest ? token : bearerFor(this.view.id);
  }

  get #seatBearer() {
    return this.bookmark.notes.seatToken ?? savedKey();
  }
}
