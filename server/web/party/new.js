// The ways to begin a party: with friends, against the house, or as the Master.
import { go, rewriteAddress } from "../base/address.js";
import { html } from "../base/dom.js";
import { recall } from "../base/storage.js";
import { levelChoice } from "../garden/levels.js";
import { SecretField } from "../garden/secret-field.js";
import { labelledChoice } from "../ui/choice.js";
import { form } from "../ui/form.js";
import { Notice } from "../ui/notice.js";
import { render as renderParty } from "./page.js";
import { NO_CLOCK, Party, partyPath } from "./party.js";

/** @import { Visit } from "../base/address.js" */

/** Above this level, a novice is no match for anyone. */
const NOVICES_LEVELS = 2;
const HOUSES = [{ value: "", face: "Nobody" }, { value: "novice", face: "A novice" }, { value: "adept", face: "An adept" }];
const CLOCKS = [{ value: 45, face: "45 s" }, { value: 90, face: "90 s" }, { value: 300, face: "5 min" }, { value: NO_CLOCK, face: "None" }];

/** As last chosen on the front page. */
const chosenLevel = () => ({ level: recall("level", 1), rulebook: recall("rulebook", "full") });

/** @param {string} title @param {string} lead */
const heading = (title, lead) => html("div", { class: "stack page-title" }, html("h1", {}, title), html("p", { class: "lead" }, lead));

/** Its address gives way to the party's own, so a reload starts no other. @param {Visit} visit */
async function againstTheHouse(visit) {
  const chosen = chosenLevel();
  const party = await Party.host({ ...chosen, house: [chosen.level > NOVICES_LEVELS ? "adept" : "novice"], seconds: NO_CLOCK });
  await party.sit("Student");
  await party.direct("start");
  if (!visit.signal.aborted) rewriteAddress(partyPath(party.view.id));
  return renderParty({ ...visit, parts: [party.view.id] });
}

function together() {
  const chosen = { ...chosenLevel(), house: "", seconds: 90 };
  const host = async () => go(partyPath((await Party.host({ ...chosen, house: chosen.house ? [chosen.house] : [] })).view.id));
  return html("div", { class: "sheet" },
    heading("Play together", "Up to eight take turns at one garden, and race to the Master's rule."),
    form("Make the link", host, [
      ...levelChoice(chosen),
      labelledChoice("House", { label: "A house Student to play too", options: HOUSES, chosen: chosen.house, onChoose: (house) => (chosen.house = house) }),
      labelledChoice("Clock", { label: "Time for each move", options: CLOCKS, chosen: chosen.seconds, onChoose: (seconds) => (chosen.seconds = seconds) }),
    ], { primary: true }));
}

/** @param {Visit} visit */
function asMaster({ signal, query }) {
  const notice = new Notice();

  /** @param {boolean} isForHouse */
  async function host(isForHouse) {
    const { secret } = field;
    if (!secret) return;
    const { rule, sentence } = secret;
    const party = await Party.host(isForHouse ? { rule, house: ["adept"], house_aloud: true } : { rule });
    party.note({ sentence });
    if (isForHouse) await party.direct("start");
    const after = query.get("after");
    // The new party does not depend on whether the old one is still there.
    if (after) await Party.find(after).then((earlier) => earlier.direct("next", { party: party.view.id })).catch(() => {});
    field.forgetDraft();
    go(partyPath(party.view.id));
  }

  const buttons = [notice.button("Set it for friends", () => host(false), "button"), notice.button("Set it for the house", () => host(true))];
  const field = new SecretField(signal, notice, buttons);
  return html("div", { class: "sheet" },
    heading("Be the Master", "Make up a rule. The house sees only your flags, and says what it suspects."),
    field.element,
    notice.element,
    html("div", { class: "row even" }, buttons));
}

/** @param {Visit} visit */
export function render(visit) {
  const [way] = visit.parts;
  return way === "house" ? againstTheHouse(visit) : way === "master" ? asMaster(visit) : together();
}
