// The checkers. Each is an element of its own, so that one can slide without the board being drawn again.

import { html, setText, svg } from "../elements.js";
import { isTray } from "./layout.js";
import { FAR_TRAY, hasPin } from "./position.js";
import { picture } from "./shapes.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {{ color: number, place: number, element: HTMLElement, drawing: SVGUseElement, count: SVGTextElement }} Checker */

/**
 * @param {HTMLElement} element
 * @param {number[]} centre In the board's units.
 */
export function placeAt(element, [x, y]) {
  element.style.transform = `translate(calc(${x} * var(--unit)), calc(${y} * var(--unit)))`;
}

export class Checkers {
  element = html("div", { class: "checkers" });
  /** @type {Checker[][]} */
  #stacks = Array.from({ length: FAR_TRAY + 1 }, () => []);
  /** Whatever moved last lies on top. */
  #height = 0;
  /** @type {Checker | undefined} */
  #held;

  /**
   * Moves only those that the position has elsewhere.
   * @param {Position} position
   * @param {import("./layout.js").Layout} layout
   */
  show(position, layout) {
    const lifted = this.#stacks.flatMap((stack, place) => {
      const firstWrong = stack.findIndex((checker, index) => checker.color !== position[place][index]);
      return firstWrong < 0 ? [] : stack.splice(firstWrong);
    });
    this.#stacks.forEach((stack, place) => {
      stack.push(...position[place].slice(stack.length).map((color) => this.#bring(lifted, color, place)));
      stack.forEach((checker, index) => {
        draw(checker, index, position[place], layout);
        if (checker !== this.#held) placeAt(checker.element, layout.slot(place, index));
      });
    });
  }

  /**
   * @param {number[]} movable The points whose top checker can move.
   * @param {number | null} chosen
   */
  mark(movable, chosen) {
    this.#stacks.forEach((stack, place) => {
      stack.forEach(({ element }, index) => {
        const isTop = index === stack.length - 1;
        element.classList.toggle("movable", isTop && chosen === null && movable.includes(place));
        element.classList.toggle("chosen", isTop && place === chosen);
      });
    });
  }

  /** @param {number} point @param {number[]} centre */
  drag(point, centre) {
    this.#held ??= this.#stacks[point].at(-1);
    if (!this.#held) return;
    this.#held.element.classList.add("held");
    placeAt(this.#held.element, centre);
  }

  /** The next `show` slides the dragged checker to wherever it then belongs. */
  release() {
    this.#held?.element.classList.remove("held");
    this.#held = undefined;
  }

  /**
   * Takes the nearest lifted checker of this colour, or makes one.
   * @param {Checker[]} lifted
   * @param {number} color
   * @param {number} place
   */
  #bring(lifted, color, place) {
    const distance = (/** @type {Checker} */ checker) => Math.abs(checker.place - place);
    const [nearest] = lifted.filter((checker) => checker.color === color).sort((a, b) => distance(a) - distance(b));
    const checker = nearest ? lifted.splice(lifted.indexOf(nearest), 1)[0] : this.#make(color);
    checker.place = place;
    checker.element.style.zIndex = String(++this.#height);
    return checker;
  }

  /** @param {number} color @returns {Checker} */
  #make(color) {
    const [drawing, count] = [svg("use"), svg("text")];
    const element = html("div", { class: `checker color-${color}` }, picture(80, drawing, count));
    this.element.append(element);
    return { color, place: 0, element, drawing, count };
  }
}

/**
 * @param {Checker} checker
 * @param {number} index
 * @param {number[]} stack
 * @param {import("./layout.js").Layout} layout
 */
function draw({ color, place, element, drawing, count }, index, stack, layout) {
  const isCounted = !isTray(place) && stack.length > layout.stack && index >= layout.stack - 1;
  const kind = isTray(place) ? "off" : index === 0 && hasPin(stack) ? "pinned" : isCounted ? "counted" : "checker";
  if (element.dataset.kind !== kind) drawing.setAttribute("href", `#${kind}-${color}`);
  element.dataset.kind = kind;
  // Only two are left where a tall stack ends, one to lift and one to be seen under it, or their shadows would add up.
  element.classList.toggle("buried", isCounted && index < stack.length - 2);
  const own = stack.slice(0, index + 1).filter((other) => other === color).length;
  setText(count, isCounted ? String(own) : "");
}
