// Line icons, 24 units square, in the colour of the text around them. They are decoration only.
import { svg } from "../base/dom.js";

const PATHS = {
  add: "M12 5v14M5 12h14",
  back: "M14 6l-6 6 6 6",
  check: "M5 12.5l4.5 4.5L19 7.5",
  collapse: "M4 14h6v6M20 10h-6V4M10 14l-6 6M14 10l6-6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "M6 6l12 12M18 6L6 18",
  die: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  erase: "M9 5h11v14H9l-6-7zM11.5 9.5l5 5M16.5 9.5l-5 5",
  expand: "M4 14v6h6M20 10V4h-6M4 20l6-6M20 4l-6 6",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  guess: "M4 5h16v11h-8l-5 4v-4H4zM8 9h8M8 12.5h5",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 16.7v.1",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
  link: "M10 14a4 4 0 006 0l3-3a4 4 0 00-6-6l-1 1M14 10a4 4 0 00-6 0l-3 3a4 4 0 006 6l1-1",
  people: "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM2.5 20a6.5 6.5 0 0113 0M16 4.5a3.3 3.3 0 010 6.3M18 14.5a6 6 0 013.5 5.5",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  next: "M10 6l6 6-6 6",
  rake: "M12 3v11M4 14h16M4 14v6M9.3 14v6M14.7 14v6M20 14v6",
  sun: "M3 18h18M7 18a5 5 0 0110 0M12 6v3M4.5 10l2 2M19.5 10l-2 2",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
