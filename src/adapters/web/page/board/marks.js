// What is drawn over the board: arrows for a play, rings where a checker may land, and the trays' counts.

import { svg } from "../elements.js";
import { CHECKER_RADIUS, isTray } from "./layout.js";
import { FAR_TRAY, NEAR_TRAY, afterSteps } from "./position.js";

/**
 * @typedef {import("./layout.js").Layout} Layout
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./position.js").Step} Step
 * @typedef {{ look: "played" | "better", before: Position, steps: Step[] }} Play
 */

/**
 * One arrow for each checker, however many dice it took.
 * @param {Play} play
 * @param {Layout} layout
 */
export function arrows({ look, before, steps }, layout) {
  /** @type {Step[]} */
  const journeys = [];
  for (const [from, to] of steps) {
    const earlier = journeys.find((journey) => journey[1] === from);
    if (earlier) earlier[1] = to;
    else journeys.push([from, to]);
  }
  let position = before;
  return journeys.map(([from, to]) => {
    const [start, end] = [layout.slot(from, position[from].length - 1), layout.slot(to, position[to].length)];
    position = afterSteps(position, [[from, to]]);
    return arrow(start, end, look, layout.middle);
  });
}

/**
 * It bows towards the middle of the board, clear of the stacks in between.
 * @param {number[]} start
 * @param {number[]} end
 * @param {string} look
 * @param {number} middle
 */
function arrow([x, y], [endX, endY], look, middle) {
  const [across, down] = [endX - x, endY - y];
  const side = Math.sign(across * (middle - (y + endY) / 2)) || 1;
  const bow = side * (look === "better" ? 0.3 : 0.18);
  const [bendX, bendY] = [(x + endX) / 2 - down * bow, (y + endY) / 2 + across * bow];
  const angle = Math.atan2(endY - bendY, endX - bendX);
  const [neckX, neckY] = [endX - 40 * Math.cos(angle), endY - 40 * Math.sin(angle)];
  // It leaves from the checker's rim, so that a tall stack's count can still be read.
  const rim = (CHECKER_RADIUS - 6) / Math.hypot(bendX - x, bendY - y);
  const d = `M${x + rim * (bendX - x)} ${y + rim * (bendY - y)}Q${bendX} ${bendY} ${neckX} ${neckY}`;
  const transform = `translate(${neckX} ${neckY}) rotate(${(angle * 180) / Math.PI})`;
  return svg(
    "g",
    { class: `arrow ${look}` },
    svg("path", { class: "edge", d }),
    svg("path", { class: "head", d: "M-3-14 25 0-3 14z", transform }),
    svg("path", { class: "line", d }),
  );
}

/**
 * @param {number} place
 * @param {number} dice How many it takes to get there.
 * @param {Position} position
 * @param {Layout} layout
 */
export function landing(place, dice, position, layout) {
  const style = { class: dice > 1 ? "landing far" : "landing" };
  if (isTray(place))
    return svg(
      "g",
      style,
      ...["edge", "ring"].map((part) => svg("rect", { class: part, rx: 6, ...layout.tray(place) })),
    );
  const [cx, cy] = layout.slot(place, position[place].length);
  return svg(
    "g",
    style,
    ...["edge", "ring"].map((part) => svg("circle", { class: part, cx, cy, r: CHECKER_RADIUS - 5 })),
  );
}

/** @param {Position} position @param {Layout} layout */
export function trayCounts(position, layout) {
  return [NEAR_TRAY, FAR_TRAY]
    .filter((place) => position[place].length > 0)
    .map((place) => {
      const [x, y] = layout.trayCount(place);
      return svg("text", { x, y }, String(position[place].length));
    });
}
