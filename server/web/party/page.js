// A party's page. Its one link serves the host, the Students and anyone who watches.
import { fill, html } from "../base/dom.js";
import { describeFailure, hasCode } from "../base/problem.js";
import { followHost } from "./ending.js";
import { Lobby } from "./lobby.js";
import { Party } from "./party.js";
import { Play } from "./play.js";
import { partyTitle } from "./words.js";

/** @param {import("../base/address.js").Visit} visit */
export async function render({ parts: [id], signal }) {
  const party = await Party.find(id);
  const page = html("div", { tabindex: -1 });
  /** @type {Lobby | Play | undefined} */
  let shown;
  // Someone who only comes back to look at an old party is not sent on.
  let mayFollow = !party.view.next;

  party.onChange = () => {
    const { status, table, next } = party.view;
    if (signal.aborted) return;
    const Stage = status === "waiting" ? Lobby : table.length > 0 && Play;
    if (!Stage) {
      fill(page, html("div", { class: "sheet" }, html("h1", {}, partyTitle(party.view)), html("p", {}, "The host ended this party before it began.")));
    } else if (!(shown instanceof Stage)) {
      shown = new Stage(party, signal);
      fill(page, shown.element);
      page.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    shown?.update();
    if (next && mayFollow) {
      mayFollow = false;
      followHost(party);
    }
  };
  party.onChange();
  party.follow(signal).catch((failure) => fill(page, html("div", { class: "sheet" },
    html("h1", {}, partyTitle(party.view)),
    html("p", { role: "alert" }, hasCode(failure, "not_found") ? Party.GONE : describeFailure(failure)),
    html("button", { class: "button", onclick: () => location.reload() }, "Try again"))));
  return page;
}
