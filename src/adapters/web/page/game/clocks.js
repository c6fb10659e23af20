// The clocks, which tick here between one state and the next, and show no time that the server has not given.

import { setText } from "../elements.js";
import { feedback } from "../feedback.js";
import { say } from "../words.js";

const LOW = 10_000;
/** Every turn is unseen for a moment, which is not worth telling. */
const UNSEEN_FOR = 1000;
const UNKNOWN = "–:––";

/** It rounds down, so that no one counts on time that they do not have. @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return say("days", { count: Math.floor(hours / 24) });
  const parts = hours > 0 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, "0")).join(":");
}

export class Clocks {
  #faces;
  #onChange;
  #timer = 0;
  /** @type {"unseen" | "outage" | "night" | "unknown" | null} Why the player sees no clock running. */
  stands = null;

  /** @param {HTMLElement[]} faces White's and Black's. @param {() => void} onChange When `stands` changes by itself. */
  constructor(faces, onChange) {
    this.#faces = faces;
    this.#onChange = onChange;
  }

  /**
   * @param {import("../protocol.js").Clock | null} clock
   * @param {number | null} seat
   */
  set(clock, seat) {
    this.stop();
    // The device's own time of day may be wrong, so only the time since the state came is used.
    const since = performance.now();
    const tick = () =>
      this.#faces.forEach((face, color) => {
        const passed = clock?.running === color ? performance.now() - since : null;
        showTime(face, clock?.left[color] ?? null, clock?.delay ?? 0, passed, color === seat);
      });
    tick();
    if (clock && clock.running !== null) this.#timer = setInterval(tick, 200);
    if (clock?.stands === "unseen" && this.stands !== "unseen") this.#tellUnseenSoon();
    else this.stands = clock?.stands ?? null;
  }

  /** Without the server, a clock may be running, stopped or the other player's by now. */
  forget() {
    this.stop();
    for (const face of this.#faces.filter((face) => face.textContent)) {
      face.classList.remove("low");
      setText(face, UNKNOWN);
      this.stands = "unknown";
    }
  }

  #tellUnseenSoon() {
    this.stands = null;
    this.#timer = setTimeout(() => {
      this.stands = "unseen";
      this.#onChange();
    }, UNSEEN_FOR);
  }

  stop() {
    clearInterval(this.#timer);
  }
}

/**
 * @param {HTMLElement} face
 * @param {number | null} left
 * @param {number} delay
 * @param {number | null} passed Null unless this clock is running.
 * @param {boolean} isOwn
 */
function showTime(face, left, delay, passed, isOwn) {
  if (left === null) return setText(face, "");
  const delayLeft = passed === null ? 0 : Math.max(0, delay - passed);
  const now = Math.max(0, left - Math.max(0, (passed ?? 0) - delay));
  const isLow = passed !== null && now + delayLeft <= LOW;
  if (isLow && isOwn && !face.classList.contains("low")) feedback("alarm");
  face.classList.toggle("low", isLow);
  setText(face, clockText(now) + (delayLeft >= 1000 ? ` +${Math.floor(delayLeft / 1000)}` : ""));
}
