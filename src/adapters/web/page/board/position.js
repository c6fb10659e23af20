// Where the checkers stand. No rule of the game is here: a step only lifts a checker from one stack to another.

/**
 * @typedef {number} Color 0 is White and 1 is Black.
 * @typedef {[number, number]} Step From and to.
 * @typedef {Color[][]} Position A stack for each place, from the bottom up: the near tray, the points 1 to 24 in the
 *   near player's numbers, and the far tray.
 */

export const [NEAR_TRAY, FAR_TRAY] = [0, 25];
const CHECKERS = 15;

/**
 * Reads the text form, such as `24:13 13:2 / 24:14 12:1p`. Its first side is the near one.
 * @param {string} text
 * @param {Color} near
 * @returns {Position}
 */
export function readPosition(text, near) {
  /** @type {Position} */
  const position = Array.from({ length: FAR_TRAY + 1 }, () => []);
  text.split("/").forEach((side, isFar) => {
    const [color, place] = [near ^ isFar, (/** @type {number} */ point) => (isFar ? FAR_TRAY - point : point)];
    let left = CHECKERS;
    for (const [, point, count, pinned] of side.matchAll(/(\d+):(\d+)(p?)/g)) {
      position[place(Number(point))][pinned ? "unshift" : "push"](...Array(Number(count)).fill(color));
      left -= Number(count);
    }
    position[place(NEAR_TRAY)] = Array(left).fill(color);
  });
  return position;
}

/**
 * @param {Position} position
 * @param {Step[]} steps
 */
export function afterSteps(position, steps) {
  const next = position.map((stack) => [...stack]);
  for (const [from, to] of steps) next[to].push(...next[from].splice(-1));
  return next;
}

/**
 * The same step in the other player's numbers.
 * @param {Step} step
 * @returns {Step}
 */
export const mirrored = ([from, to]) => [FAR_TRAY - from, FAR_TRAY - to];

/**
 * Whether the stack's lowest checker is pinned.
 * @param {Color[]} stack
 */
export const hasPin = (stack) => stack.length > 1 && stack[0] !== stack[1];

/**
 * How far this colour's checkers have yet to go, in all.
 * @param {Position} position
 * @param {Color} color
 * @param {Color} near
 */
export function pips(position, color, near) {
  const distances = position.map((stack, place) => {
    return stack.filter((checker) => checker === color).length * (color === near ? place : FAR_TRAY - place);
  });
  return distances.reduce((sum, distance) => sum + distance);
}
