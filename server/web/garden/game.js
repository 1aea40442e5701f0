// A garden game's page: the table beside the workbench, the guess or the ending.
import { Layer, rewriteAddress } from "../base/address.js";
import { bookmark, isMine, updateBookmark } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { recoverImport } from "../base/problem.js";
import { Session } from "../base/session.js";
import { passFor } from "../people/contests.js";
import { contestLink } from "../people/entry.js";
import { openDialog } from "../ui/dialog.js";
import { journalLines, latestResult, progress } from "./commentary.js";
import { spoilerWarning } from "./daily.js";
import { ending } from "./ending.js";
import { gamePath, GAMES, gameTitle } from "./games.js";
import { GuessPanel } from "./guess.js";
import { Table } from "./table.js";
import { workbench } from "./workbench.js";

/** @import { Game } from "./types.js" */

/** What the level's secrets look like: a line where there is room, and otherwise a button. @param {import("./types.js").GameView} view */
function levelShapes({ shapes, par }) {
  const words = () => [html("b", {}, "The secret: "), `${shapes} Par is ${par} strokes.`];
  return {
    line: shapes && html("p", { class: "shapes muted" }, words()),
    button: shapes && html("button", { class: "button quiet shapes-button", onclick: () => openDialog("This level", html("p", {}, words())) }, "Shapes"),
  };
}

class GamePage {
  #progress = html("p", { class: "progress" });
  #remark = html("p", { class: "remark", role: "status" });
  #journal = html("ul", { class: "journal", "aria-label": "Hints and guesses", tabindex: 0 });
  #ending = html("section", { class: "ending stack", "aria-label": "Result", tabindex: -1 });
  #guessing;
  #signal;
  #coach;
  #game;
  #table;
  #workbench;
  #guess;

  /** @param {Game} game @param {AbortSignal} signal @param {typeof import("./coach.js") | undefined} coach */
  constructor(game, signal, coach) {
    const shapes = levelShapes(game.view);
    this.#coach = coach;
    this.#game = game;
    this.#guessing = new Layer("guess", signal, () => this.#switched());
    this.#signal = signal;
    this.#keepThumbnail();
    this.#workbench = workbench(game, { onEdit: () => this.#update(), onGuess: () => this.#guessing.open() });
    this.#table = new Table(game.view, {
      heading: [html("div", { class: "game-title" }, html("h1", {}, gameTitle(game.bookmark.notes)), this.#progress, contestLink(game.view)), shapes.button],
      shapes: shapes.line,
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

  #keepThumbnail() {
    this.#game.note({ latest: this.#game.view.table.at(-1)?.garden });
  }

  #moved() {
    this.#keepThumbnail();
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
    fill(this.#ending, !playable && ending(this.#game, this.#signal));
    this.#update();
  }

  #update() {
    const { view, playable } = this.#game;
    const mode = !playable ? "reading" : this.#guessing.isOpen ? "guessing" : "building";
    this.element.dataset.mode = mode;
    this.#workbench.element.hidden = mode !== "building";
    this.#guess.element.hidden = mode !== "guessing";
    this.#ending.hidden = mode !== "reading";
    this.#workbench.update(view.can_guess);

    const advice = playable ? this.#coach?.advise(view, this.#workbench.editor, mode === "guessing") : undefined;
    this.element.dataset.coach = advice ? advice.target ?? "none" : "";
    this.#remark.hidden = playable ? mode === "guessing" && !advice : view.status !== "active" || view.turn === 0;
    const { verdict, tone, text } = (advice && this.#coach?.coached(latestResult(view), advice)) ?? latestResult(view);
    const words = html("span", {}, verdict && html("b", { class: tone }, `${verdict} `), text);
    if (words.textContent !== this.#remark.textContent) fill(this.#remark, words);
  }
}

/** Takes the token from a link to one game. @param {string} id @param {string} token */
function acceptLink(id, token) {
  const saved = bookmark(id);
  // One that was cut short in copying must not replace the whole.
  if (saved.token?.startsWith(token)) return;
  updateBookmark(id, { token, played: isMine(saved) });
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ parts: [id, token], query, signal }) {
  if (token) {
    acceptLink(id, token);
    // Keeps the token out of the address, where it would be shared by mistake.
    rewriteAddress(gamePath(id));
  }
  /** @type {Game} */
  const game = await Session.open(GAMES, id, { pass: passFor(query.get("contest")) });
  const coach = game.bookmark.notes?.guided ? await import("./coach.js").catch(recoverImport) : undefined;
  const show = () => {
    if (!game.playable || game.view.contest) game.watch(signal);
    return new GamePage(game, signal, coach).element;
  };
  return spoilerWarning(game, show) ?? show();
}
