// The days of the daily garden, which turn at midnight UTC and are written "2026-01-31".

const DAY = 24 * 60 * 60 * 1000;

/** @param {number} time */
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

export const today = () => dayOf(Date.now());

/**
 * How many days in a row were solved, up to `last`. That day itself may still be unsolved.
 * @param {(string | null)[]} solved @param {string} last
 */
export function streak(solved, last) {
  const end = Date.parse(last) - (solved.includes(last) ? 0 : DAY);
  let days = 0;
  while (solved.includes(dayOf(end - days * DAY))) days++;
  return days;
}
