// What this browser remembers. Where storage is forbidden or full, it lasts as long as the page.

/** Two servers behind one proxy share the browser's storage, and must not see each other's tokens. */
const PREFIX = `parlor${new URL(".", location.href).pathname.slice(0, -1)}.`;

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

export function forgetAll() {
  unsaved.clear();
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX)) localStorage.removeItem(name);
    }
  } catch {
    // Storage that is forbidden holds nothing.
  }
}

/** Calls back when another tab changes something, with whether it had a value. @param {string} name @param {(hadValue: boolean) => void} callback */
export function onChangeElsewhere(name, callback) {
  addEventListener("storage", ({ key, oldValue }) => key === PREFIX + name && callback((oldValue ?? "null") !== "null"));
}
