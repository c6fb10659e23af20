// The empty board: a case with a mosaic border, veneered fields, inlaid points and numbered rails.

import { svg } from "../elements.js";
import { POINT_WIDTH } from "./layout.js";
import { FAR_TRAY, NEAR_TRAY } from "./position.js";
import { diamond, ornament, polygon, rectangle, use } from "./shapes.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Area} Area */

const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

/** @param {Area} area @param {number} by */
const inset = ({ x, y, width, height }, by) => ({
  x: x + by,
  y: y + by,
  width: width - 2 * by,
  height: height - 2 * by,
});

/**
 * A row of stars between two places, both included, spaced to fit.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} size
 */
function mosaic([x, y], [toX, toY], size) {
  const gaps = 2 * Math.round(Math.hypot(toX - x, toY - y) / size / 2);
  const transform = `scale(${size / 30}) rotate(${x === toX ? 90 : 0})`;
  return Array.from({ length: gaps + 1 }, (_, index) => {
    return use(`mosaic-${index % 2}`, [x + ((toX - x) * index) / gaps, y + ((toY - y) * index) / gaps], transform);
  });
}

/** @param {Layout} layout */
function frame({ width, height, band, barX, fields: [field] }) {
  const whole = { x: 0, y: 0, width, height };
  const [near, right, bottom] = [band / 2, width - band / 2, height - band / 2];
  const corners = [
    [near, near],
    [right, near],
    [right, bottom],
    [near, bottom],
  ];
  const bar = { x: barX - band / 2 + 1, y: field.y, width: band - 2, height: field.height };
  return [
    rectangle(whole, "brass"),
    rectangle(inset(whole, 1.5), "ebony"),
    ...corners.flatMap((corner, index) => mosaic(corner, corners[(index + 1) % 4], band - 2)),
    rectangle(inset(whole, band - 1), "brass"),
    rectangle(inset(whole, band + 1), "frame"),
    ornament(
      rectangle(inset(bar, -1.5), "brass"),
      rectangle(bar, "ebony"),
      ...mosaic([barX, bar.y + band / 2], [barX, bar.y + bar.height - band / 2], band - 2),
    ),
  ];
}

/**
 * Leaves cut from one log, each as wide as two points.
 * @param {Area} field
 */
function veneer({ x, y, height }) {
  const inks = ["field-light", "field-dark", "field-light", "field-vein", "field-dark"];
  return Array.from({ length: 3 * 15 }, (_, index) => {
    const [leaf, streak] = [Math.floor(index / 15), index % 15];
    const left = x + 2 * POINT_WIDTH * leaf + 6 + 9 * streak + 2 * Math.sin(streak * 2.4);
    const d = `M${left} ${y}q${5 * Math.sin(streak * 0.8)} ${height / 4} 0 ${height / 2}t0 ${height / 2}`;
    return svg("path", {
      d,
      fill: "none",
      stroke: `var(--${inks[streak % 5]})`,
      "stroke-width": 2 + ((streak * 7) % 4),
    });
  });
}

/** @param {Layout} layout @param {number} index */
function field(layout, index) {
  const area = layout.fields[index];
  const shade = [rectangle({ ...area, height: 6 }, "shadow"), rectangle({ ...area, width: 4 }, "shadow")];
  const centre = area.x + area.width / 2;
  const lozenges = [-2, 2].map((columns) => use("lozenge", [centre + columns * POINT_WIDTH, layout.middle]));
  const medallion = svg("g", { class: "medallion" }, use("rosette", [centre, layout.middle]), ...lozenges);
  return svg(
    "g",
    { class: `field-${index}` },
    rectangle(inset(area, -2), "brass"),
    rectangle(area, "field"),
    ornament(...veneer(area), ...shade, medallion),
  );
}

/** @param {Layout} layout @param {number} number */
function point(layout, number) {
  const [body, heart] = number % 2 ? ["point-light", "jade"] : ["point-dark", "coral"];
  const wedge = (/** @type {number} */ half, /** @type {string} */ ink) =>
    polygon(
      [
        [-half, 0],
        [half, 0],
        [0, (layout.pointLength * half) / 33],
      ],
      ink,
    );
  let depth = 12;
  const diamonds = [13, 10.5, 8, 6, 4].flatMap((size) => {
    const tall = (size * 1.75 * layout.pointLength) / 292;
    const centre = [0, depth + tall];
    depth += 2 * tall;
    return [
      diamond(size, tall, "field", centre),
      ...(size > 5 ? [diamond(size * 0.62, tall * 0.62, heart, centre)] : []),
    ];
  });
  const transform = `translate(${layout.x(number)} ${layout.y(number, 0)}) scale(1 ${number > 12 ? 1 : -1})`;
  return svg("g", { transform }, wedge(33, body), ornament(wedge(33, "point-dark"), wedge(31, body), ...diamonds));
}

/**
 * A point's number, and the sign beside it of the way that the near player travels.
 * @param {Layout} layout
 * @param {number} number
 */
function rail(layout, number) {
  const [x, y, way] = [layout.x(number), layout.railY(number), number > 12 ? -1 : 1];
  const chevron = (/** @type {number} */ at, /** @type {number} */ size) => {
    const d = `M${at - way * size * 0.42} ${y - size}l${way * size * 0.84} ${size}l${-way * size * 0.84} ${size}`;
    return svg("path", { class: "chevron", d, "stroke-width": size * 0.45 });
  };
  const label = svg("text", { x, y }, String(number));
  if (number === 13 || number === 1) return [label];
  if (number % 6 === 1) return [label, chevron(layout.barX - 6, 9), chevron(layout.barX + 6, 9)];
  return [label, chevron(x + (way * POINT_WIDTH) / 2, 5)];
}

/** @param {Layout} layout */
function trays(layout) {
  const areas = [NEAR_TRAY, FAR_TRAY].map((place) => layout.tray(place));
  const wells = areas.flatMap((area) => [rectangle(inset(area, -2), "brass", 4), rectangle(area, "well", 3)]);
  if (!layout.upright) return [...wells, ornament(use("boss", [areas[0].x + areas[0].width / 2, layout.middle]))];
  const centre = layout.fields[0].x + layout.fields[0].width / 2;
  const inlay = areas.flatMap(({ y, height }) => {
    return [-2, -1, 0, 1, 2].map((index) => use(index % 2 ? "boss" : "lozenge", [centre + 78 * index, y + height / 2]));
  });
  return [...wells, ornament(...inlay)];
}

/** @param {Layout} layout */
export const woodwork = (layout) => [
  ...frame(layout),
  ...[0, 1].map((index) => field(layout, index)),
  ...POINTS.map((number) => point(layout, number)),
  ...POINTS.flatMap((number) => rail(layout, number)),
  ...trays(layout),
];
