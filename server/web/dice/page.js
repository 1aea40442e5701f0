// The dice page: expressions and programs side by side on one chart. Its address always holds all of its state.
import { linkTo, rewriteAddress } from "../base/address.js";
import { bookmarks } from "../base/bookmarks.js";
import { html } from "../base/dom.js";
import { UNFINISHED } from "../base/kinds.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { Notice } from "../ui/notice.js";
import { shareBox } from "../ui/share.js";
import { STYLES } from "./chart/plot.js";
import { examples } from "./examples.js";
import { METHODS, readState, writeState } from "./link.js";
import { looksLikeProgram } from "./names.js";
import { OwnList } from "./own-list.js";
import { parts } from "./parts.js";
import { Results } from "./results.js";
import { Row } from "./row.js";

/** @import { Entry } from "./row.js" */

const EMPTY = { expression: "", values: {} };
const FULL = `The chart has room for ${STYLES} expressions.`;
const LONGEST_PLAIN_LINK = 400;
/** Browsers refuse a longer one, and the server would refuse its text. */
const LONGEST_ADDRESS = 900_000;

class DicePage {
  /** @type {Row[]} */
  #rows = [];
  /** The rows that a first visit begins with, and their texts. @type {Map<Row, string>} */
  #samples = new Map();
  #list = html("ul", { class: "dice-rows", "aria-label": "Expressions" });
  #listNotice = new Notice();
  #adder = html("button", { class: "button", onclick: () => this.#add(EMPTY).focus() }, icon("add"), "Compare");
  #shareNotice = new Notice();
  #saveNotice = new Notice();
  /** @type {import("./jobs.js").JobsAside | undefined} */
  #jobsAside;
  #method;
  #results;
  #own;
  #signal;

