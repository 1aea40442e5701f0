// Makes a contest of the player's own rule, to hand to friends.
import { html } from "../base/dom.js";
import { hostContest } from "../people/contests.js";
import { textField } from "../ui/form.js";
import { Notice } from "../ui/notice.js";
import { SecretField } from "./secret-field.js";

/** @param {import("../base/address.js").Visit} visit */
export function render({ signal }) {
  const notice = new Notice();
  const title = textField("Title, if you like", { maxlength: 80 });
  const submit = notice.button("Make the link", create);

  async function create() {
    const { secret } = field;
    if (!secret) return;
    const { rule, sentence } = secret;
    await hostContest({ kind: "garden_game", options: { rule }, title: title.input.value.trim() || undefined }, { sentence });
    field.forgetDraft();
  }

  const field = new SecretField(signal, notice, [submit]);
  return html("div", { class: "sheet" },
    html("div", { class: "stack page-title" },
      html("h1", {}, "Challenge your friends"),
      html("p", { class: "lead" }, "Be the Master: make up a rule. Or ", html("a", { href: "#/contest/new" }, "let her choose one"), ", and play too.")),
    field.element,
    title.element,
    notice.element,
    submit);
}
