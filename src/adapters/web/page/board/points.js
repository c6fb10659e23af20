// The points and the near tray as buttons, for fingers, keyboards and screen readers alike.

import { button, html } from "../elements.js";
import { isMirrored } from "../settings.js";
import { say } from "../words.js";
import { NEAR_TRAY, hasPin } from "./position.js";

/** As they lie on the screen, each from left to right. */
const ROWS = [
  [13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24],
  [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, NEAR_TRAY],
];

/** @param {number} place @param {number[]} stack */
function describe(place, stack) {
  const checkers = (/** @type {number[]} */ some) => say(`checkers-${some[0]}-n`, { n: some.length });
  const pinned = () => say(`pinning-${stack[0]}`, { checkers: checkers(stack.slice(1)) });
  const what = stack.length === 0 ? say("empty") : hasPin(stack) ? pinned() : checkers(stack);
  return say(place === NEAR_TRAY ? "tray" : "point", { point: place, checkers: what });
}

export class Points {
  element = html("div", { class: "points" });
  /** @type {HTMLButtonElement[]} By place. */
  #buttons = [];

  /** @param {(place: number) => void} onChoose */
  constructor(onChoose) {
    // The Tab key follows the checkers' way round the board.
    for (let place = 24; place >= NEAR_TRAY; place--) {
      const element = button("point", () => onChoose(place));
      element.dataset.point = place === NEAR_TRAY ? "off" : String(place);
      element.addEventListener("keydown", (event) => this.#moveFocus(place, event));
      this.#buttons[place] = this.element.appendChild(element);
    }
  }

  /** @param {import("./layout.js").Layout} layout */
  arrange(layout) {
    this.#buttons.forEach(({ style }, place) => {
      const { x, y, width, height } = layout.target(place);
      for (const [side, units] of Object.entries({ left: x, top: y, width, height })) {
        style.setProperty(side, `calc(${units} * var(--unit))`);
      }
    });
  }

  /**
   * @param {import("./position.js").Position} position
   * @param {import("./moves.js").Routes} routes
   * @param {number | null} chosen
   */
  show(position, routes, chosen) {
    this.#buttons.forEach((element, place) => {
      const isLanding = chosen !== null && routes.get(chosen)?.has(place);
      const use = isLanding ? "landing" : routes.has(place) ? "movable" : null;
      const label = describe(place, position[place]);
      element.setAttribute("aria-label", use ? say(`point-${use}`, { point: label }) : label);
      element.setAttribute("aria-pressed", String(place === chosen));
      element.className = `point ${use ?? ""}`;
    });
  }

  /** @param {number} place */
  focus(place) {
    this.#buttons[place].focus();
  }

  /**
   * The place under a pointer, if any.
   * @param {{ clientX: number, clientY: number }} pointer
   */
  under({ clientX, clientY }) {
    const place = this.#buttons.findIndex((element) => element === document.elementFromPoint(clientX, clientY));
    return place < 0 ? null : place;
  }

  /** @param {number} place @param {KeyboardEvent} event */
  #moveFocus(place, event) {
    const row = place > 12 ? 0 : 1;
    const [column, right] = [ROWS[row].indexOf(place), isMirrored() ? -1 : 1];
    /** @type {Record<string, number | undefined>} */
    const neighbours = {
      ArrowLeft: ROWS[row][column - right],
      ArrowRight: ROWS[row][column + right],
      ArrowUp: ROWS[0][Math.min(column, 11)],
      ArrowDown: ROWS[1][column],
    };
    const next = neighbours[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.focus(next);
  }
}
