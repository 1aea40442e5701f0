// Makes a grid of controls one stop for the Tab key, with the arrow keys moving inside it. Up and
// down go by where the controls are drawn, since a grid may wrap differently on each screen.

/** @type {Record<string, number>} */
const ALONG = { ArrowLeft: -1, ArrowRight: 1 };
/** @type {Record<string, number>} */
const ACROSS = { ArrowUp: -1, ArrowDown: 1 };

/** The nearest control below (1) or above (-1), keeping to the column if it can.
 * @param {HTMLElement} from @param {HTMLElement[]} controls @param {number} direction
 */
function neighbour(from, controls, direction) {
  const start = from.getBoundingClientRect();
  return controls
    .map((control) => {
      const { x, y } = control.getBoundingClientRect();
      return { control, ahead: (y - start.y) * direction, aside: Math.abs(x - start.x) };
    })
    .filter(({ ahead }) => ahead > start.height / 2)
    .sort((first, second) => first.ahead + 2 * first.aside - (second.ahead + 2 * second.aside))[0]?.control;
}

/** @param {HTMLElement[]} controls Buttons or radio buttons, in reading order. */
export function moveByArrows(controls) {
  controls.forEach((control, at) => {
    // A browser already makes radio buttons one stop, and there moving is also choosing.
    const radio = control instanceof HTMLInputElement;
    if (!radio) {
      control.tabIndex = at === 0 ? 0 : -1;
      control.addEventListener("focus", () => {
        for (const other of controls) other.tabIndex = other === control ? 0 : -1;
      });
    }
    control.addEventListener("keydown", (event) => {
      if (!(event.key in ALONG || event.key in ACROSS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      const next = event.key in ALONG ? controls[at + ALONG[event.key]] : neighbour(control, controls, ACROSS[event.key]);
      next?.focus();
      if (radio) next?.click();
    });
  });
}
