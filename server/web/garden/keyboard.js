// Keeps a panel in what a phone's keyboard leaves of the screen. It is loaded when its text box is first used.

/** Below this many pixels there is room for little but the text, its reading and the button. */
const CRAMPED = 480;

/** The panel has the class `typing` from when the keyboard comes up until it goes. @param {HTMLElement} panel @param {AbortSignal} signal */
export function keepAboveKeyboard(panel, signal) {
  const view = window.visualViewport;
  if (!view) return;
  const fit = () => {
    // A tap on a button takes the focus first, and the button must not move from under the finger.
    const isTyping = panel.classList.contains("typing") || document.activeElement?.matches("textarea");
    panel.classList.toggle("typing", Boolean(isTyping) && view.height * view.scale < CRAMPED);
    panel.style.setProperty("--seen-top", `${view.offsetTop}px`);
    panel.style.setProperty("--seen-height", `${view.height}px`);
  };
  view.addEventListener("resize", fit, { signal });
  view.addEventListener("scroll", fit, { signal });
  panel.addEventListener("focusin", fit, { signal });
  fit();
}
