// A garden game's page: the table beside the workbench, the guess or the ending.
import { rewriteAddress } from "../base/address.js";
import { bookmark, isMine, updateBookmark } from "../base/bookmarks.js";
import { fill, html, refill } from "../base/dom.js";
import { recoverImport } from "../base/problem.js";
import { Session } from "../base/session.js";
import { counted } from "../base/words.js";
import { passFor } from "../people/contests.js";
import { contestLink } from "../people/entry.js";
import { confirmGivingUp } from "../ui/dialog.js";
import { predictionButtons, tool } from "./bench.js";
import { journalLines, latestResult, progress } from "./commentary.js";
import { spoilerWarning } from "./daily.js";
import { Desk } from "./desk.js";
import { ending } from "./ending.js";
import { gamePath, GAMES, gameTitle } from "./games.js";
import { openHelp } from "./help.js";
import { openHints } from "./hints.js";

/** @import { Game } from "./types.js" */

class GamePage {
  #game;
  #signal;
  #coach;
  #desk;

  /** @param {Game} game @param {AbortSignal} signal @param {typeof import("./coach.js") | undefined} coach */
  constructor(game, signal, coach) {
    const { view } = game;
    this.#game = game;
    this.#signal = signal;
    this.#coach = coach;
    /** @type {Desk} */
    const desk = new Desk(game, signal, {
      view,
      heading: { title: gameTitle(game.bookmark.notes), link: contestLink(view), shapes: view.shapes && `${view.shapes} Par is ${view.par} strokes.` },
      tools: [
        tool("help", "Help", () => openHelp()),
        tool("hint", "Hint", () => openHints(game)),
        tool("flag", "Give up", () => confirmGivingUp(game, "The game ends, and the Master tells you her rule.")),
      ],
      actions: predictionButtons((prediction) => desk.bench.attempt(() => game.move("gardens", { garden: desk.bench.editor.garden, prediction }))),
      onEdit: () => this.#update(),
      onSwitch: () => this.#switched(),
      obstacle: () => (game.view.can_guess ? "" : `Needs ${counted(game.view.predictions_needed, "more right prediction")}`),
    });
    this.#desk = desk;
    this.element = html("div", { class: "screen garden-game" }, desk.remark, desk.bench.element, desk.guess.element, desk.ending, desk.table.element);
    game.onChange = () => {
      this.#showTurn();
      if (game.view.status !== "active") desk.ending.focus({ preventScroll: true });
    };
    this.#showTurn();
  }

  #switched() {
    const { guessing, guess, bench } = this.#desk;
    this.#update();
    if (guessing.isOpen && this.#game.playable) {
      guess.update();
      guess.element.focus({ preventScroll: true });
    } else {
      this.#desk.putGuessAway();
      bench.editor.focus();
    }
  }

  #showTurn() {
    const { view, playable } = this.#game;
    const { guessing, guess, table } = this.#desk;
    table.update(view, journalLines(view));
    if (playable && guessing.isOpen) guess.update();
    else table.clearContradictions();
    fill(table.progress, view.status === "active" && progress(view));
    fill(this.#desk.ending, !playable && ending(this.#game, this.#signal));
    this.#update();
  }

  #update() {
    const { view, playable } = this.#game;
    const { guessing, guess, bench, remark } = this.#desk;
    const mode = !playable ? "reading" : guessing.isOpen ? "guessing" : "building";
    this.element.dataset.mode = mode;
    bench.element.hidden = mode !== "building";
    guess.element.hidden = mode !== "guessing";
    this.#desk.ending.hidden = mode !== "reading";
    bench.update(view.can_guess);

    const advice = playable ? this.#coach?.advise(view, bench.editor, mode === "guessing") : undefined;
    this.element.dataset.coach = advice ? advice.target ?? "none" : "";
    remark.hidden = playable ? mode === "guessing" && !advice : view.status !== "active" || view.turn === 0;
    const { verdict, tone, text } = (advice && this.#coach?.coached(latestResult(view), advice)) ?? latestResult(view);
    refill(remark, html("span", {}, verdict && html("b", { class: tone }, `${verdict} `), text));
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
