// Makes a grid of buttons one stop for the Tab key, with the arrow keys moving inside it.

/** @param {HTMLElement[]} buttons Row by row. @param {number} columns */
export function moveByArrows(buttons, columns) {
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  buttons.forEach((button, at) => {
    button.tabIndex = at === 0 ? 0 : -1;
    button.addEventListener("focus", () => {
      for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    });
    button.addEventListener("keydown", (event) => {
      if (!(event.key in steps) || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons[at + steps[event.key]]?.focus();
    });
  });
}
