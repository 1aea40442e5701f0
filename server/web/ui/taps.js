// A double tap is one action. Its second half would otherwise repeat the first, or press whatever
// the first brought under the finger. Controls that are meant to be tapped quickly, such as the
// squares of a garden, opt out by standing together within `data-rapid`.

const DOUBLE_TAP_TIME = 500;
const FINGER_WOBBLE = 30;
const MOUSE_WOBBLE = 4;
const RAPID = "[data-rapid], label, input, textarea, select";

export function ignoreDoubleTaps() {
  /** @type {{event: MouseEvent, zone: Element | null} | null} */
  let last = null;
  let wobble = MOUSE_WOBBLE;

  /** @param {MouseEvent} event */
  const isNear = ({ clientX, clientY }) => last && Math.hypot(clientX - last.event.clientX, clientY - last.event.clientY) <= wobble;

  addEventListener("pointerdown", ({ pointerType }) => (wobble = pointerType === "mouse" ? MOUSE_WOBBLE : FINGER_WOBBLE), true);
  addEventListener("pointermove", (event) => isNear(event) || (last = null), true);
  addEventListener("click", (event) => {
    if (event.detail === 0 || !(event.target instanceof Element)) return; // from a key or a script
    const zone = event.target.closest(RAPID);
    if (last && isNear(event) && event.timeStamp - last.event.timeStamp < DOUBLE_TAP_TIME && !(zone && zone === last.zone)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { event, zone };
  }, true);
  // Enter, held a little too long, is the keyboard's double tap.
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.repeat) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}
