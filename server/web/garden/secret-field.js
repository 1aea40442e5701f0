// The field in which a player makes up a secret. Its draft is the same on every page that has one.
import { recall, remember } from "../base/storage.js";
import { RuleField } from "./rule-field.js";

const DRAFT = "composed";

export class SecretField {
  /** @type {import("./types.js").Explanation | null} */
  secret = null;

  /**
   * @param {AbortSignal} signal
   * @param {import("../ui/notice.js").Notice} notice is cleared by each new reading
   * @param {HTMLButtonElement[]} buttons are enabled while there is a secret
   */
  constructor(signal, notice, buttons) {
    const field = new RuleField(signal, {
      work: recall(DRAFT, { text: "" }),
      onEdit: (work) => remember(DRAFT, work),
      gardens: () => [],
      onExplained: (explanation) => {
        this.secret = explanation;
        buttons.forEach((button) => (button.disabled = !explanation));
        notice.say("");
      },
    });
    field.read();
    this.element = field.element;
  }

  forgetDraft() {
    remember(DRAFT, null);
  }
}
