// The player's own days, written "2026-01-31".

const MINUTE = 60 * 1000;

/** @param {number} time */
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

export const today = () => dayOf(Date.now() - new Date().getTimezoneOffset() * MINUTE);

/** Calls back each time that the date turns, until `signal` aborts. @param {AbortSignal} signal @param {() => void} onTurn */
export function onNewDay(signal, onTurn) {
  let day = today();
  const look = () => {
    if (signal.aborted) return;
    if (day !== today()) {
      day = today();
      onTurn();
    }
    // A timer stands still while a device sleeps, so none is trusted for more than a minute.
    setTimeout(look, Math.min(new Date().setHours(24, 0, 0, 0) - Date.now(), MINUTE));
  };
  look();
}
