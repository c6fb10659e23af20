// The turns played so far. A screen reader reads each new one out, and a wide screen shows them.

import { html } from "../elements.js";
import { say } from "../words.js";

export class Log {
  #lines = html("ol");
  element = html("div", { class: "log", role: "log", "aria-label": say("log") }, this.#lines);

  /** @param {string[]} lines */
  show(lines) {
    const items = [...this.#lines.children];
    const differing = items.findIndex((item, index) => item.textContent !== lines[index]);
    const kept = differing < 0 ? items.length : differing;
    items.slice(kept).forEach((item) => item.remove());
    this.#lines.append(...lines.slice(kept).map((line) => html("li", {}, line)));
  }
}
