// The near player's chances over the game, with a mark for each mistake. It is also the slider that picks a turn.

import { html, svg } from "../elements.js";
import { say } from "../words.js";

/** @typedef {{ turn: number, isNear: boolean, isWorst: boolean }} Mark */

export class Chart {
  #curve = svg("svg", { preserveAspectRatio: "none", "aria-hidden": "true" });
  #marks = html("div", { class: "mistakes" });
  #cursor = html("div", { class: "cursor" });
  #slider;
  #turns;

  /**
   * @param {number} turns
   * @param {(turn: number) => void} onPick From 0, the start, to `turns`.
   */
  constructor(turns, onPick) {
    this.#turns = turns;
    this.#slider = html("input", { type: "range", min: 0, max: turns, "aria-label": say("chart") });
    this.#slider.addEventListener("input", () => onPick(this.#slider.valueAsNumber));
    this.#curve.setAttribute("viewBox", `0 0 ${turns} 100`);
    this.element = html("div", { class: "chart", dir: "ltr" }, this.#curve, this.#marks, this.#cursor, this.#slider);
  }

  /**
   * @param {number[]} chances Before the first turn and after each.
   * @param {Mark[]} mistakes
   */
  plot(chances, mistakes) {
    const line = chances.map((chance, turn) => `${turn},${(100 * (1 - chance)).toFixed(1)}`).join(" ");
    this.#curve.replaceChildren(
      svg("polygon", { points: `0,100 ${line} ${chances.length - 1},100` }),
      svg("path", { d: `M0 50H${this.#turns}` }),
      svg("polyline", { points: line }),
    );
    const mark = (/** @type {Mark} */ { turn, isNear, isWorst }) => {
      const element = html("i", { class: isNear ? "near" : "far" });
      element.classList.toggle("worst", isWorst);
      Object.assign(element.style, { left: this.#across(turn), top: `${100 * (1 - chances[turn])}%` });
      return element;
    };
    this.#marks.replaceChildren(...mistakes.map(mark));
  }

  /** @param {number} turn @param {string} description */
  point(turn, description) {
    this.#slider.valueAsNumber = turn;
    this.#slider.setAttribute("aria-valuetext", description);
    this.#cursor.style.left = this.#across(turn);
  }

  /** @param {number} turn */
  #across(turn) {
    return `${(100 * turn) / this.#turns}%`;
  }
}
