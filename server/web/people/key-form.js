// Takes a key that was handed out, or pasted from another device's link.
import { call } from "../base/api.js";
import { ME, useKey } from "../base/player.js";
import { Problem, unless } from "../base/problem.js";
import { form, textField } from "../ui/form.js";

const UNKNOWN = "No player has that key. Was it copied whole?";

/** @param {string} key @returns {Promise<import("../base/player.js").Profile>} */
export async function profileOf(key) {
  const profile = /^[\w-]+$/.test(key) && await call(ME, { token: key }).catch(unless("unauthorized"));
  if (!profile) throw new Problem({ code: "unauthorized", detail: UNKNOWN });
  return profile;
}

/** @param {() => unknown} onAccepted */
export function keyForm(onAccepted) {
  const { input, element } = textField("Your key", { required: true, autocapitalize: "off", spellcheck: "false" });
  return form("Use this key", async () => {
    // It may come as a link, or after a name.
    const key = input.value.trim().split(/[\s/]/).at(-1) ?? "";
    await profileOf(key);
    useKey(key);
    await onAccepted();
  }, [element]);
}
