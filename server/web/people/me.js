// A person's own page: their games and contests, their name, their other devices, and leaving.
import { go } from "../base/address.js";
import { call } from "../base/api.js";
import { bookmarks, dropBookmark } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { adoptGames } from "../base/owned.js";
import { describeRecord, fetchProfile, playerKey, rename, savedKey, shownName } from "../base/player.js";
import { Problem, unless } from "../base/problem.js";
import { recall } from "../base/storage.js";
import { number } from "../base/words.js";
import { confirmAction, openDialog } from "../ui/dialog.js";
import { form, textField } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { linkBox, qrCode } from "../ui/share.js";
import { way } from "../ui/way.js";
import { contestPath, CONTESTS, contestTitle, describeState, fetchEntries, fetchHosted } from "./contests.js";
import { eraseEverything } from "./erasure.js";
import { gameList } from "./game-list.js";
import { keyForm } from "./key-form.js";
import { confirmSigningOut, named, secretLink } from "./signing.js";

/** @import { Contest } from "./types.js" */

const NO_PLAYER = "This server's keys are handed out by its operator. Without one, your games stay in this browser.";
const LOST = "The player who was here has been deleted, perhaps on another device, or has expired or been given a new key. This browser has forgotten them.";
const ERASING = {
  question: "Delete your data?",
  consequence: "Your games, your name and your places on boards are deleted from the server and from all your devices, for good. " +
    "An open contest for players only keeps an empty row, marked as deleted. " +
    "Contests that you host go on without you. A key that an operator gave you stays theirs to remove.",
  yes: "Delete it all",
  no: "Keep it",
};

/** The player's contests, and those hosted from this browser without one. @returns {Promise<Contest[]>} */
async function hostedContests() {
  const owned = await fetchHosted();
  const others = bookmarks().filter(({ kind, token, owned: isOwned }) => kind === "contest" && token && !isOwned);
  const views = await Promise.all(others.map(async ({ id }) => await call(`${CONTESTS}/${id}`).catch(unless("not_found")) ?? dropBookmark(id)));
  return [...owned, ...views.filter(Boolean)];
}

async function showDeviceLink() {
  const key = await playerKey();
  if (!key) throw new Problem({ code: "registration_closed", detail: NO_PLAYER });
  const link = secretLink(key);
  openDialog("Another device",
    html("p", {}, "Scan this, or open the link there. ", html("b", {}, "Keep it secret:"), " whoever has it can see, play and delete your games."),
    qrCode(link, "The link as a QR code"),
    linkBox("Copy the secret link", link));
}

/** @param {string} heading @param {{contest: Contest, detail: string}[]} items */
function contestList(heading, items) {
  return items.length > 0 && html("section", { class: "stack" },
    html("h2", { class: "eyebrow" }, heading),
    html("div", { class: "ways games" }, items.map(({ contest, detail }) =>
      way({ picture: icon("people"), title: contestTitle(contest), detail, to: contestPath(contest.id) }))));
}

/** @param {string | null | undefined} name @param {() => Promise<void>} onSaved */
function nameForm(name, onSaved) {
  const { input, element } = textField("Your name on boards", { value: name, required: true, maxlength: 40 });
  const saved = html("p", { class: "muted", role: "status" });
  const save = async () => {
    saved.textContent = "";
    await rename(input.value.trim());
    saved.textContent = "Saved.";
    await onSaved();
  };
  return [form("Save the name", save, [element], { wording: { registration_closed: "On this server, only the operator gives names." } }), saved];
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ signal }) {
  const page = html("div", { class: "sheet" });
  const who = html("p", { class: "lead" });
  const notice = new Notice();

  async function erase() {
    await eraseEverything();
    go("/");
  }

  /** @param {import("../base/player.js").Profile | undefined} profile */
  function showWho(profile) {
    fill(who, profile && ["Playing as ", html("b", {}, named(shownName())), ` · ${describeRecord(profile)}`]);
  }

  async function show() {
    const profile = await fetchProfile();
    const entering = fetchEntries();
    const [games, contests, entries] = await Promise.all([gameList(entering), hostedContests(), entering]);
    const strategies = entries.filter(({ contest }) => contest.kind === "card_strategy");
    showWho(profile);
    fill(page,
      html("div", { class: "stack page-title" }, html("h1", {}, "My games"), who),
      recall("lost-player", false) && html("p", { class: "notice" }, LOST),
      html("div", { class: "ways" },
        way({ picture: icon("link"), title: "Another device", detail: "Carry your games there, by link or QR code.", to: () => notice.attempt(showDeviceLink) }),
        (profile || bookmarks().length > 0) &&
          way({ picture: icon("undo"), title: "Sign out", detail: "Leave this browser ready for the next person.", to: () => confirmSigningOut() }),
        notice.element),
      contestList("Contests that you host", contests.map((contest) => ({ contest, detail: describeState(contest) }))),
      contestList("Strategies that you entered", strategies.map(({ contest, name, score }) =>
        ({ contest, detail: `Scored ${number(score ?? 0)} as ${name} · ${describeState(contest)}` }))),
      games,
      html("section", { class: "stack" },
        html("h2", { class: "eyebrow" }, "You"),
        nameForm(profile?.name, async () => showWho(await fetchProfile())),
        keyForm(show, savedKey() && "Use another key"),
        html("button", { class: "button", onclick: () => confirmAction(ERASING, erase) }, "Delete my data")));
  }

  await show();
  // The list has these games already. What fails here is tried again at the next visit.
  if (!signal.aborted) adoptGames().catch(() => {});
  return page;
}
