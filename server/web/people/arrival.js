// The link that carries a player to another device. It asks first, since whoever made the link
// will see the games that are played under it.
import { go, rewriteAddress } from "../base/address.js";
import { html } from "../base/dom.js";
import { savedKey, useKey } from "../base/player.js";
import { counted } from "../base/words.js";
import { profileOf } from "./key-form.js";
import { render as renderMe } from "./me.js";

/** @param {import("../base/address.js").Visit} visit */
export async function render(visit) {
  const [key] = visit.parts;
  const { name, garden } = await profileOf(key);
  // Keeps the key out of the history, and out of any link that is copied from here.
  if (!visit.signal.aborted) rewriteAddress("/me/");
  if (key === savedKey()) return renderMe(visit);
  const accept = () => {
    useKey(key);
    go("/me");
  };
  return html("div", { class: "sheet apology" },
    html("h1", {}, "Play as this player here?"),
    html("p", {}, "This link is for ", name ? html("bdi", {}, name) : "a player without a name", `, who has solved ${counted(garden.won, "garden")}. `,
      "Go on only if you made it yourself, or your teacher gave it to you: whoever has the link can see, play and delete your games."),
    savedKey() && html("p", { class: "muted" }, "This device has a player already, which this one replaces. The games that were begun here stay in the list."),
    html("div", { class: "row" },
      html("button", { class: "button primary", onclick: accept }, "Yes, that is me"),
      html("a", { class: "button", href: "#/" }, "No")));
}
