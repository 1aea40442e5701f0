// Work too long for one call, run as a job with a progress bar. A job is bookmarked with its request, so that
// a reload, or asking the same again, finds it. Only its Cancel button stops it.
import { fill, html } from "../base/dom.js";
import { JOBS, UNFINISHED } from "../base/kinds.js";
import { describeFailure, Problem } from "../base/problem.js";
import { Session } from "../base/session.js";
import { untilVisible } from "../base/watch.js";
import { Notice } from "../ui/notice.js";

/** @import { Bookmark } from "../base/bookmarks.js" */
/** @import { Estimate, JobView, ProgramResult, Request } from "./types.js" */
/** @typedef {Session<JobView>} Job */
/** @typedef {{values: import("./values.js").Texts, method: string}} Origin What was in the boxes, to go back to. */

const QUEUED = "The server runs only a few jobs at once. This one starts when those before it end.";

/** @param {Request} request @param {Origin} origin @returns {Promise<Job>} */
export async function startJob(request, origin) {
  const job = await Session.create(JOBS, request);
  job.note({ request: JSON.stringify(request), origin });
  return job;
}

/** @param {Request} options A job's. @param {Request} request */
function answers(options, request) {
  /** @param {Request} asked */
  const question = ({ expression, program, args = [], variables = {} }) =>
    JSON.stringify([expression?.trim(), program?.trim(), args, Object.entries(variables).sort()]);
  return question(options) === question(request) && options.outcomes !== false && options.samples === (request.samples ?? options.samples);
}

/**
 * The first of these jobs that is under way or has its answer. Anyone can put any id in a link, so the server says what each was asked.
 * @param {string[]} ids @param {Request} request @param {AbortSignal} signal @returns {Promise<Job | undefined>}
 */
export async function findJob(ids, request, signal) {
  for (const id of ids) {
    const job = await Session.open(JOBS, encodeURIComponent(id), { signal }).catch(() => undefined);
    signal.throwIfAborted();
    if (job && [...UNFINISHED, "finished"].includes(job.view.status) && answers(job.view.options, request)) return job;
  }
  return undefined;
}

/**
 * Shows a job's progress until it is over. Aborting stops the watching, not the job.
 * @param {Job} job @param {HTMLElement} place @param {AbortSignal} signal
 * @returns {Promise<Estimate | ProgramResult | undefined>} Nothing if it was cancelled.
 */
export async function followJob(job, place, signal) {
  signal.throwIfAborted();
  const notice = new Notice();
  const bar = html("progress", { max: 1, "aria-label": "The job's progress" });
  const stage = html("span", { class: "muted", "aria-hidden": true });
  const reason = html("p", { class: "muted" });
  const cancel = notice.button("Cancel", () => job.move("cancel"), "button");
  fill(place, html("div", { class: "job" }, bar, stage, job.bookmark.token && cancel), reason, notice.element);
  for (let looks = 0; UNFINISHED.includes(job.view.status); looks++) {
    const queued = job.view.status === "queued";
    bar.value = job.view.progress;
    stage.textContent = queued ? "Waiting" : `${Math.floor(100 * job.view.progress)}%`;
    // Every job is queued when it is new.
    reason.textContent = queued && looks > 0 ? QUEUED : "";
    await untilVisible();
    await job.refresh("?wait=1", signal);
  }
  if (job.view.problem) throw new Problem(job.view.problem);
  return job.view.estimate ?? job.view.program;
}

/** The jobs whose rows have been edited or removed. They go on, and each has a way back to it. */
export class JobsAside {
  element = html("ul", { class: "jobs-aside", "aria-label": "Other jobs" });
  /** @type {Map<string, {request: string, drop(): void}>} */
  #items = new Map();
  #signal;
  #onReturn;

  /** @param {AbortSignal} signal @param {(entry: import("./row.js").Entry, method: string) => void} onReturn */
  constructor(signal, onReturn) {
    this.#signal = signal;
    this.#onReturn = onReturn;
  }

  /** @param {Bookmark[]} unfinished @param {string[]} asked The rows' requests, whose jobs the rows show. */
  show(unfinished, asked) {
    for (const { request, drop } of this.#items.values()) if (asked.includes(request)) drop();
    for (const saved of unfinished) if (!this.#items.has(saved.id) && !asked.includes(saved.notes.request)) this.#add(saved);
  }

  /** @param {Bookmark} saved */
  async #add({ id, notes: { request, origin } }) {
    const { program, expression = program } = JSON.parse(request);
    const watching = new AbortController();
    const { signal } = watching;
    const progress = html("div", { role: "status" });
    const item = html("li", { class: "panel" },
      html("div", { class: "heading-row" },
        html("code", {}, expression),
        html("button", { class: "button", onclick: () => this.#onReturn({ expression, values: origin.values }, origin.method) }, "Go back to it")),
      progress);
    const drop = () => {
      watching.abort();
      item.remove();
      this.#items.delete(id);
    };
    this.#signal.addEventListener("abort", drop, { signal });
    this.#items.set(id, { request, drop });
    this.element.append(item);
    try {
      if (await followJob(await Session.open(JOBS, id, { signal }), progress, signal)) fill(progress, html("p", { class: "muted" }, "This job has its answer."));
      else drop();
    } catch (failure) {
      if (!signal.aborted) fill(progress, html("p", { class: "notice" }, describeFailure(failure)));
    }
  }
}
