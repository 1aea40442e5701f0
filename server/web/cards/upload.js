// Sends a strategy's tree, from a file, to the board or to a contest.
import { call } from "../base/api.js";
import { fill, html } from "../base/dom.js";
import { fetchProfile, playerKey, rename } from "../base/player.js";
import { Problem } from "../base/problem.js";
import { number } from "../base/words.js";
import { keyForm } from "../people/key-form.js";
import { form, textField } from "../ui/form.js";
import { drawScore } from "./score.js";

const PATIENCE = 10 * 60 * 1000;
const MIB = 2 ** 20;
const NEEDS_KEY = "This needs a key, which on this server the operator hands out. Give yours below.";
const WORDING = {
  already_entered: "This browser has entered under another name. If that was someone else, sign out under Mine, and send yours again.",
  season_closed: "This season has just closed. Load the page again for the new month's deck.",
};

/** Looks at the size first, since a browser sends the whole of a file before it reads a refusal. @param {File} file */
async function readTree(file) {
  const { limits: { strategy_bytes: most } } = await call("/v1");
  if (file.size <= most) return file.text();
  throw new Problem({ code: "too_large", detail: `This file has ${number(file.size / MIB)} MiB, and the server takes up to ${number(most / MIB)}.` });
}

/** A second person at this browser must not rename the first one's player, and so take their row. @param {string} name */
async function takeName(name) {
  const own = (await fetchProfile())?.name;
  if (own && own !== name) throw new Problem({ code: "already_entered", detail: WORDING.already_entered });
  if (!own) await rename(name);
}

/**
 * @param {{contest: string} | {cards: number, ranked: true, season?: string}} where
 * @param {string | null | undefined} playerName @param {() => unknown} onNewKey @param {() => unknown} [onScored]
 */
export function uploadForm(where, playerName, onNewKey, onScored = () => {}) {
  const name = textField("Your name, or your team's", { required: true, maxlength: 40 });
  const file = textField("A tree, as saved by parlor score --save", { type: "file", required: true });
  const result = html("div", { class: "stack", role: "status" });

  async function submit() {
    fill(result);
    const [tree, token] = await Promise.all([readTree(/** @type {FileList} */ (file.input.files)[0]), playerKey()]);
    if (!token) throw new Problem({ code: "unauthorized", detail: NEEDS_KEY });
    const typed = playerName ? undefined : name.input.value.trim();
    // A name in a contest need only be free there; on the board it is the player's own.
    if (typed && !("contest" in where)) await takeName(typed);
    const body = { ...where, tree, name: "contest" in where ? typed : undefined };
    const score = await call("/v1/cards/strategies", { body, token, patience: PATIENCE });
    const isWorse = (score.cost ?? score.total) > score.best;
    fill(result,
      drawScore(score, [score.rank, "is your best rank"]),
      isWorse && html("p", {}, `Your earlier strategy, with ${number(score.best)}, is better, and is the one that counts.`));
    await onScored();
  }

  return [
    form("Score it", submit, [!playerName && name.element, file.element], { primary: true, wording: WORDING }),
    result,
    !playerName && keyForm(onNewKey),
  ];
}
