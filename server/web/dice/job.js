// An estimate too long for one call, run as a job with a progress bar. The job is bookmarked with
// its request, so that a reload, or asking the same again, finds it.
import { Problem } from "../base/api.js";
import { bookmarks } from "../base/bookmarks.js";
import { html } from "../base/dom.js";
import { Session } from "../base/session.js";
import { Notice } from "../ui/notice.js";

/** @typedef {Session<import("./types.js").JobView>} Job */

const BASE = "/v1/dice/jobs";
const UNFINISHED = ["queued", "running"];

/** @param {object} request @returns {Promise<Job>} */
export async function startJob(request) {
  const job = await Session.create(BASE, request, { once: true });
  job.note({ request: JSON.stringify(request) });
  return job;
}

/** @param {object} request @returns {Promise<Job | null>} One that is under way or has its answer. */
export async function findJob(request) {
  const wanted = JSON.stringify(request);
  const saved = bookmarks().find(({ notes, status = "" }) => notes?.request === wanted && [...UNFINISHED, "finished"].includes(status));
  return saved ? Session.open(BASE, saved.id).catch(() => null) : null;
}

/**
 * Shows a job's progress until it is over. Aborting stops the watching, not the job.
 * @param {Job} job @param {HTMLElement} place @param {AbortSignal} signal
 * @returns {Promise<import("./types.js").Estimate | undefined>} Nothing if it was cancelled.
 */
export async function followJob(job, place, signal) {
  signal.throwIfAborted();
  const notice = new Notice();
  const bar = html("progress", { max: 1, "aria-label": "The job's progress" });
  const stage = html("span", { class: "muted" });
  const cancel = html("button", { class: "button", onclick: () => notice.attempt(() => job.move("cancel")) }, "Cancel");
  place.replaceChildren(html("div", { class: "job" }, bar, stage, cancel), notice.element);
  while (UNFINISHED.includes(job.view.status)) {
    bar.value = job.view.progress;
    stage.textContent = job.view.status === "queued" ? "Waiting" : `${Math.floor(100 * job.view.progress)}%`;
    await job.refresh("?wait=1", signal);
  }
  if (job.view.problem) throw new Problem(job.view.problem);
  return job.view.estimate ?? undefined;
}
