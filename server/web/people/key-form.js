// Takes a key that was handed out, or pasted from another device's link.
import { html } from "../base/dom.js";
import { savedKey } from "../base/player.js";
import { openDialog } from "../ui/dialog.js";
import { form, textField } from "../ui/form.js";
import { profileOf, sameOrAnother, switchTo, whoIsHere } from "./signing.js";

/** The form, folded away under some words. @param {() => unknown} onAccepted @param {string} [words] */
export function keyForm(onAccepted, words = "I was given a key") {
  const { input, element } = textField("Your key", { required: true, autocapitalize: "off", spellcheck: "false" });
  const use = async () => {
    // It may come as a link, after a name, or at the end of a sentence.
    const key = input.value.toLowerCase().match(/[0-9a-f]{64,}/)?.[0] ?? "";
    const profile = await profileOf(key);
    const here = await whoIsHere(key);
    if (here) {
      const dialog = openDialog("Who has been playing here?", sameOrAnother(key, profile, here, () => {
        dialog.close();
        return onAccepted();
      }));
      return;
    }
    if (key !== savedKey()) await switchTo(key);
    await onAccepted();
  };
  return html("details", {}, html("summary", {}, words), form("Use this key", use, [element]));
}
