// A row of buttons that keep their elements from one state to the next, and so their focus.

import { button, html, unhurried } from "./elements.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} Control
 * @property {string} label
 * @property {((place: DOMRect) => void) | null} press It is disabled without one.
 * @property {Parameters<typeof icon>[0]} [icon]
 * @property {boolean} [primary]
 * @property {boolean} [final] What it does cannot be undone, so it takes no tap in its first moment.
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
  #updated({ label, press, icon: picture, primary, final }) {
    const onPress = () => this.#made.get(label)?.press?.(element.getBoundingClientRect());
    const parts = [...(picture ? [icon(picture)] : []), html("span", {}, label)];
    /** @type {HTMLButtonElement} */
    const element = this.#made.get(label)?.element ?? button("", onPress, ...parts);
    if (final && press && (element.disabled || !element.parentNode)) unhurried(element);
    this.#made.set(label, { element, press });
    element.className = primary ? "primary" : picture ? "tool" : "";
    element.disabled = press === null;
    return element;
  }
}
