// The player's actions that the server has not answered. They are sent again on each new socket, under the same ids.

import { newId } from "../protocol.js";
import { load, save } from "../storage.js";

/** @typedef {import("../protocol.js").Act} Act */

/** These are good for one board only, so they can safely wait through a reload. A resignation must not come back. */
const LASTING = ["roll", "move", "undo", "confirm"];

export class Outbox {
  #name;
  #send;
  /** @type {Act[]} */
  acts;

  /**
   * @param {string} game
   * @param {number | null} seat
   * @param {(act: Act) => void} send
   */
  constructor(game, seat, send) {
    this.#name = `game:${game}:outbox:${seat}`;
    this.#send = send;
    this.acts = load(this.#name) ?? [];
    this.resend();
  }

  /** @param {Pick<Act, "action" | "key" | "steps">} chosen */
  add(chosen) {
    /** @type {Act} */
    const act = { type: "act", id: newId(), ...chosen };
    this.#keep([...this.acts, act]);
    this.#send(act);
  }

  /** @param {string | null} id */
  answered(id) {
    this.#keep(this.acts.filter((act) => act.id !== id));
  }

  resend() {
    this.acts.forEach((act) => this.#send(act));
  }

  /** @param {Act[]} acts */
  #keep(acts) {
    this.acts = acts;
    const lasting = acts.filter((act) => LASTING.includes(act.action));
    save(this.#name, lasting.length > 0 ? lasting : undefined);
  }
}
