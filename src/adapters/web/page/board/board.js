// The board that is touched. It shows whatever scene it is given and reports the steps chosen, and knows no game.

import { html, svg } from "../elements.js";
import { isMirrored } from "../settings.js";
import { say } from "../words.js";
import { Checkers } from "./checkers.js";
import { Dice } from "./dice.js";
import { listenForDrags } from "./dragging.js";
import { Layout } from "./layout.js";
import { arrows, landing, trayCounts } from "./marks.js";
import { Points } from "./points.js";
import { woodwork } from "./woodwork.js";

/**
 * All places are in the near player's numbers.
 * @typedef {object} Scene
 * @property {import("./position.js").Position} position
 * @property {import("./position.js").Color} near
 * @property {import("./dice.js").Throw | null} thrown
 * @property {import("./marks.js").Play[]} plays Shown as arrows.
 * @property {import("./moves.js").Routes} routes What the near player may do. Empty if nothing.
 */

export class Board {
  #woodwork = svg("svg", { class: "woodwork", "aria-hidden": "true" });
  #marks = svg("svg", { class: "marks", "aria-hidden": "true" });
  #checkers = new Checkers();
  #dice = new Dice();
  #points = new Points((place) => this.#choose(place));
  #case = html("div", { class: "case" }, this.#woodwork, this.#checkers.element, this.#marks, this.#dice.element);
  /** It fills whatever room it is given. */
  element = html("div", { class: "board", dir: "ltr", role: "group", "aria-label": say("board") }, this.#case);
  #layout = new Layout(1);
  /** @type {Scene | undefined} */
  #scene;
  /** @type {number | null} */
  #chosen = null;
  #onMove;

  /** @param {(steps: import("./position.js").Step[]) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    this.#case.append(this.#points.element);
    new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect)).observe(this.element);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(null));
    listenForDrags(this.#case, {
      grab: (event) => {
        const place = this.#points.under(event);
        return place !== null && this.#scene?.routes.has(place) ? place : null;
      },
      drag: (point, event) => this.#drag(point, event),
      drop: (point, event) => this.#drop(point, event && this.#points.under(event)),
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#select(this.#chosen);
  }

  /** Puts the keyboard's focus on the rearmost checker that can move. */
  focus() {
    const points = [...(this.#scene?.routes.keys() ?? [])];
    if (points.length > 0) this.#points.focus(Math.max(...points));
  }

  /** @param {number} place */
  #choose(place) {
    const steps = this.#chosen === null ? undefined : this.#scene?.routes.get(this.#chosen)?.get(place);
    if (!steps) return this.#select(place === this.#chosen ? null : place);
    this.#chosen = null;
    this.#onMove(steps);
  }

  /** @param {number} point @param {PointerEvent} event */
  #drag(point, { clientX, clientY }) {
    if (!this.#scene?.routes.has(point)) return;
    if (this.#chosen !== point) this.#select(point);
    const { left, right, top, width } = this.#case.getBoundingClientRect();
    const unit = width / this.#layout.width;
    this.#checkers.drag(point, [(isMirrored() ? right - clientX : clientX - left) / unit, (clientY - top) / unit]);
  }

  /** @param {number} point @param {number | null} place */
  #drop(point, place) {
    this.#checkers.release();
    if (place !== null && this.#chosen === point && this.#scene?.routes.get(point)?.has(place)) this.#choose(place);
    else this.#select(place === point ? point : null);
  }

  /** @param {number | null} point */
  #select(point) {
    this.#chosen = point !== null && this.#scene?.routes.has(point) ? point : null;
    if (this.#chosen === null) this.#checkers.release();
    if (this.#scene) this.#draw(this.#scene, this.#layout, this.#chosen);
  }

  /** @param {Scene} scene @param {Layout} layout @param {number | null} chosen */
  #draw({ position, near, thrown, plays, routes }, layout, chosen) {
    const field = thrown?.color === near ? 1 : 0;
    this.#case.dataset.dice = thrown ? String(field) : "";
    this.#checkers.show(position, layout);
    this.#checkers.mark([...routes.keys()], chosen);
    this.#dice.show(thrown, field, layout);
    this.#points.show(position, routes, chosen);
    const landings = [...((chosen !== null && routes.get(chosen)) || [])];
    this.#marks.replaceChildren(
      ...trayCounts(position, layout),
      ...plays.filter(({ look }) => chosen === null || look === "better").flatMap((play) => arrows(play, layout)),
      ...landings.map(([place, steps]) => landing(place, steps.length, position, layout)),
    );
  }

  /** @param {DOMRectReadOnly} room */
  #resize({ width, height }) {
    if (width === 0 || height === 0) return;
    const layout = (this.#layout = new Layout(height / width));
    const unit = Math.min(width / layout.width, height / layout.height);
    this.#case.style.setProperty("--unit", `${unit}px`);
    Object.assign(this.#case.style, { width: `${layout.width * unit}px`, height: `${layout.height * unit}px` });
    this.#case.classList.toggle("upright", layout.upright);
    for (const layer of [this.#woodwork, this.#marks])
      layer.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.#woodwork.replaceChildren(...woodwork(layout));
    this.#points.arrange(layout);
    this.#select(this.#chosen);
    // The checkers have not moved on the board, so they do not slide.
    for (const animation of this.#checkers.element.getAnimations({ subtree: true })) animation.finish();
  }
}
