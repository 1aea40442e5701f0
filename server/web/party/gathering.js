// Getting people to a party: the invitation, the way to a seat, and the host's tools.
import { linkTo } from "../base/address.js";
import { html } from "../base/dom.js";
import { noteName, shownName } from "../base/player.js";
import { confirmAction, openDialog } from "../ui/dialog.js";
import { form, textField } from "../ui/form.js";
import { linkBox, qrCode } from "../ui/share.js";
import { partyPath } from "./party.js";

/** @import { Party } from "./party.js" */

const WORDING = { name_taken: "Someone at the party has that name. Choose another.", session_over: "This party is over." };
const ENDING = { question: "End the party?", consequence: "Nobody wins, and everyone sees the rule.", yes: "End it", no: "Play on" };
const LEAVING = { question: "Leave the party?", consequence: "You lose your pebbles, but can still watch.", yes: "Leave", no: "Stay" };

/** @param {Party} party */
export const partyCode = ({ view: { id } }) => qrCode(linkTo(partyPath(id)), "This party's link as a QR code");

/** @param {Party} party */
export const partyLink = ({ view: { id } }) => linkBox("Copy the link", linkTo(partyPath(id)));

/** @param {Party} party */
export function seatForm(party) {
  const { input, element } = textField("Your name", { value: shownName(), required: true, maxlength: 40, autocomplete: "nickname" });
  const sit = () => {
    noteName("entry-name", input.value);
    return party.sit(input.value);
  };
  return form("Take a seat", sit, [element], { primary: !party.isHost, wording: WORDING });
}

/** Who is seated. The host can send any of the others away. @param {Party} party @param {() => void} [onChosen] */
export function guestList(party, onChosen) {
  const { me, isHost, view } = party;
  /** @param {import("./types.js").Seat} seat */
  const remove = ({ seat, name }) => {
    onChosen?.();
    confirmAction({ question: `Remove ${name}?`, consequence: "They lose their seat and their pebbles.", yes: "Remove", no: "Keep" }, () => party.vacate(seat));
  };
  return view.seats.map((seat) => html("li", { class: "heading-row" },
    html("span", {}, html("bdi", {}, seat.name), seat === me && " (you)"),
    isHost && seat !== me && html("button", { class: "button quiet", "aria-label": `Remove ${seat.name}`, onclick: () => remove(seat) }, "Remove")));
}

/** @param {Party} party */
export function confirmLeaving(party) {
  const { me } = party;
  if (me) confirmAction(LEAVING, () => party.vacate(me.seat));
}

/** The link and who is here, with the host's way to end the party. @param {Party} party */
export function openInvitation(party) {
  const end = () => {
    dialog.close();
    confirmAction(ENDING, () => party.direct("end"));
  };
  /** @type {HTMLDialogElement} */
  const dialog = openDialog("This party",
    party.isHost && html("button", { class: "button", onclick: end }, "End the party"),
    partyCode(party),
    partyLink(party),
    html("ul", { class: "guests" }, guestList(party, () => dialog.close())));
}

export function partyRules() {
  return html("ol", { class: "steps" },
    html("li", {}, "The Master has a secret rule. A garden that follows it gets a white flag, and any other a black one."),
    html("li", {}, "On your turn, build a garden. Everyone predicts its flag in secret, and each right prediction earns a pebble."),
    html("li", {}, "The builder may then spend pebbles on guesses at the rule. Everyone sees a wrong guess, and a garden that disproves it."),
    html("li", {}, "The first right guess wins. While you wait, you can draft your next garden or rule."));
}
