// Everything that is drawn more than once: checkers, dice and the pieces of inlay. They follow `src/board`.

import { svg } from "../elements.js";
import { CHECKER_RADIUS } from "./layout.js";
import { diamond, disc, khatam, ornament, polar, polygon, rounded, star } from "./shapes.js";

/** Each colour's face, its lit side, its shaded side and its rim. */
export const INKS = [
  ["white", "white-light", "white-shade", "ebony"],
  ["black", "black-light", "black-light", "black-rim"],
];

/** @param {number} color @param {boolean} plain It has nothing in its middle, to leave room for a count. */
function checker(color, plain) {
  const [face, light, shade, rim] = INKS[color];
  const radius = CHECKER_RADIUS - (color ? 3 : 2);
  const turning = [disc(radius * 0.68, shade), disc(radius * 0.68 - 2, face, [0.3, 0.7]), star(12, 6.6, shade)];
  return [
    disc(CHECKER_RADIUS + 0.5, "shadow", [1.5, 3.5]),
    disc(CHECKER_RADIUS, "ebony"),
    disc(CHECKER_RADIUS - 1, rim),
    disc(radius - 1.5, face),
    ornament(disc(radius, color ? face : shade), disc(radius - 1.8, light, [-0.6, -1.4]), disc(radius - 3.2, face)),
    ornament(...(plain ? [] : turning)),
  ];
}

/**
 * In a square cell and under a padlock: nothing else on a point is square.
 * @param {number} color
 */
function pinned(color) {
  const [[face], lock] = [INKS[color], color ? "white-light" : "pin"];
  return [
    rounded(72, 68, 8, "ebony"),
    rounded(69, 66, 7, "white-light"),
    rounded(65, 62, 5, "pin"),
    disc(27.5, face),
    rounded(21, 28, 10.4, lock, [0, -5]),
    rounded(11, 18, 5.4, face, [0, -5]),
    rounded(30, 22, 4, lock, [0, 6]),
    disc(3.6, face, [0, 3.5]),
    rounded(3, 8, 0, face, [0, 8]),
  ];
}

/** @param {number} color */
function borneOff(color) {
  const [face, , shade, rim] = INKS[color];
  return [rounded(48, 17, 5, rim), rounded(45, 14, 4, face), rounded(38, 2, 0, shade)];
}

/** @param {number} color */
function die(color) {
  const [face, , shade, rim] = INKS[color];
  const body = [rounded(82, 82, 16, "ebony"), rounded(80, 80, 15, rim), rounded(76, 76, 13, shade)];
  return [rounded(83, 83, 17, "shadow", [2, 4]), ...body, rounded(74, 72, 13, face, [-0.5, -1.5])];
}

/**
 * One square of the border, 30 wide: a star, and the small diamonds between it and its neighbours.
 * @param {string} heart
 */
function mosaic(heart) {
  const corners = [-1, 1].flatMap((x) =>
    [-1, 1].map((y) => [
      [15 * x, 5 * y],
      [9 * x, 12 * y],
      [15 * x, 15 * y],
    ]),
  );
  const inlay = [khatam(12.5, "point-light"), star(12.5, 6, "pearl"), khatam(6.5, heart)];
  return [khatam(7, "point-dark"), ornament(...corners.map((corner) => polygon(corner, "field")), ...inlay)];
}

function rosette() {
  const petals = Array.from({ length: 8 }, (_, index) => {
    const at = (/** @type {number} */ radius, /** @type {number} */ offset) => polar(radius, index / 8 + offset / 16);
    return [
      polygon([at(62, 0), at(46, 0.62), at(35, 0), at(46, -0.62)], "jade"),
      polygon([at(47, 1), at(26, 1.9), [0, 0]], "pearl"),
      polygon([at(47, 1), at(26, 0.1), [0, 0]], "nacre"),
      disc(3.2, "brass", at(49, 0)),
    ];
  });
  const ground = [khatam(75, "ebony"), khatam(72, "point-light"), khatam(68, "point-dark")];
  return [...ground, ...petals.flat(), khatam(21, "ebony"), khatam(18, "coral"), star(11, 5.5, "brass")];
}

function lozenge() {
  const ground = [diamond(44, 21, "ebony"), diamond(40, 19, "point-light"), diamond(35, 17, "point-dark")];
  return [
    ...ground,
    khatam(11, "pearl"),
    khatam(6, "coral"),
    ...[-19, 19].map((x) => diamond(6, 3.5, "brass", [x, 0])),
  ];
}

/** The drawings, out of sight, for `use` to refer to. The document needs them once. */
export function drawings() {
  const byColor = [0, 1].flatMap((color) =>
    Object.entries({
      [`checker-${color}`]: checker(color, false),
      [`counted-${color}`]: checker(color, true),
      [`pinned-${color}`]: pinned(color),
      [`off-${color}`]: borneOff(color),
      [`die-${color}`]: die(color),
    }),
  );
  const inlay = Object.entries({
    "mosaic-0": mosaic("coral"),
    "mosaic-1": mosaic("jade"),
    rosette: rosette(),
    lozenge: lozenge(),
    boss: [khatam(20, "brass"), khatam(17, "ebony"), khatam(13, "pearl"), khatam(6.5, "jade")],
  });
  const groups = [...byColor, ...inlay].map(([id, parts]) => svg("g", { id }, ...parts));
  return svg("svg", { class: "drawings", "aria-hidden": "true" }, svg("defs", {}, ...groups));
}
