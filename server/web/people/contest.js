// A contest's page. Its one link serves everyone: the host gets the tools, and the rest a way in.
import { linkTo } from "../base/address.js";
import { call } from "../base/api.js";
import { bookmark, mergeBookmarks, updateBookmark } from "../base/bookmarks.js";
import { fill, html, refill } from "../base/dom.js";
import { KINDS } from "../base/kinds.js";
import { fetchGames } from "../base/owned.js";
import { fetchProfile, noteName, shownName } from "../base/player.js";
import { Problem, unless } from "../base/problem.js";
import { bearerFor } from "../base/session.js";
import { drawHand } from "../cards/card.js";
import { uploadForm } from "../cards/upload.js";
import { commitmentCheck, secretPanel } from "../ui/commitment.js";
import { icon } from "../ui/icons.js";
import { Ranking } from "../ui/ranking.js";
import { linkBox, qrCode } from "../ui/share.js";
import { way } from "../ui/way.js";
import { contestPath, CONTESTS, contestTitle, describePuzzle, describeState, fetchEntries, fetchHosted, noteContest, ownEntries } from "./contests.js";
import { entryForm } from "./entering.js";
import { hostTools } from "./hosting.js";
import { notYou } from "./signing.js";
import { standingsOf } from "./standings.js";

/** @import { Contest, OwnEntry, Standing } from "./types.js" */

const GONE = "This contest is no longer on the server: it has expired, or its host has deleted it.";
const STRUCK = "The host has struck out your game. You can enter again.";

/** @param {Contest} contest */
function secret({ id, reveal }) {
  const { notes, commitment } = bookmark(id);
  const sentence = reveal ? reveal.sentence ?? reveal.secret : notes?.sentence;
  if (!reveal) {
    // Folded away, since the host may be showing this page to the players.
    return sentence && html("details", {}, html("summary", {}, "Your rule"), secretPanel(sentence));
  }
  return [
    reveal.answer ? html("div", { class: "felt" }, drawHand(reveal.answer)) : secretPanel(sentence),
    commitmentCheck(commitment, reveal),
  ];
}

/** Shows the page anew, as it is now another player's. */
const showAgain = () => dispatchEvent(new HashChangeEvent("hashchange"));

class ContestPage {
  #state = html("p", { class: "lead" });
  #part = html("section", { class: "stack", "aria-label": "Your part" });
  #credit = html("div");
  #tools = html("div", { class: "stack" });
  /** What the page last drew its parts for. They are left alone otherwise, as they may be half filled in. */
  #drawn = "";
  /** @type {Standing[] | undefined} */
  #rows;
  #contest;
  #entries;
  #name;
  #ranking;

