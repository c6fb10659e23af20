// Telling a drag from a tap. A tap is left to the browser, which makes it a click.

/** In pixels. A finger moves this much without meaning to. */
const SLACK = 8;

/**
 * @typedef {object} Dragged
 * @property {(event: PointerEvent) => number | null} grab The point whose checker is under the pointer, if it can move.
 * @property {(point: number, event: PointerEvent) => void} drag
 * @property {(point: number, event: PointerEvent | null) => void} drop Without an event if the drag was broken off.
 */

/**
 * Chromium takes a quick drag for a fling even where nothing scrolls, and spends the next tap on stopping it.
 * @param {HTMLElement} surface
 */
function preventFlings(surface) {
  let [x, y] = [0, 0];
  surface.addEventListener("pointerdown", (down) => ([x, y] = [down.clientX, down.clientY]));
  /** @param {TouchEvent} event */
  const cancelSlide = (event) => {
    const { clientX, clientY } = event.changedTouches[0];
    if (event.cancelable && Math.hypot(clientX - x, clientY - y) >= SLACK) event.preventDefault();
  };
  surface.addEventListener("touchmove", cancelSlide, { passive: false });
}

/** @param {HTMLElement} surface @param {Dragged} dragged */
export function listenForDrags(surface, dragged) {
  preventFlings(surface);
  /** @type {{ point: number, down: PointerEvent, moved: boolean } | null} */
  let grip = null;

  surface.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0) return;
    const point = dragged.grab(down);
    grip = point === null ? null : { point, down, moved: false };
  });

  surface.addEventListener("pointermove", (event) => {
    if (event.pointerId !== grip?.down.pointerId || event.buttons === 0) return;
    if (!grip.moved && Math.hypot(event.clientX - grip.down.clientX, event.clientY - grip.down.clientY) < SLACK) return;
    grip.moved = true;
    surface.setPointerCapture(event.pointerId);
    dragged.drag(grip.point, event);
  });

  /** @param {PointerEvent} event */
  const end = (event) => {
    if (event.pointerId !== grip?.down.pointerId) return;
    const { point, moved } = grip;
    grip = null;
    if (moved) dragged.drop(point, event.type === "pointerup" ? event : null);
    endedInDrag = moved;
  };
  let endedInDrag = false;
  surface.addEventListener("pointerup", end);
  surface.addEventListener("pointercancel", end);

  // A short drag by a finger is also a tap to the browser, and its click would undo the choice just made.
  surface.addEventListener("pointerdown", () => (endedInDrag = false));
  surface.addEventListener("click", (event) => endedInDrag && event.detail > 0 && event.stopPropagation(), true);
}
