// An estimate too long for one call, run as a job with a progress bar. The job is bookmarked with
// its request, so that a reload, or asking the same again, finds it.
import { bookmarks } from "../base/bookmarks.js";
import { fill, html } from "../base/dom.js";
import { JOBS } from "../base/kinds.js";
import { Problem } from "../base/problem.js";
import { Session } from "../base/session.js";
import { untilVisible } from "../base/watch.js";
import { Notice } from "../ui/notice.js";

/** @typedef {Session<import("./types.js").JobView>} Job */

const UNFINISHED = ["queued", "running"];
const QUEUED = "The server runs only a few jobs at once. This one starts when those before it end.";

/** @param {object} request @returns {Promise<Job>} */
export async function startJob(request) {
  const job = await Session.create(JOBS, request);
  job.note({ request: JSON.stringify(request) });
  return job;
}

/**
 * A job that is under way or has its answer.
 * @param {object} request @param {string | undefined} linked The id that a link gave with the request.
 * @param {AbortSignal} signal @returns {Promise<Job | null>}
 */
export async function findJob(request, linked, signal) {
  const usable = [...UNFINISHED, "finished"];
  const wanted = JSON.stringify(request);
  const id = linked ?? bookmarks().find(({ notes, status = "" }) => notes?.request === wanted && usable.includes(status))?.id;
  const job = id ? await Session.open(JOBS, encodeURIComponent(id), { signal }).catch(() => null) : null;
  return job && usable.includes(job.view.status) ? job : null;
}

/** Cancels a job of this browser's that nobody waits for any more. @param {Job} job */
export function abandonJob(job) {
  // If this fails, the job still ends at its time limit.
  if (job.bookmark.token && UNFINISHED.includes(job.view.status)) job.move("cancel").catch(() => {});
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
  const reason = html("p", { class: "muted" });
  const cancel = html("button", { class: "button", onclick: () => notice.attempt(() => job.move("cancel")) }, "Cancel");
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
  return job.view.estimate ?? undefined;
}
