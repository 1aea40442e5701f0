// A garden game's page: the table beside the workbench, the guess or the ending.
import { Layer, rewriteAddress } from "../base/address.js";
import { bookmark, updateBookmark } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { advise, coached } from "./coach.js";
import { journalLines, latestResult, progress } from "./commentary.js";
import { ending } from "./ending.js";
import { gamePath, gameTitle, openGame } from "./games.js";
import { GuessPanel } from "./guess.js";
import { Table } from "./table.js";
import { Workbench } from "./workbench.js";

/** @import { Game } from "./types.js" */

class GamePage {
  #progress = html("p", { class: "progress" });
  #remark = html("p", { class: "remark", role: "status" });
  #journal = html("ul", { class: "journal", "aria-label": "Hints and guesses", tabindex: 0 });
  #ending = html("section", { class: "ending stack", "aria-label": "Result", tabindex: -1 });
  #guessing;
  #game;
  #table;
  #workbench;
  #guess;

  /** @param {Game} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.#game = game;
    this.#guessing = new Layer("guess", signal, () => this.#switched());
    this.#keepSummary();
    this.#workbench = new Workbench(game, { onEdit: () => this.#update(), onGuess: () => this.#guessing.open() });
    this.#table = new Table(game.view, {
      heading: html("div", { class: "game-title" }, html("h1", {}, gameTitle(game.bookmark.notes)), this.#progress),
      journal: this.#journal,
      signal,
      onPick: (garden) => {
        this.#workbench.editor.load(garden);
        this.#table.expand(false);
        this.#guessing.close();
        this.#workbench.editor.focus();
      },
    });
    this.#guess = new GuessPanel(game, signal, {
      onContradictions: (indexes) => this.#table.markContradictions(indexes),
      onBack: () => this.#guessing.close(),
    });
    this.element = html("div", { class: "screen garden-game" },
      this.#remark, this.#workbench.element, this.#guess.element, this.#ending, this.#table.element);
    game.onChange = () => this.#moved();
    this.#showTurn();
  }

  /** Notes what the front page lists, so that it need not ask the server. */
  #keepSummary() {
    const { level, daily, table } = this.#game.view;
    const built = table.filter(({ by }) => by === "student").length;
    this.#game.note({ level, daily, built, latest: table.at(-1)?.garden });
  }

  #moved() {
    this.#keepSummary();
    this.#showTurn();
    if (this.#game.view.status !== "active") this.#ending.focus({ preventScroll: true });
  }

  #switched() {
    this.#update();
    if (this.#guessing.isOpen && this.#game.playable) {
      this.#guess.update();
      this.#guess.element.focus({ preventScroll: true });
    } else {
      this.#guess.close();
      this.#table.clearContradictions();
      this.#workbench.editor.focus();
    }
  }

  #showTurn() {
    const { view, playable } = this.#game;
    this.#table.update(view);
    if (playable && this.#guessing.isOpen) this.#guess.update();
    else this.#table.clearContradictions();
    fill(this.#progress, view.status === "active" && progress(view));
    fill(this.#journal, journalLines(view));
    this.#journal.scrollTop = this.#journal.scrollHeight;
    fill(this.#ending, !playable && ending(this.#game));
    this.#update();
  }

  #update() {
    const { view, playable, bookmark: { notes } } = this.#game;
    const mode = !playable ? "reading" : this.#guessing.isOpen ? "guessing" : "building";
    this.element.dataset.mode = mode;
    this.#workbench.element.hidden = mode !== "building";
    this.#guess.element.hidden = mode !== "guessing";
    this.#ending.hidden = mode !== "reading";
    this.#workbench.update();

    const advice = playable && notes.guided ? advise(view, this.#workbench.editor.garden, mode === "guessing") : undefined;
    this.element.dataset.coach = advice ? advice.target ?? "none" : "";
    this.#remark.hidden = playable ? mode === "guessing" && !advice : view.status !== "active" || view.turn === 0;
    const { verdict, tone, text } = advice ? coached(latestResult(view), advice) : latestResult(view);
    const words = html("span", {}, verdict && html("b", { class: tone }, `${verdict} `), text);
    if (words.textContent !== this.#remark.textContent) fill(this.#remark, words);
  }
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ parts: [id, token], signal }) {
  if (token) {
    // A friend's link. Keep the token out of the address, where it would be shared by mistake.
    // One that was cut short in copying must not replace the whole.
    if (!bookmark(id).token?.startsWith(token)) updateBookmark(id, { token });
    rewriteAddress(gamePath(id));
  }
  const game = await openGame(id);
  if (!bookmark(id).token) game.watch(signal);
  return new GamePage(game, signal).element;
}
