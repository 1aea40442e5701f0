// A party that has not started: the link to it, and who has sat down.
import { fill, html, refill } from "../base/dom.js";
import { Notice } from "../ui/notice.js";
import { confirmLeaving, guestList, partyCode, partyLink, partyRules, seatForm } from "./gathering.js";
import { partyTitle } from "./words.js";

export class Lobby {
  #state = html("p", { class: "lead", role: "status", tabindex: -1 });
  #guests = html("ul", { class: "guests", "aria-label": "Students" });
  #form;
  #start;
  #leave;
  #party;

  /** @param {import("./party.js").Party} party */
  constructor(party) {
    const notice = new Notice();
    const invitation = html("div", { class: "stack" }, partyCode(party), partyLink(party));
    this.#party = party;
    this.#form = seatForm(party);
    this.#start = html("button", { class: "button primary", hidden: !party.isHost, onclick: () => notice.attempt(() => party.direct("start")) }, "Start");
    this.#leave = html("button", { class: "button quiet", onclick: () => confirmLeaving(party) }, "Leave");
    this.element = html("div", { class: "sheet lobby" },
      html("div", { class: "stack page-title" }, html("h1", {}, partyTitle(party.view)), this.#state),
      party.isHost && invitation,
      html("div", { class: "stack" }, this.#form, this.#guests, this.#start, notice.element, partyRules(), this.#leave),
      !party.isHost && invitation);
  }

  update() {
    const { view, me, isHost } = this.#party;
    refill(this.#state, isHost ? "Show this code to your friends, or send the link. Start when they are seated."
      : me ? "You are seated. The host will start the party." : "Take a seat, or stay to watch.");
    if (me && this.#form.contains(document.activeElement)) (isHost ? this.#start : this.#state).focus({ preventScroll: true });
    this.#form.hidden = me !== undefined;
    this.#leave.hidden = !me;
    this.#start.ariaDisabled = String(view.seats.length === 0);
    fill(this.#guests, guestList(this.#party));
  }
}
