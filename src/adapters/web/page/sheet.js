// A sheet that lies over the screen until it is closed, by Back too.

import { onBack } from "./back.js";
import { DOUBLE_TAP, html } from "./elements.js";

export class Sheet {
  #forgetBack = onBack(() => this.close());

  /**
   * @param {HTMLElement} parent
   * @param {{ "aria-label": string, class: string }} attributes
   * @param {HTMLElement[]} content
   */
  constructor(parent, attributes, content) {
    const [dialog, opened] = [html("dialog", attributes, html("div", {}, ...content)), performance.now()];
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog && performance.now() - opened > DOUBLE_TAP) this.close();
    });
    dialog.addEventListener("close", () => this.close());
    parent.appendChild(dialog).showModal();
    this.element = dialog;
  }

  close() {
    this.#forgetBack();
    this.element.close();
    this.element.remove();
  }
}
