// A person's own page: their games and contests, their name, their other devices, and leaving.
import { go, linkTo } from "../base/address.js";
import { call } from "../base/api.js";
import { bookmarks, dropBookmark } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { adoptGames } from "../base/owned.js";
import { describeRecord, fetchProfile, playerKey, rename, savedKey } from "../base/player.js";
import { Problem, unless } from "../base/problem.js";
import { confirmAction, openDialog } from "../ui/dialog.js";
import { form, textField } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { way } from "../ui/way.js";
import { contestPath, CONTESTS, contestTitle, describeState, fetchHosted } from "./contests.js";
import { eraseEverything } from "./erasure.js";
import { gameList } from "./game-list.js";
import { keyForm } from "./key-form.js";

/** @import { Contest } from "./types.js" */

const NO_PLAYER = "This server's keys are handed out by its operator. Without one, your games stay in this browser.";
const ERASING = {
  question: "Delete your data?",
  consequence: "Your games, your name and your places on boards are deleted from the server and from this browser, for good. " +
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
  const [key, { drawQr }] = await Promise.all([playerKey(), import("../ui/qr.js")]);
  if (!key) throw new Problem({ code: "registration_closed", detail: NO_PLAYER });
  const link = linkTo(`/me/${key}`);
  openDialog("Another device",
    html("p", {}, "Scan this, or open the link there. ", html("b", {}, "Keep it secret:"), " whoever has it can see, play and delete your games."),
    drawQr(link, "The link as a QR code"),
    shareBox("Copy the secret link", link));
}

/** @param {string | null | undefined} name */
function nameForm(name) {
  const { input, element } = textField("Your name on boards", { value: name, required: true, maxlength: 40 });
  const saved = html("p", { class: "muted", role: "status" });
  const save = async () => {
    saved.textContent = "";
    await rename(input.value.trim());
    saved.textContent = "Saved.";
  };
  return [form("Save the name", save, [element], { wording: { registration_closed: "On this server, only the operator gives names." } }), saved];
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ signal }) {
  const page = html("div", { class: "sheet" });
  const tally = html("p", { class: "lead" });
  const notice = new Notice();

  async function erase() {
    await eraseEverything();
    go("/");
  }

  async function show() {
    const profile = await fetchProfile();
    const [games, contests] = await Promise.all([gameList(), hostedContests()]);
    tally.textContent = profile ? describeRecord(profile) : "";
    fill(page,
      html("div", { class: "stack page-title" }, html("h1", {}, "My games"), tally),
      html("div", { class: "ways" },
        way({ picture: icon("link"), title: "Another device", detail: "Carry your games there, by link or QR code.", to: () => notice.attempt(showDeviceLink) }),
        notice.element),
      contests.length > 0 && html("section", { class: "stack" },
        html("h2", { class: "eyebrow" }, "Contests that you host"),
        html("div", { class: "ways games" }, contests.map((contest) =>
          way({ picture: icon("people"), title: contestTitle(contest), detail: describeState(contest), to: contestPath(contest.id) })))),
      games,
      html("section", { class: "stack" },
        html("h2", { class: "eyebrow" }, "You"),
        nameForm(profile?.name),
        html("details", {}, html("summary", {}, savedKey() ? "Use another key" : "I was given a key"), keyForm(show)),
        html("button", { class: "button", onclick: () => confirmAction(ERASING, erase) }, "Delete my data")));
  }

  await show();
  // The list has these games already. What fails here is tried again at the next visit.
  if (!signal.aborted) adoptGames().catch(() => {});
  return page;
}
