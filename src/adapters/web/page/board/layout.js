// Where everything is, in the units of the chat's picture: a point is 70 wide. The board's height follows the screen.

import { FAR_TRAY, NEAR_TRAY } from "./position.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Area */

export const POINT_WIDTH = 70;
export const CHECKER_RADIUS = 33;
const FIELD_WIDTH = 6 * POINT_WIDTH;
const RAIL = 50;
const TRAY = 56;
/** What the stacks leave free across the middle, for the dice. */
const MIDDLE = 104;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Layout {
  /**
   * Upright, the trays lie along the ends and the border is slim, so that all the width goes to the points.
   * @param {number} aspect The height of the room for the board, over its width.
   */
  constructor(aspect) {
    this.upright = aspect > 1.06;
    this.band = this.upright ? 20 : 28;
    this.bar = this.upright ? 28 : 42;
    const [edge, ends] = [this.band + 4, this.band + RAIL + (this.upright ? TRAY + 8 : 0)];
    this.width = 2 * (edge + FIELD_WIDTH) + this.bar + (this.upright ? 0 : TRAY + 12);
    this.height = Math.round(clamp(aspect * this.width, 790, 1500));
    /** @type {Area[]} */
    this.fields = [edge, edge + FIELD_WIDTH + this.bar].map((x) => {
      return { x, y: ends, width: FIELD_WIDTH, height: this.height - 2 * ends };
    });
    this.barX = edge + FIELD_WIDTH + this.bar / 2;
    this.middle = this.height / 2;
    const room = (this.fields[0].height - MIDDLE) / 2 - POINT_WIDTH;
    /** How many checkers of a stack are drawn. */
    this.stack = Math.floor(room / 58) + 1;
    this.pitch = Math.min(2 * CHECKER_RADIUS, room / (this.stack - 1));
    this.pointLength = Math.min(room + 50, 440);
  }

  /**
   * The height that is this far from the field's edge towards the middle, on this place's side.
   * @param {number} place
   * @param {number} depth
   */
  y(place, depth) {
    const { y, height } = this.fields[0];
    return place > 12 ? y + depth : y + height - depth;
  }

  /** @param {number} point */
  x(point) {
    const column = point > 12 ? point - 13 : 12 - point;
    return this.fields[Math.floor(column / 6)].x + ((column % 6) + 0.5) * POINT_WIDTH;
  }

  /**
   * The middle of the rail that carries this point's number.
   * @param {number} point
   */
  railY(point) {
    return this.y(point, -RAIL / 2 - 1);
  }

  /**
   * @param {number} place
   * @returns {Area}
   */
  tray(place) {
    const field = this.fields[1];
    if (this.upright) return { ...field, y: this.y(place, -RAIL - TRAY / 2) - TRAY / 2, height: TRAY };
    const height = field.height / 2 - 28;
    return { x: field.x + FIELD_WIDTH + 10, y: this.y(place, height / 2) - height / 2, width: TRAY - 2, height };
  }

  /**
   * The centre of a checker, counting from 0. Those too high to be drawn share the last place.
   * @param {number} place
   * @param {number} index
   */
  slot(place, index) {
    if (!isTray(place)) {
      return [this.x(place), this.y(place, POINT_WIDTH / 2 + this.pitch * Math.min(index, this.stack - 1))];
    }
    const { x, y, width, height } = this.tray(place);
    if (this.upright) return [x + width - 15 - 23 * index, y + height / 2];
    return [x + width / 2, this.y(place, 12 + Math.min(20, (height - 62) / 14) * index)];
  }

  /**
   * Where a tray's count is written.
   * @param {number} place
   */
  trayCount(place) {
    const { x, y, width, height } = this.tray(place);
    return this.upright ? [x + 36, y + height / 2] : [x + width / 2, this.y(place, height - 22)];
  }

  /**
   * Where a touch counts as one on this place: all of its column, from its number to the middle.
   * @param {number} place A point, or the near tray.
   * @returns {Area}
   */
  target(place) {
    if (place === NEAR_TRAY) {
      const { x, y } = this.tray(place);
      const [left, top] = this.upright ? [x, y - 4] : [x - 10, this.middle];
      return { x: left, y: top, width: this.width - left, height: this.height - top };
    }
    const height = this.fields[0].height / 2 + RAIL - 4;
    const y = place > 12 ? this.middle - height : this.middle;
    return { x: this.x(place) - POINT_WIDTH / 2, y, width: POINT_WIDTH, height };
  }
}

/** @param {number} place */
export const isTray = (place) => place === NEAR_TRAY || place === FAR_TRAY;
