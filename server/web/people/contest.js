// A contest's page. Its one link serves everyone: the host gets the tools, and the rest a way in.
import { go, linkTo } from "../base/address.js";
import { call } from "../base/api.js";
import { bookmark, dropBookmark } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { KINDS } from "../base/kinds.js";
import { fetchGames } from "../base/owned.js";
import { fetchProfile } from "../base/player.js";
import { Problem, unless } from "../base/problem.js";
import { bearerFor } from "../base/session.js";
import { watch } from "../base/watch.js";
import { drawHand } from "../cards/card.js";
import { uploadForm } from "../cards/upload.js";
import { commitmentCheck } from "../ui/commitment.js";
import { confirmAction } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { Ranking } from "../ui/ranking.js";
import { shareBox } from "../ui/share.js";
import { way } from "../ui/way.js";
import { contestPath, CONTESTS, contestTitle, describePuzzle, describeState, fetchHosted, noteContest, ownEntries } from "./contests.js";
import { entryForm } from "./entering.js";
import { standingsOf } from "./standings.js";

/** @import { Contest, Standing } from "./types.js" */

const GONE = "This contest is no longer on the server: it has expired, or its host has deleted it.";
const CLOSING = { question: "Close the contest?", consequence: "Games in play end unsolved, and nobody else can enter.", yes: "Close it", no: "Leave it open" };
const DELETING = { question: "Delete the contest?", consequence: "Its standings go for good. Everyone keeps their own game.", yes: "Delete it", no: "Keep it" };

/** @param {Contest} contest */
function secret({ id, reveal }) {
  const { notes, commitment } = bookmark(id);
  const sentence = reveal ? reveal.sentence ?? reveal.secret : notes?.sentence;
  if (!reveal) {
    // Folded away, since the host may be showing this page to the players.
    return sentence && html("details", {}, html("summary", {}, "Your rule"), html("div", { class: "panel secret" }, html("p", {}, sentence)));
  }
  return [
    reveal.answer ? html("div", { class: "felt" }, drawHand(reveal.answer)) : html("div", { class: "panel secret" }, html("p", {}, sentence)),
    commitmentCheck(commitment, reveal),
  ];
}

/** @param {Contest} contest */
function hostTools({ id, status }) {
  const [path, token] = [`${CONTESTS}/${id}`, bearerFor(id)];
  const remove = async () => {
    await call(path, { method: "DELETE", token });
    dropBookmark(id);
    go("/me");
  };
  return html("div", { class: "row even" },
    status === "open" && html("button", { class: "button", onclick: () => confirmAction(CLOSING, () => call(`${path}/close`, { method: "POST", token })) }, "Close now"),
    html("button", { class: "button", onclick: () => confirmAction(DELETING, remove) }, "Delete"));
}

class ContestPage {
  #state = html("p", { class: "lead" });
  #part = html("section", { class: "stack", "aria-label": "Your part" });
  #tools = html("div", { class: "stack" });
  /** What the page last drew its parts for. They are left alone otherwise, as they may be half filled in. */
  #drawn = "";
  /** @type {Standing[] | undefined} */
  #entries;
  #contest;
  #name;

  /** @param {Contest} contest @param {string | null | undefined} name The player's. @param {import("../base/address.js").Visit} visit */
  constructor(contest, name, visit) {
    const { id, prices } = contest;
    this.#contest = contest;
    this.#name = name;
    const ranking = new Ranking(standingsOf(() => this.#contest, (entries) => {
      this.#entries = entries;
      this.#update();
    }), visit);
    const code = html("div", { class: "wall-aside" });
    import("../ui/qr.js").then(({ drawQr }) => fill(code, drawQr(linkTo(contestPath(id)), "This page's link as a QR code")), () => {});
    const deck = contest.kind === "card_strategy" && prices && html("div");
    if (deck) import("../cards/season.js").then(async ({ deckSection }) => fill(deck, await deckSection(prices, `${CONTESTS}/${id}`))).catch(() => {});
    this.element = html("div", { class: "sheet wall contest" },
      html("div", { class: "stack page-title" }, html("h1", {}, html("bdi", {}, contestTitle(contest))), this.#state),
      code, this.#part, ranking.element, deck, this.#tools);
    this.#update();
    watch(`${CONTESTS}/${id}`, { signal: visit.signal, held: true }, (view) => {
      const hasClosed = view.status !== this.#contest.status;
      this.#contest = view;
      this.#update();
      if (hasClosed) ranking.draw();
    }).catch(unless("not_found")).then(() => visit.signal.aborted || fill(this.element, html("h1", {}, contestTitle(contest)), html("p", {}, GONE)));
  }

  #update() {
    const contest = this.#contest;
    const { id, kind, status, options } = contest;
    const entry = ownEntries(id).find((game) => this.#entries?.some((row) => row.id === game.id) ?? true);
    this.#state.textContent = `${describePuzzle(contest)} · ${describeState(contest)}`;
    const drawn = JSON.stringify([status, entry?.id, this.#name]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    const isHost = Boolean(bearerFor(id));
    const isOpen = status === "open";
    const invitation = isOpen && shareBox("Copy the link", linkTo(contestPath(id)));
    const onNewKey = async () => {
      this.#name = (await fetchProfile())?.name;
      await fetchGames();
      this.#drawn = "";
      this.#update();
    };
    const wayIn = () => kind === "card_strategy" ? uploadForm({ contest: id }, this.#name, onNewKey) : entryForm(contest, this.#name, onNewKey);
    const knowsSecret = isHost && options.level === null;
    fill(this.#part,
      isHost && isOpen && [html("p", {}, "You are the host. Send this one link to everyone; each gets a game of their own."), invitation],
      secret(contest),
      entry && way({
        picture: icon("undo"),
        title: "Your game",
        detail: entry.status === "active" && isOpen ? "Carry on from where you were." : "Look at it again.",
        to: `${KINDS[kind].page}/${entry.id}`,
        primary: entry.status === "active" && isOpen,
      }),
      isOpen && !entry && !knowsSecret && (isHost ? html("details", {}, html("summary", {}, "Enter it yourself"), wayIn()) : wayIn()));
    fill(this.#tools, isHost ? hostTools(contest) : invitation);
  }
}

/** @param {import("../base/address.js").Visit} visit */
export async function render(visit) {
  const [id] = visit.parts;
  const [contest, profile] = await Promise.all([
    call(`${CONTESTS}/${id}`).catch(unless("not_found")), fetchProfile(), fetchGames(), bearerFor(id) || fetchHosted(),
  ]);
  if (!contest) throw new Problem({ code: "not_found", detail: GONE });
  noteContest(contest);
  return new ContestPage(contest, profile?.name, visit).element;
}
