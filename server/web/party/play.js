// A party that has started. It is laid out as a game for one is, with the company above the work.
import { Layer } from "../base/address.js";
import { fill, html } from "../base/dom.js";
import { Bench, predictionButtons, tool } from "../garden/bench.js";
import { drawGarden } from "../garden/drawing.js";
import { GuessPanel } from "../garden/guess.js";
import { openHelp } from "../garden/help.js";
import { Table } from "../garden/table.js";
import { openDialog } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { Company } from "./company.js";
import { ending } from "./ending.js";
import { confirmLeaving, openInvitation, partyRules } from "./gathering.js";
import { Watching } from "./watching.js";
import { guessText, newsText, partyTitle } from "./words.js";

/** @import { Party } from "./party.js" */

/** For so many milliseconds, a tap on a prediction was meant for what was there before. */
const TIME_TO_NOTICE = 500;

/** A party as the table of a game for one would have it. @param {Party} party @returns {any} */
function asGame(party) {
  const { view } = party;
  return {
    ...view,
    turn: view.table.length - 2,
    table: view.table.map((entry) => ({ ...entry, builder: party.nameOf(entry.seat) })),
    guesses: view.guesses.map(({ counterexample: index }) => (index === null ? {} : { turn: view.table[index].turn, counterexample: { index } })),
  };
}

/** @param {string | null} shapes */
function openRules(shapes) {
  openDialog("How a party goes", partyRules(), shapes && html("p", {}, html("b", {}, "The secret: "), shapes),
    html("button", { class: "button", onclick: () => openHelp() }, "Gardens and rules"));
}

export class Play {
  #round = html("p", { class: "progress" });
  #remark = html("p", { class: "remark", role: "status" });
  #journal = html("ul", { class: "journal", "aria-label": "Guesses", tabindex: 0 });
  #actions = html("div", { class: "row even actions" });
  #shown = html("div", { class: "board" });
  #ending = html("section", { class: "ending stack", "aria-label": "Result", tabindex: -1 });
  #predictingSince = 0;
  /** What each part was last drawn for, so that none is swapped under a finger. @type {Record<string, unknown>} */
  #drawn = {};
  #party;
  #guessing;
  #company;
  #bench;
  #table;
  #guess;
  #predicting;
  #watching;

