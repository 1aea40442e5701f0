// What someone with no seat sees in place of the bench: the garden of the moment, and what the house makes of it.
import { fill, html, refill } from "../base/dom.js";
import { drawGarden } from "../garden/drawing.js";
import { flaggedGarden } from "../garden/judged.js";
import { gist } from "../garden/rule-words.js";
import { openInvitation, partyCode, seatForm } from "./gathering.js";

export class Watching {
  #garden = html("div", { class: "shown" });
  #thoughts = html("div", { class: "thoughts", role: "status" });
  /** What the garden was last drawn for. */
  #drawn = "";
  #party;

  /** @param {import("./party.js").Party} party */
  constructor(party) {
    const { sentence } = party.bookmark.notes;
    const isMaster = party.isHost && party.view.level === null;
    this.#party = party;
    this.element = html("section", { class: "watching", "aria-label": "Watching", tabindex: -1 },
      this.#thoughts,
      this.#garden,
      html("div", { class: "way-in" },
        !isMaster && partyCode(party),
        html("div", { class: "stack" },
          // Folded away, since the Students may be looking at this page.
          isMaster ? sentence && html("details", {}, html("summary", {}, "Your rule"), html("p", {}, sentence)) : seatForm(party),
          html("button", { class: "button", onclick: () => openInvitation(party) }, party.isHost ? "Invite, or end the party" : "Invite others"))));
  }

  update() {
    const { garden, table, seats } = this.#party.view;
    const latest = table[table.length - 1];
    const drawn = `${table.length} ${Boolean(garden)}`;
    if (drawn !== this.#drawn) {
      this.#drawn = drawn;
      fill(this.#garden, garden
        ? html("figure", { class: "judged unflagged" }, html("figcaption", {}, "Which flag?"), drawGarden(garden))
        : flaggedGarden(latest.garden, latest.flag, [html("span", { class: "number" }, latest.index + 1)]));
    }
    refill(this.#thoughts, seats.filter(({ suspects }) => suspects !== undefined).map(({ name, suspects }) =>
      html("p", {}, html("span", { class: "eyebrow" }, name, " "), suspects ? `I suspect that ${gist(suspects.sentence)}.` : "No rule that I can think of fits.")));
  }
}
