// The page's address. All state is in the fragment, which a browser never sends to a server.

/**
 * What a page is given when it is shown.
 * @typedef {object} Visit
 * @property {string[]} parts What its route captured.
 * @property {URLSearchParams} query What follows `?` in the fragment.
 * @property {AbortSignal} signal Aborted when the player leaves.
 */

/** @param {string} path */
export function go(path) {
  location.hash = path;
}

/** Changes the address without showing another page or adding to the history. @param {string} path */
export function rewriteAddress(path) {
  history.replaceState(null, "", `#${path}`);
}

/** @param {string} path */
export function linkTo(path) {
  return `${location.origin}/#${path}`;
}
