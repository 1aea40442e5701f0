// A party that is over: who won, the rule, and the way into the next one.
import { go } from "../base/address.js";
import { html } from "../base/dom.js";
import { counted } from "../base/words.js";
import { commitmentCheck, secretPanel } from "../ui/commitment.js";
import { Notice } from "../ui/notice.js";
import { Party, partyPath } from "./party.js";
import { subject } from "./words.js";

/** Goes on to the party that follows, and sits down there under the same name. @param {Party} party */
export async function followHost({ view: { next }, me }) {
  if (!next) return;
  // If that fails, its page has the form that says why.
  if (me) await Party.find(next).then((later) => (later.me ? undefined : later.sit(me.name))).catch(() => {});
  go(partyPath(next));
}

/** Makes a party like this one, and names it as the next. @param {Party} party @param {string[]} house */
async function playAgain(party, house) {
  const { view: { level, rulebook, seconds, seats }, me, bookmark } = party;
  const later = bookmark.notes.made ? await Party.find(bookmark.notes.made) : await Party.host({ level, rulebook, seconds, house });
  party.note({ made: later.view.id });
  if (me && !later.me) await later.sit(me.name);
  if (me && seats.every((seat) => seat.house || seat === me)) await later.direct("start");
  await party.direct("next", { party: later.view.id });
}

/** @param {Party} party */
function whatNext(party) {
  const { view, isHost, me } = party;
  const notice = new Notice();
  const house = view.seats.flatMap((seat) => seat.house ?? []);
  const hasBeatenNovice = view.winner === me?.seat && house.includes("novice");
  const ways = view.next ? [notice.button("Go to the next party", () => followHost(party))]
    : !isHost ? [html("p", { class: "muted" }, "Stay here, and you will join the host's next party.")]
    : !view.level ? [html("a", { class: "button primary", href: `#/party/master?after=${view.id}` }, "Set another rule")]
    : [notice.button("Play again", () => playAgain(party, house)), hasBeatenNovice && notice.button("Try the adept", () => playAgain(party, house.map(() => "adept")), "button")];
  return html("div", { class: "stack" }, html("div", { class: "row even" }, ways), notice.element);
}

/** @param {Party} party */
export function ending(party) {
  const { view: { winner, guesses, reveal }, bookmark } = party;
  return reveal ? [
    html("h2", {}, winner === null ? "The party has ended" : `${subject(party, [winner])} found the rule`),
    winner !== null && html("p", { class: "muted" }, `It took ${counted(guesses.at(-1)?.round ?? 0, "round")} and ${counted(guesses.length, "guess", "guesses")}.`),
    secretPanel(reveal.sentence, reveal.secret),
    whatNext(party),
    commitmentCheck(bookmark.commitment, reveal),
  ] : [];
}
