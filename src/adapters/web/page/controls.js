// A row of buttons that keep their elements from one state to the next, and so their focus.

import { button, html } from "./elements.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Control
 * @property {string} label
 * @property {(() => void) | null} press It is disabled without one.
 * @property {Parameters<typeof icon>[0]} [icon]
 * @property {boolean} [primary]
 */

export class Controls {
  element = html("div", { class: "controls" });
  /** @type {Map<string, { element: HTMLButtonElement, press: Control["press"] }>} By label. */
  #made = new Map();

  /** @param {Control[]} controls */
  show(controls) {
    const wanted = controls.map((control) => this.#updated(control));
    for (const child of [...this.element.children]) if (!wanted.some((element) => element === child)) child.remove();
    wanted.forEach((element, index) => {
      if (this.element.children[index] !== element) this.element.insertBefore(element, this.element.children[index]);
    });
  }

  /** @param {Control} control */
  #updated({ label, press, icon: picture, primary }) {
    const onPress = () => this.#made.get(label)?.press?.();
    const parts = [...(picture ? [icon(picture)] : []), html("span", {}, label)];
    const element = this.#made.get(label)?.element ?? button("", onPress, ...parts);
    this.#made.set(label, { element, press });
    element.className = primary ? "primary" : picture ? "tool" : "";
    element.disabled = press === null;
    return element;
  }
}
