// A party that has started. It is laid out as a game for one is, with the company above the work.
import { fill, html, refill } from "../base/dom.js";
import { predictionButtons, tool } from "../garden/bench.js";
import { Desk } from "../garden/desk.js";
import { drawGarden } from "../garden/drawing.js";
import { openHelp } from "../garden/help.js";
import { shapesText } from "../garden/table.js";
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
  openDialog("How a party goes", partyRules(), shapes && html("p", {}, shapesText(shapes)),
    html("button", { class: "button", onclick: () => openHelp() }, "Gardens and rules"));
}

export class Play {
  #actions = html("div", { class: "row even actions" });
  #shown = html("div", { class: "board" });
  #predictingSince = 0;
  /** What each part was last drawn for, so that none is swapped under a finger. @type {Record<string, unknown>} */
  #drawn = {};
  #party;
  #desk;
  #company;
  #predicting;
  #watching;

  /** @param {Party} party @param {AbortSignal} signal */
  constructor(party, signal) {
    const { view } = party;
    this.#party = party;
    this.#company = new Company(party, signal);
    this.#watching = new Watching(party);
    /** @type {Desk} */
    const desk = new Desk(/** @type {any} */ (party), signal, {
      view: asGame(party),
      heading: { title: partyTitle(view), shapes: view.shapes },
      tools: [tool("help", "Help", () => openRules(view.shapes)), tool("people", "Party", () => openInvitation(party)), tool("flag", "Leave", () => confirmLeaving(party))],
      actions: this.#actions,
      onEdit: () => desk.bench.update(party.awaitsMe("guess")),
      onSwitch: () => this.update(),
      obstacle: () => (party.awaitsMe("guess") ? "" : party.me?.pebbles ? "Guess after your garden" : "Needs a pebble"),
    });
    this.#desk = desk;
    const notice = new Notice();
    this.#predicting = html("section", { class: "workbench predicting", "aria-label": "Predict the flag", tabindex: -1 },
      html("div", { class: "board-space" }, this.#shown),
      notice.element,
      predictionButtons((prediction) =>
        performance.now() - this.#predictingSince < TIME_TO_NOTICE || notice.attempt(() => party.move("predictions", { prediction }))));
    this.element = html("div", { class: "screen garden-game party", "data-coach": "" },
      this.#company.element, desk.remark, desk.bench.element, this.#predicting, desk.guess.element, this.#watching.element, desk.ending, desk.table.element);
  }

  update() {
    const [party, desk] = [this.#party, this.#desk];
    const { view, me } = party;
    const part = view.status !== "active" ? desk.ending
      : !me ? this.#watching.element
      : party.awaitsMe("predict") ? this.#predicting
      : desk.guessing.isOpen ? desk.guess.element : desk.bench.element;
    const hasNews = this.#changed("table", `${view.table.length} ${view.guesses.length} ${view.status}`);
    if (hasNews) desk.table.update(asGame(party), view.guesses.map((guess) => html("li", {}, guessText(party, guess))));
    if (this.#changed("garden", view.garden && view.round) && view.garden) {
      fill(this.#shown, drawGarden(view.garden));
      this.#predictingSince = performance.now();
    }
    if (part === desk.ending && this.#changed("ending", view.next)) fill(desk.ending, ending(party));
    refill(desk.remark, html("span", {}, newsText(party)));
    fill(desk.table.progress, view.round && `Round ${view.round}`);
    this.element.classList.toggle("unseated", !me);
    this.#company.update();
    desk.bench.update(party.awaitsMe("guess"));
    this.#showActions();
    if (part === this.#watching.element) this.#watching.update();

    const before = this.#drawn.part;
    if (this.#changed("part", part)) this.#switchTo(part, before);
    else if (part === desk.guess.element && hasNews) desk.guess.update();
    else if (part === desk.guess.element) desk.guess.refresh();
  }

  /** @param {string} name @param {unknown} value */
  #changed(name, value) {
    const isNew = !(name in this.#drawn) || this.#drawn[name] !== value;
    this.#drawn[name] = value;
    return isNew;
  }

  /** @param {HTMLElement} part @param {unknown} before */
  #switchTo(part, before) {
    const desk = this.#desk;
    const modes = new Map([
      [desk.bench.element, "building"], [this.#predicting, "predicting"], [desk.guess.element, "guessing"],
      [this.#watching.element, "reading"], [desk.ending, "reading"],
    ]);
    for (const each of modes.keys()) each.hidden = each !== part;
    this.element.dataset.mode = modes.get(part);
    desk.remark.hidden = part === desk.ending;
    desk.remark.classList.toggle("spoken", part === desk.guess.element);
    if (part === desk.guess.element) desk.guess.update();
    if (before === desk.guess.element) desk.putGuessAway();
    if (part === this.#predicting) desk.table.expand(false);
    if (!before) return;
    if (part === desk.bench.element) desk.bench.editor.focus();
    else part.focus({ preventScroll: true });
  }

  #showActions() {
    const [party, desk] = [this.#party, this.#desk];
    const wanted = party.me?.away ? "return" : party.awaitsMe("build") ? "build" : party.awaitsMe("guess") ? "guess" : "wait";
    if (!this.#changed("actions", wanted)) return;
    /** @param {string} name @param {() => Promise<unknown>} move @param {string} [look] */
    const button = (name, move, look = "button primary") => html("button", { class: look, onclick: () => desk.bench.attempt(move) }, name);
    const hadFocus = this.#actions.contains(document.activeElement);
    fill(this.#actions,
      wanted === "return" && button("I am back", () => party.move("return")),
      wanted === "build" && button("Show this garden", () => party.move("gardens", { garden: desk.bench.editor.garden })),
      wanted === "guess" && [button("Pass", () => party.move("pass"), "button"), button("Guess the rule", async () => desk.guessing.open())],
      wanted === "wait" && html("p", { class: "muted" }, "While you wait, draft your next garden or rule."));
    if (hadFocus) desk.bench.editor.focus();
  }
}