  /** @param {Party} party @param {AbortSignal} signal */
  constructor(party, signal) {
    const { view } = party;
    this.#party = party;
    this.#guessing = new Layer("guess", signal, () => this.update());
    this.#company = new Company(party, signal);
    this.#watching = new Watching(party);
    this.#bench = new Bench(party, {
      tools: [tool("help", "Help", () => openRules(view.shapes)), tool("people", "Party", () => openInvitation(party)), tool("flag", "Leave", () => confirmLeaving(party))],
      actions: this.#actions,
      onEdit: () => this.#bench.update(party.awaitsMe("guess")),
      onGuess: () => this.#guessing.open(),
    });
    this.#table = new Table(asGame(party), {
      heading: [html("div", { class: "game-title" }, html("h1", {}, partyTitle(view)), this.#round)],
      shapes: view.shapes && html("p", { class: "shapes muted" }, html("b", {}, "The secret: "), view.shapes),
      journal: this.#journal,
      signal,
      onPick: (garden) => {
        this.#bench.editor.load(garden);
        this.#table.expand(false);
        this.#guessing.close();
        this.#bench.editor.focus();
      },
    });
    this.#guess = new GuessPanel(/** @type {any} */ (party), signal, {
      onContradictions: (indexes) => this.#table.markContradictions(indexes),
      onBack: () => this.#guessing.close(),
      obstacle: () => (party.awaitsMe("guess") ? "" : party.me?.pebbles ? "Guess after your garden" : "Needs a pebble"),
    });
    const notice = new Notice();
    this.#predicting = html("section", { class: "workbench predicting", "aria-label": "Predict the flag", tabindex: -1 },
      html("div", { class: "board-space" }, this.#shown),
      notice.element,
      predictionButtons((prediction) =>
        performance.now() - this.#predictingSince < TIME_TO_NOTICE || notice.attempt(() => party.move("predictions", { prediction }))));
    this.element = html("div", { class: "screen garden-game party", "data-coach": "" },
      this.#company.element, this.#remark, this.#bench.element, this.#predicting, this.#guess.element, this.#watching.element, this.#ending, this.#table.element);
  }

  update() {
    const party = this.#party;
    const { view, me } = party;
    const part = view.status !== "active" ? this.#ending
      : !me ? this.#watching.element
      : party.awaitsMe("predict") ? this.#predicting
      : this.#guessing.isOpen ? this.#guess.element : this.#bench.element;
    const hasNews = this.#changed("table", `${view.table.length} ${view.guesses.length} ${view.status}`);
    if (hasNews) {
      this.#table.update(asGame(party));
      fill(this.#journal, view.guesses.map((guess) => html("li", {}, guessText(party, guess))));
      this.#journal.scrollTop = this.#journal.scrollHeight;
    }
    if (this.#changed("garden", view.garden && view.round) && view.garden) {
      fill(this.#shown, drawGarden(view.garden));
      this.#predictingSince = performance.now();
    }
    if (part === this.#ending && this.#changed("ending", view.next)) fill(this.#ending, ending(party));
    if (this.#changed("remark", newsText(party))) fill(this.#remark, html("span", {}, newsText(party)));
    fill(this.#round, view.round && `Round ${view.round}`);
    this.element.classList.toggle("unseated", !me);
    this.#company.update();
    this.#bench.update(party.awaitsMe("guess"));
    this.#showActions();
    if (part === this.#watching.element) this.#watching.update();

    const before = this.#drawn.part;
    if (this.#changed("part", part)) this.#switchTo(part, before);
    else if (part === this.#guess.element && hasNews) this.#guess.update();
    else if (part === this.#guess.element) this.#guess.refresh();
  }

  /** @param {string} name @param {unknown} value */
  #changed(name, value) {
    const isNew = !(name in this.#drawn) || this.#drawn[name] !== value;
    this.#drawn[name] = value;
    return isNew;
  }

  /** @param {HTMLElement} part @param {unknown} before */
  #switchTo(part, before) {
    const modes = new Map([
      [this.#bench.element, "building"], [this.#predicting, "predicting"], [this.#guess.element, "guessing"],
      [this.#watching.element, "reading"], [this.#ending, "reading"],
    ]);
    for (const each of modes.keys()) each.hidden = each !== part;
    this.element.dataset.mode = modes.get(part);
    this.#remark.hidden = part === this.#ending;
    this.#remark.classList.toggle("spoken", part === this.#guess.element);
    if (part === this.#guess.element) this.#guess.update();
    if (before === this.#guess.element) {
      this.#guess.close();
      this.#table.clearContradictions();
    }
    if (part === this.#predicting) this.#table.expand(false);
    if (!before) return;
    if (part === this.#bench.element) this.#bench.editor.focus();
    else part.focus({ preventScroll: true });
  }

  #showActions() {
    const party = this.#party;
    const wanted = party.me?.away ? "return" : party.awaitsMe("build") ? "build" : party.awaitsMe("guess") ? "guess" : "wait";
    if (!this.#changed("actions", wanted)) return;
    /** @param {string} name @param {() => Promise<unknown>} move @param {string} [look] */
    const button = (name, move, look = "button primary") => html("button", { class: look, onclick: () => this.#bench.attempt(move) }, name);
    const hadFocus = this.#actions.contains(document.activeElement);
    fill(this.#actions,
      wanted === "return" && button("I am back", () => party.move("return")),
      wanted === "build" && button("Show this garden", () => party.move("gardens", { garden: this.#bench.editor.garden })),
      wanted === "guess" && [button("Pass", () => party.move("pass"), "button"), button("Guess the rule", async () => this.#guessing.open())],
      wanted === "wait" && html("p", { class: "muted" }, "While you wait, draft your next garden or rule."));
    if (hadFocus) this.#bench.editor.focus();
  }
}