  /** @param {OwnList} own @param {AbortSignal} signal */
  constructor(own, signal) {
    const { entries, method, ...viewing } = readState(own.query);
    this.#own = own;
    this.#signal = signal;
    this.#method = html("select", { "aria-label": "Method", onchange: () => this.#rows.forEach((row) => row.isProgram || row.refresh()) },
      METHODS.map(({ name, face }) => html("option", { value: name, selected: name === method }, face)));
    /** @param {import("../ui/icons.js").IconName} picture @param {string} words @param {() => Promise<unknown>} task @param {Notice} notice */
    const action = (picture, words, task, notice) =>
      html("button", { class: "button quiet", onclick: () => notice.attempt(task) }, icon(picture), html("span", {}, words));
    this.#results = new Results(viewing, signal, () => this.#record(), [
      html("div", { class: "row even" },
        action("link", "Share", () => this.#share(), this.#shareNotice),
        action("download", "Save CSV", () => this.#save(), this.#saveNotice)),
      this.#shareNotice.element,
      this.#saveNotice.element,
    ]);
    const openNotation = async () => (await parts.notation.load()).openNotation((entry) => this.#try(entry));
    this.element = html("div", { class: "sheet dice" },
      html("div", { class: "stack" },
        html("h1", {}, "Dice odds"),
        own.element,
        this.#list,
        this.#listNotice.element,
        html("div", { class: "list-actions" },
          this.#adder, action("help", "Notation", openNotation, this.#listNotice), html("div", { class: "field" }, this.#method))),
      this.#results.element,
      examples((entry) => this.#try(entry)));
    document.addEventListener("paste", (event) => this.#pasted(event), { signal });
    for (const entry of entries.slice(0, STYLES)) this.#add(entry);
    if (own.isFirstVisit) this.#samples = new Map(this.#rows.map((row) => [row, row.entry.expression]));
    if (entries.length > STYLES) this.#listNotice.say(`${FULL} The link has ${entries.length}, and the rest are left out.`);
  }

  /** @param {Entry} entry */
  #add(entry) {
    let style = 0;
    while (this.#rows.some((row) => row.style === style)) style++;
    const row = new Row(entry, style, {
      signal: this.#signal,
      method: () => METHODS[this.#method.selectedIndex],
      onEdit: () => {
        this.#own.noteEdit();
        this.#record();
      },
      onChange: () => this.#update(),
      onProgram: (program) => {
        for (const [sample, text] of this.#samples) if (sample !== program && sample.entry.expression === text) this.#remove(sample);
        this.#samples.clear();
      },
      onRemove: (removed) => {
        this.#own.noteEdit();
        this.#remove(removed);
        (this.#rows.at(-1) ?? this.#add(EMPTY)).focus();
      },
    });
    this.#rows.push(row);
    this.#list.append(row.element);
    this.#adder.disabled = this.#rows.length === STYLES;
    row.refresh(0, entry.job);
    return row;
  }

  /** @param {Row} row */
  #remove(row) {
    this.#rows = this.#rows.filter((other) => other !== row);
    row.stop();
    row.element.remove();
    this.#adder.disabled = false;
    this.#listNotice.say("");
    this.#update();
  }

  /** Adds a row, in the last one's place if that is empty. @param {Entry} entry */
  #try(entry) {
    const last = this.#rows.at(-1);
    if (last?.entry.expression === "") this.#remove(last);
    const isFull = this.#rows.length === STYLES;
    if (isFull) this.#listNotice.say(`${FULL} Remove one first.`);
    else this.#own.noteEdit();
    (isFull ? this.#listNotice : this.#add(entry)).element.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** A program may be pasted anywhere on the page. @param {ClipboardEvent} event */
  #pasted({ target, clipboardData }) {
    const expression = clipboardData?.getData("text") ?? "";
    if (!(target instanceof Element && target.matches("textarea, .values input")) && looksLikeProgram(expression)) this.#try({ expression, values: {} });
  }

  /** Waits for what is being worked out, so that the file has the odds of what is typed. */
  async #save() {
    const { save } = await parts.saving.load();
    for (let awaited = new Set(); this.#rows.some(({ work }) => !awaited.has(work));) {
      if (this.#rows.some(({ job, series }) => job && series.length === 0)) this.#saveNotice.say("The file will be saved when the job ends.");
      awaited = new Set(this.#rows.map(({ work }) => work));
      await Promise.all(awaited);
    }
    if (!this.#signal.aborted) this.#saveNotice.say(save(this.#rows));
  }

  async #share() {
    const plain = this.#query();
    const query = plain.length > LONGEST_PLAIN_LINK ? `z=${await (await parts.packing.load()).pack(plain)}` : plain;
    openDialog("Share this chart", shareBox("Copy the link", linkTo(`/dice?${query}`)));
  }

  #query() {
    const { only, ...viewing } = this.#results.viewing;
    const entries = this.#rows.map(({ entry }) => entry);
    return writeState({ entries, method: this.#method.value, ...viewing, only: this.#rows.some(({ isProgram }) => isProgram) ? only : [] });
  }

  #update() {
    if (this.#signal.aborted) return;
    // Programs are always exact.
    this.#method.hidden = this.#rows.every(({ isProgram }) => isProgram);
    this.#results.show(this.#rows.flatMap(({ series }) => series), this.#rows.flatMap(({ sweep }) => sweep ?? []));
    this.#showJobsAside();
    this.#record();
  }

  async #showJobsAside() {
    const unfinished = () => bookmarks().filter(({ notes, status = "" }) => notes?.origin && UNFINISHED.includes(status));
    if (!this.#jobsAside && unfinished().length === 0) return;
    const jobs = await parts.jobs.load().catch(() => undefined);
    if (!jobs || this.#signal.aborted) return;
    if (!this.#jobsAside) {
      this.#jobsAside = new jobs.JobsAside(this.#signal, (entry, method) => {
        if (!looksLikeProgram(entry.expression) && method !== this.#method.value) Object.assign(this.#method, { value: method }).dispatchEvent(new Event("change"));
        this.#try(entry);
      });
      this.#list.after(this.#jobsAside.element);
    }
    this.#jobsAside.show(unfinished(), this.#rows.map(({ request }) => JSON.stringify(request)));
  }

  #record() {
    const query = this.#query();
    if (this.#signal.aborted || query.length > LONGEST_ADDRESS) return;
    rewriteAddress(`/dice?${query}`);
    this.#own.record(query);
  }
}

/** @param {import("../base/address.js").Visit} visit */
export async function render({ query, signal }) {
  const packed = query.get("z");
  const whole = packed === null ? query : new URLSearchParams(await (await parts.packing.load()).unpack(packed));
  return new DicePage(new OwnList(whole), signal).element;
}
