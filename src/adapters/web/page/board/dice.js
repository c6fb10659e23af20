// The dice, thrown into the field on their player's right.

import { html } from "../elements.js";
import { placeAt } from "./checkers.js";
import { INKS } from "./drawings.js";
import { disc, picture, rounded, star, use } from "./shapes.js";

/**
 * @typedef {object} Throw
 * @property {string} id The dice tumble when this changes.
 * @property {number} color
 * @property {number[] | null} dice `null` while they are still in the air.
 * @property {import("./position.js").Step[]} steps Those played with them so far.
 */

/** @param {number} value @param {number} size @param {string} ink */
function pips(value, size, ink) {
  const [gap, radius] = [size * 0.255, size * 0.095];
  const pairs = [
    [gap, -gap],
    [gap, gap],
    [gap, 0],
  ].slice(0, Math.floor(value / 2));
  const middle = value % 2 ? [disc(value === 1 ? radius * 1.4 : radius, ink)] : [];
  return [...middle, ...pairs.flatMap(([x, y]) => [disc(radius, ink, [x, y]), disc(radius, ink, [-x, -y])])];
}

/**
 * A used die is small and dull, so that it differs by more than its shade.
 * @param {number} color
 * @param {{ value: number, used: boolean }} die
 */
function face(color, { value, used }) {
  if (used) return [rounded(58, 58, 11, "muted"), rounded(55, 55, 10, "plate"), ...pips(value, 58, "muted")];
  const ink = INKS[1 - color][0];
  return [use(`die-${color}`), ...(value ? pips(value, 80, ink) : [star(22, 12, ink)])];
}

/**
 * Each step dulls the smallest die that reaches as far.
 * @param {Throw} thrown
 */
function diceOf({ dice, steps }) {
  const values = dice === null ? [0, 0] : dice[0] === dice[1] ? [...dice, ...dice] : dice;
  const all = values.map((value) => ({ value, used: false }));
  for (const [from, to] of steps) {
    const [die] = all
      .filter(({ value, used }) => !used && value >= Math.abs(from - to))
      .sort((a, b) => a.value - b.value);
    if (die) die.used = true;
  }
  return all;
}

export class Dice {
  element = html("div", { class: "dice" });
  #shown = "";

  /**
   * @param {Throw | null} thrown
   * @param {number} field
   * @param {import("./layout.js").Layout} layout
   */
  show(thrown, field, layout) {
    const dice = thrown ? diceOf(thrown) : [];
    const id = thrown ? `${thrown.id} ${thrown.dice}` : "";
    if (id !== this.#shown) {
      const style = thrown?.dice === null ? "die spinning" : thrown?.steps.length ? "die" : "die tumbling";
      this.element.replaceChildren(...dice.map(() => html("div", { class: style }, picture(96))));
    }
    this.#shown = id;
    const { x, width } = layout.fields[field];
    dice.forEach((die, index) => {
      const element = /** @type {HTMLElement} */ (this.element.children[index]);
      const look = `${thrown?.color} ${die.used}`;
      if (element.dataset.look !== look) element.firstElementChild?.replaceChildren(...face(thrown?.color ?? 0, die));
      element.dataset.look = look;
      placeAt(element, [x + width / 2 + 49 * (2 * index + 1 - dice.length), layout.middle]);
    });
  }
}
