// The shapes that the inlay is cut from. An ink is a colour of the theme, by its name in `themes.css`.

import { svg } from "../elements.js";

/** @param {string} ink */
const fill = (ink) => ({ fill: `var(--${ink})` });

/** @param {number} radius @param {number} turn Clockwise from the top, in whole turns. */
export const polar = (radius, turn) => [radius * Math.sin(turn * 2 * Math.PI), -radius * Math.cos(turn * 2 * Math.PI)];

/** @param {number[][]} corners @param {string} ink */
export const polygon = (corners, ink) =>
  svg("polygon", {
    points: corners
      .flat()
      .map((value) => value.toFixed(2))
      .join(" "),
    ...fill(ink),
  });

/** @type {number[]} */
const CENTRE = [0, 0];

/** @param {number} r @param {string} ink */
export const disc = (r, ink, [cx, cy] = CENTRE) => svg("circle", { cx, cy, r, ...fill(ink) });

/** @param {import("./layout.js").Area} area @param {string} ink */
export const rectangle = ({ x, y, width, height }, ink, rx = 0) =>
  svg("rect", { x, y, width, height, rx, ...fill(ink) });

/** @param {number} width @param {number} height @param {number} radius @param {string} ink */
export const rounded = (width, height, radius, ink, [x, y] = CENTRE) =>
  rectangle({ x: x - width / 2, y: y - height / 2, width, height }, ink, radius);

/** @param {number} across @param {number} down @param {string} ink */
export const diamond = (across, down, ink, [x, y] = CENTRE) =>
  polygon(
    [
      [x, y - down],
      [x + across, y],
      [x, y + down],
      [x - across, y],
    ],
    ink,
  );

/** @param {number} outer @param {number} inner @param {string} ink */
export const star = (outer, inner, ink) =>
  polygon(
    Array.from({ length: 16 }, (_, index) => polar(index % 2 ? inner : outer, index / 16)),
    ink,
  );

/**
 * The eight-pointed star of two crossed squares.
 * @param {number} radius
 * @param {string} ink
 */
export const khatam = (radius, ink) => star(radius, radius * 0.765, ink);

/**
 * What the high-contrast theme leaves out.
 * @param {Element[]} parts
 */
export const ornament = (...parts) => svg("g", { class: "ornament" }, ...parts);

/**
 * One of the drawings in `drawings.js`.
 * @param {string} name
 */
export const use = (name, [x, y] = CENTRE, transform = "") =>
  svg("use", { href: `#${name}`, transform: `translate(${x} ${y}) ${transform}` });

/**
 * A drawing by itself, in a square of this many units.
 * @param {number} size
 * @param {Element[]} parts
 */
export const picture = (size, ...parts) =>
  svg("svg", { viewBox: `${-size / 2} ${-size / 2} ${size} ${size}`, "aria-hidden": "true" }, ...parts);