  /**
   * @param {Contest} contest @param {OwnEntry[]} entries The player's. @param {string | null | undefined} name The player's.
   * @param {import("../base/address.js").Visit} visit
   */
  constructor(contest, entries, name, visit) {
    const { id, prices } = contest;
    this.#contest = contest;
    this.#entries = entries;
    this.#name = name;
    // The standings say when it closes, so that this page holds only one of the browser's few connections.
    this.#ranking = new Ranking(standingsOf({
      current: () => this.#contest,
      isOwn: (row) => this.#isOwn(row),
      wouldSpoil: () => this.#wouldSpoil(),
      onSpoiled: () => updateBookmark(id, { notes: { ...bookmark(id).notes, spoiled: true } }),
      onStandings: ({ status, entry_count: count, entries: rows }) => {
        this.#rows = rows;
        this.#contest.entry_count = count;
        this.#update();
        if (status !== this.#contest.status) this.#reread(visit.signal).catch(() => {});
      },
      onGone: () => fill(this.element, html("h1", {}, contestTitle(contest)), html("p", {}, GONE)),
    }), visit);
    const code = html("div", { class: "wall-aside" }, qrCode(linkTo(contestPath(id)), "This page's link as a QR code"));
    const deck = contest.kind === "card_strategy" && prices && html("div");
    if (deck) import("../cards/season.js").then(({ deckSection }) => fill(deck, deckSection(prices, `${CONTESTS}/${id}`)), () => {});
    /** @type {HTMLElement} */
    this.element = html("div", { class: "sheet wall contest" },
      html("div", { class: "stack page-title" }, html("h1", {}, html("bdi", {}, contestTitle(contest))), this.#state),
      code, this.#part, this.#ranking.element, deck, this.#tools);
    this.#update();
  }

  /** @param {AbortSignal} [signal] */
  async #reread(signal) {
    const { id } = this.#contest;
    [this.#contest, this.#entries] = await Promise.all([call(`${CONTESTS}/${id}`, { signal }), fetchEntries(id)]);
    this.#update();
    this.#ranking.draw();
  }

  /** @param {{id: string}} row */
  #isOwn(row) {
    return [...this.#entries, ...ownEntries(this.#contest.id)].some(({ id }) => id === row.id);
  }

  /** The row that this person plays for, if it still stands. @returns {{id: string, status?: string, name?: string} | undefined} */
  get #ownRow() {
    /** @type {{id: string, status?: string}[]} */
    const own = this.#rows?.filter((row) => this.#isOwn(row)) ?? [...this.#entries, ...ownEntries(this.#contest.id)];
    return own.find(({ status }) => status === "active") ?? own[0];
  }

  /** Only a host can see others' games before finishing, and one who chose the secret has nothing to spoil. */
  #wouldSpoil() {
    const { id, status, options } = this.#contest;
    return status === "open" && options.level !== null && (this.#ownRow?.status ?? "active") === "active" && !bookmark(id).notes?.spoiled;
  }

  #update() {
    const contest = this.#contest;
    const { id, kind, status, options } = contest;
    const isOpen = status === "open";
    const row = this.#ownRow;
    const game = kind in KINDS && row;
    const name = row?.name ?? shownName();
    if (name && !shownName()) noteName("entry-name", name);
    this.#state.textContent = `${describePuzzle(contest)} · ${describeState(contest)}`;
    refill(this.#credit, isOpen && name && notYou(row ? "Entered as" : "Playing as", name, showAgain));
    const wasStruck = isOpen && !row && this.#rows && ownEntries(id).length > 0;
    const drawn = JSON.stringify([status, game && [game.id, game.status], wasStruck || false]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    const isHost = Boolean(bearerFor(id));
    const invitation = isOpen && linkBox("Copy the link", linkTo(contestPath(id)));
    const wayIn = () => [this.#credit, ...kind === "card_strategy"
      ? uploadForm({ contest: id }, row?.name ?? this.#name, showAgain, () => this.#reread())
      : entryForm(contest, this.#name, showAgain)];
    const knowsSecret = isHost && options.level === null;
    fill(this.#part,
      isHost && isOpen && [html("p", {}, "You are the host. Send this one link to everyone; each gets a game of their own."), invitation],
      secret(contest),
      wasStruck && html("p", { class: "notice" }, STRUCK),
      game && [way({
        picture: icon("undo"),
        title: "Your game",
        detail: game.status === "active" && isOpen ? "Carry on from where you were." : "Look at it again.",
        to: `${KINDS[kind].page}/${game.id}`,
        primary: game.status === "active" && isOpen,
      }), this.#credit],
      isOpen && !game && !knowsSecret &&
        (isHost ? html("details", {}, html("summary", {}, "Enter it yourself"), html("div", { class: "stack" }, wayIn())) : wayIn()));
    fill(this.#tools, isHost ? hostTools(contest) : invitation);
  }
}

/** @param {import("../base/address.js").Visit} visit */
export async function render(visit) {
  const [id] = visit.parts;
  /** @type {[Contest | undefined, import("../base/player.js").Profile | undefined]} */
  const [contest, profile] = await Promise.all([call(`${CONTESTS}/${id}`).catch(unless("not_found")), fetchProfile()]);
  if (!contest) throw new Problem({ code: "not_found", detail: GONE });
  const [entries] = await Promise.all([fetchEntries(id), fetchGames(), bearerFor(id) || fetchHosted()]);
  // One that is far down the player's list has no bookmark yet.
  mergeBookmarks(entries.filter(() => contest.kind in KINDS).map(({ id: game, status }) =>
    ({ id: game, kind: contest.kind, status, owned: true, notes: { ...bookmark(game).notes, contest: id } })));
  noteContest(contest);
  return new ContestPage(contest, entries, profile?.name, visit).element;
}
