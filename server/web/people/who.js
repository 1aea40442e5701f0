// Says in the masthead who this browser's player is, and notices when that changes elsewhere.
import { html } from "../base/dom.js";
import { fetchProfile, identity, savedKey, shownName } from "../base/player.js";
import { onChangeElsewhere, recall } from "../base/storage.js";

/** @param {() => void} onChange Called when the page has become another player's, or nobody's. */
export function followPlayer(onChange) {
  const link = document.querySelector('[data-section="me"]');
  const label = html("bdi", { class: "who", "aria-hidden": true });

  function show() {
    const name = shownName() ?? (savedKey() ? "no name" : undefined);
    label.textContent = name ?? (recall("lost-player", false) ? "signed out" : "");
    link?.setAttribute("aria-description", name ? `Playing as ${name}` : "Nobody is signed in");
  }

  /** The player may have been renamed or deleted on another device. */
  async function look() {
    const before = savedKey();
    await fetchProfile().catch(() => {});
    show();
    if (before && !savedKey()) onChange();
  }

  link?.append(label);
  identity.addEventListener("change", show);
  onChangeElsewhere("name", show);
  onChangeElsewhere("key", (before) => {
    show();
    if (before) onChange();
  });
  document.addEventListener("visibilitychange", () => document.hidden || look());
  show();
  look();
}
