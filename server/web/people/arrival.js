// The link that carries a player to another device. It asks first, since whoever made the link
// will see the games that are played under it.
import { go, rewriteAddress } from "../base/address.js";
import { html } from "../base/dom.js";
import { savedKey } from "../base/player.js";
import { counted } from "../base/words.js";
import { Notice } from "../ui/notice.js";
import { render as renderMe } from "./me.js";
import { named, profileOf, sameOrAnother, switchTo, whoIsHere } from "./signing.js";

/** @param {import("../base/address.js").Visit} visit */
export async function render(visit) {
  const [key] = visit.parts;
  const profile = await profileOf(key);
  const here = await whoIsHere(key);
  // Keeps the key out of the history, and out of any link that is copied from here.
  if (!visit.signal.aborted) rewriteAddress("/me/");
  if (key === savedKey()) return renderMe(visit);
  const notice = new Notice();
  const arrive = () => go("/me");
  return html("div", { class: "sheet" },
    html("h1", {}, "Play as this player here?"),
    html("p", {}, "This link is for ", named(profile.name), `, who has solved ${counted(profile.garden.won, "garden")}. `,
      "Go on only if you made it yourself, or your teacher gave it to you: whoever has the link can see, play and delete your games."),
    here && sameOrAnother(key, profile, here, arrive),
    html("div", { class: "row even" },
      !here && notice.button("Yes, that is me", () => switchTo(key).then(arrive)),
      html("a", { class: "button", href: "#/" }, here ? "Leave it as it is" : "No")),
    notice.element);
}
