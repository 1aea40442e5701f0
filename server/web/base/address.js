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
  history.replaceState(history.state, "", `#${path}`);
}

/** Changes the address's query, leaving out what is empty. @param {Record<string, string | number | false>} changes */
export function rewriteQuery(changes) {
  const [path, before] = location.hash.slice(1).split("?");
  const query = new URLSearchParams(before);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, String(value));
    else query.delete(name);
  }
  rewriteAddress(String(query) ? `${path}?${query}` : path);
}

/** @param {string} path */
export function linkTo(path) {
  return new URL(`.#${path}`, location.href).href;
}

/**
 * A part of a page that opens over the rest, and that the browser's Back closes. It is an entry
 * in the history, so it is also still open after a reload.
 */
export class Layer {
  #name;
  #onToggle;
  #closing = false;

  /** @param {string} name @param {AbortSignal} signal @param {() => void} onToggle */
  constructor(name, signal, onToggle) {
    const address = location.href;
    this.#name = name;
    this.#onToggle = onToggle;
    addEventListener("popstate", () => {
      this.#closing = false;
      if (location.href === address) onToggle();
    }, { signal });
  }

  get isOpen() {
    return history.state === this.#name && !this.#closing;
  }

  open() {
    if (history.state === this.#name) return;
    history.pushState(this.#name, "");
    this.#onToggle();
  }

  close() {
    if (!this.isOpen) return;
    // Going back takes a moment, and going back twice would leave the page.
    this.#closing = true;
    history.back();
  }
}
