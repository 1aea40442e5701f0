// What can go wrong between the page and the server, and how it is put in words.

/** @typedef {{start: number, end: number}} Span In code points, end excluded. */
/**
 * @typedef {{code: string, detail: string, span?: Span, pointer?: string, id?: string, line?: number, seat?: number}
 *   & {offers?: string[], readings?: {rule: string, sentence: string}[]}} ProblemDetails
 */

export const UNREACHABLE = {
  code: "unreachable",
  detail: "The server cannot be reached. Nothing is lost: check your connection and try again.",
};

/** A refusal by the server, or the lack of any answer. */
export class Problem extends Error {
  /** @param {ProblemDetails} details */
  constructor(details) {
    const { code, detail, span, pointer, id } = details;
    // The API names the field at fault, which means nothing to someone who filled in a form.
    super(pointer ? detail.replace(/^`[\w/]+`/, "This") : detail);
    this.code = code;
    this.span = span;
    this.id = id;
    this.details = details;
  }
}

/** @param {unknown} failure @param {string[]} codes @returns {boolean} */
export function hasCode(failure, ...codes) {
  return failure instanceof Problem && codes.includes(failure.code);
}

/** For `catch`: these refusals become undefined, and any other failure goes on. @param {string[]} codes */
export function unless(...codes) {
  return (/** @type {unknown} */ failure) => {
    if (!hasCode(failure, ...codes)) throw failure;
    return undefined;
  };
}

/**
 * For the `catch` of an import. A module may be missing because its release has been replaced, and then the page is loaded again.
 * @param {unknown} failure @returns {Promise<never>}
 */
export async function recoverImport(failure) {
  // A browser reports a module that it could not fetch as a TypeError.
  if (!(failure instanceof TypeError)) throw failure;
  if (!(await import("./release.js").then(({ isOutdated }) => isOutdated(), () => false))) throw new Problem(UNREACHABLE);
  return new Promise(() => location.reload());
}

/** Anything but a Problem is a fault of this page, and goes to the console too. @param {unknown} failure */
export function describeFailure(failure) {
  if (failure instanceof Problem) return failure.message;
  console.error(failure);
  return "Something went wrong in this page. Reloading it should help; your game is safe.";
}

/** The codes of failures that pass by themselves. */
export const PASSING_TROUBLES = [UNREACHABLE.code, "busy", "rate_limited", "store_unavailable"];

/** How many calls are being retried, and whether the device is offline. It dispatches "change". */
export const connection = Object.assign(new EventTarget(), { retrying: 0, offline: !navigator.onLine });

/** @param {{retrying?: number, offline?: boolean}} change */
export function reportConnection(change) {
  Object.assign(connection, change).dispatchEvent(new Event("change"));
}

addEventListener("online", () => reportConnection({ offline: false }));
addEventListener("offline", () => reportConnection({ offline: true }));
