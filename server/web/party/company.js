// What everyone can always see: whose turn it is, the clock, and each seat with its pebbles and its prediction.
import { html, refill, spoken } from "../base/dom.js";
import { capitalised, counted } from "../base/words.js";
import { drawFlag } from "../garden/drawing.js";
import { icon } from "../ui/icons.js";
import { NO_CLOCK } from "./party.js";
import { turnText } from "./words.js";

/** @import { Party } from "./party.js" */
/** @import { Seat } from "./types.js" */

const SHORT_OF_TIME = 10;
const HOUR = 3600;

/** @param {number} seconds */
const clockText = (seconds) =>
  (seconds > HOUR ? `${Math.ceil(seconds / HOUR)} h` : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);

export class Company {
  #turn = html("p", { class: "turn", role: "status" });
  #clock = html("span", { class: "clock", role: "timer", "aria-label": "Time left" });
  #warning = html("span", { class: "spoken", role: "status" });
  #seats = html("ol", { class: "seats", "aria-label": "Students" });
  /** When this device's clock will be at the deadline. */
  #runsOutAt = 0;
  /** @type {string | null} */
  #deadline = null;
  #party;

  /** @param {Party} party @param {AbortSignal} signal */
  constructor(party, signal) {
    this.#party = party;
    this.element = html("section", { class: "company", "aria-label": "The party" },
      html("div", { class: "heading-row" }, this.#turn, this.#clock, this.#warning), this.#seats);
    const ticking = setInterval(() => this.#tick(), 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  update() {
    const party = this.#party;
    const { phase, seats, deadline, seconds } = party.view;
    refill(this.#turn, turnText(party));
    this.element.classList.toggle("mine", party.awaitsMe(phase) && phase !== null);
    // Only a seat that has changed is drawn again, so that only it moves.
    const drawn = [...this.#seats.children];
    const fresh = seats.map((seat) => this.#seat(seat));
    fresh.forEach((seat, at) => (drawn[at] ? seat.isEqualNode(drawn[at]) || drawn[at].replaceWith(seat) : this.#seats.append(seat)));
    drawn.slice(fresh.length).forEach((seat) => seat.remove());
    if (deadline !== this.#deadline) {
      // A device whose own clock is plainly wrong goes by when it heard.
      const left = Date.parse(deadline ?? "") - Date.now();
      this.#runsOutAt = Date.now() + (left > 0 && left <= 1000 * seconds ? left : 1000 * seconds);
      this.#deadline = deadline;
    }
    this.#tick();
  }

  #tick() {
    const left = Math.max(0, Math.ceil((this.#runsOutAt - Date.now()) / 1000));
    const runs = this.#deadline !== null && this.#party.view.seconds < NO_CLOCK;
    const isShort = runs && left <= SHORT_OF_TIME;
    this.#clock.hidden = !runs;
    this.#clock.classList.toggle("bad", isShort);
    if (runs) refill(this.#clock, clockText(left));
    refill(this.#warning, isShort && this.element.classList.contains("mine") && "Time is nearly up.");
  }

  /** That it has predicted; and once the flag is shown, what. @param {Seat} seat */
  #mark({ seat, predicted }) {
    const { phase, table } = this.#party.view;
    if (phase === "predict") return predicted && html("span", { class: "mark" }, icon("check"), spoken(", has predicted"));
    const built = table.findLast(({ by }) => by === "student");
    const said = phase && built?.predictions?.find((each) => each.seat === seat)?.prediction;
    if (!said) return false;
    const wasRight = said === built?.flag;
    return html("span", { class: `mark turned flagged ${said}`, "data-right": wasRight },
      drawFlag(said), spoken(`, predicted ${said}, ${wasRight ? "rightly" : "wrongly"}`));
  }

  /** @param {Seat} seat */
  #seat(seat) {
    const { view, me } = this.#party;
    const { name, house, pebbles, away } = seat;
    const hasTurn = seat.seat === (view.winner ?? view.on_turn);
    return html("li", { class: away ? "away" : null, "aria-current": hasTurn ? "true" : null, title: name },
      html("bdi", {}, house ? [spoken("House "), capitalised(name.replace(/^House /, ""))] : seat === me ? "You" : name),
      away && spoken(", away"),
      this.#mark(seat),
      html("span", { class: "pebbles", "aria-hidden": true }, html("i", { class: pebbles ? "earned" : null }), pebbles),
      spoken(`, ${counted(pebbles, "pebble")}`));
  }
}
