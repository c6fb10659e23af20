// Brings the board up to date one event at a time, at a pace that can be followed.

/** @typedef {import("./timeline.js").GameEvent} GameEvent */

/** How long each is left on the board before the next, in milliseconds. */
const HOLD = { roll: 700, pass: 1300, step: 380, lastStep: 600 };
/** After a long absence only this many are played, and the rest appear at once. */
const LONGEST_BACKLOG = 24;

/** @param {GameEvent} event @param {GameEvent} next */
function hold(event, next) {
  if (event.step) return next.step ? HOLD.step : HOLD.lastStep;
  return next.step ? HOLD.roll : HOLD.pass;
}

export class Playback {
  /** @type {GameEvent[]} */
  #events = [];
  #count = 0;
  #shownAt = 0;
  #timer = 0;
  #onChange;

  /** @param {(event: GameEvent | null) => void} onChange Given the event that has just been played, if one has. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get shown() {
    return this.#events.slice(0, this.#count);
  }

  get isBehind() {
    return this.#count < this.#events.length;
  }

  /**
   * Takes back what is shown and no longer true, and plays on from there.
   * @param {GameEvent[]} events
   */
  follow(events) {
    const differing = this.shown.findIndex((event, index) => event.id !== events[index]?.id);
    this.#count = Math.max(differing < 0 ? this.#count : differing, events.length - LONGEST_BACKLOG);
    this.#events = events;
    this.#advance();
  }

  /**
   * Shows all of them at once, as for the player's own move.
   * @param {GameEvent[]} events
   */
  jump(events = this.#events) {
    [this.#events, this.#count, this.#shownAt] = [events, events.length, performance.now()];
    this.#advance();
  }

  /** Lets the next event come without a pause, as for the player's own roll. */
  hurry() {
    this.#shownAt = -Infinity;
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #advance() {
    this.stop();
    const isDue = this.isBehind && this.#wait() <= 0;
    if (isDue) [this.#count, this.#shownAt] = [this.#count + 1, performance.now()];
    if (this.isBehind) this.#timer = setTimeout(() => this.#advance(), this.#wait());
    this.#onChange(isDue ? this.#events[this.#count - 1] : null);
  }

  #wait() {
    const [last, next] = [this.#events[this.#count - 1], this.#events[this.#count]];
    return last ? this.#shownAt + hold(last, next) - performance.now() : 0;
  }
}
