// The player's actions that the server has not answered. Each belongs to the board that it was chosen on.

import { newId } from "../app.js";
import { load, save } from "../storage.js";
import { toast } from "../toast.js";
import { say } from "../words.js";
import { wasChosenOn } from "./model.js";

/**
 * @typedef {import("../app.js").Act} Act
 * @typedef {import("./model.js").Standing} Standing
 */

/** Only the parts of a turn can wait for a connection, even through a reload. A resignation must not come back. */
const LASTING = ["roll", "move", "undo", "confirm"];

/**
 * The key of no board. An action that is given up is still sent, under this key: the server then says whether it had
 * been played, and obeys no copy of it that comes late.
 */
const NO_BOARD = { game: 0, turn: 0, undos: 2 ** 32 - 1, steps: 0 };

export class Outbox {
  #name;
  #send;
  #boardAfter;
  /** Whether the page knows the server's board, on the socket that it has now. */
  isConnected = false;
  /** @type {Act[]} */
  acts;

  /**
   * @param {string} name Of the game and the seat.
   * @param {(act: Act) => void} send
   * @param {(acts: Act[]) => Standing} boardAfter The server's last board, with these on top.
   */
  constructor(name, send, boardAfter) {
    this.#name = `game:${name}:outbox`;
    this.#send = send;
    this.#boardAfter = boardAfter;
    this.acts = load(this.#name) ?? [];
  }

  /**
   * Those of these actions that can be taken with the connection as it is.
   * @template {string} Name
   * @param {Name[]} allowed
   */
  usable(allowed) {
    return allowed.filter((action) => this.isConnected || LASTING.includes(action));
  }

  /** @param {Act["action"]} action @param {Act["steps"]} steps */
  add(action, steps) {
    const { key, played } = this.#boardAfter(this.acts);
    /** @type {Act} */
    const act = { type: "act", id: newId(), action, steps, key, played };
    this.#keep([...this.acts, act]);
    if (this.isConnected) this.#send(act);
  }

  /** @param {import("../protocol.js").Done} done */
  answered({ id, refusal }) {
    const act = this.acts.find((act) => act.id === id);
    if (refusal && act?.key === NO_BOARD && !LASTING.includes(act.action)) toast(say("not-sent"));
    this.#keep(this.acts.filter((other) => other !== act));
  }

  disconnected() {
    this.isConnected = false;
    this.#keep(this.acts.map((act) => (LASTING.includes(act.action) ? act : { ...act, key: NO_BOARD })));
  }

  /** To be called with each board that the server sends. After a break, what still fits that board is played. */
  connected() {
    if (this.isConnected) return;
    this.isConnected = true;
    /** @type {Act[]} */
    const acts = [];
    for (const act of this.acts) acts.push(wasChosenOn(act, this.#boardAfter(acts)) ? act : { ...act, key: NO_BOARD });
    this.#keep(acts);
    acts.forEach((act) => this.#send(act));
  }

  /** @param {Act[]} acts */
  #keep(acts) {
    this.acts = acts;
    const lasting = acts.filter((act) => LASTING.includes(act.action));
    save(this.#name, lasting.length > 0 ? lasting : undefined);
  }
}
