// Says in the masthead who this browser's player is.

/** @param {() => void} onChange Called when the page has become another player's, or nobody's. */
export function followPlayer(onChange) {
  addEventListener("storage", ({ key }) => key?.endsWith(".key") && onChange());
}
