// The menu and the question that may lie over a table, kept true to what the server last said.

import { reviewable } from "./ending.js";
import { Menu } from "./menu.js";
import { Question } from "./questions.js";

/**
 * @typedef {object} Situation
 * @property {import("../protocol.js").State} state
 * @property {import("../protocol.js").Match} match It allows only what can be done from the board that is showing.
 * @property {boolean} isConnected
 *
 * @typedef {object} Owner
 * @property {HTMLElement} element
 * @property {() => Situation} situation
 * @property {(action: import("../protocol.js").Action) => void} act
 * @property {() => void} review
 */

export class Sheets {
  #app;
  #table;
  /** @type {Menu | undefined} */
  #menu;
  /** @type {Question | undefined} */
  #question;

  /** @param {import("../app.js").App} app @param {Owner} table */
  constructor(app, table) {
    this.#app = app;
    this.#table = table;
  }

  openMenu() {
    const { element, situation, act, review } = this.#table;
    this.#menu = new Menu(element, this.#app, situation().state, { ask: this.ask.bind(this), act, review });
    this.update();
  }

  /** @param {import("./questions.js").Asked} asked @param {DOMRect} opener */
  ask(asked, opener) {
    const { state, match } = this.#table.situation();
    const about = { asked, opener, match, opponent: state.players[1 - (state.seat ?? 0)] };
    this.#question = new Question(this.#table.element, about, this.#table.act);
  }

  update() {
    const { state, match, isConnected } = this.#table.situation();
    this.#menu?.update(state, { allowed: match.allowed, mayReview: reviewable(state, match).length > 0, isConnected });
    if (isConnected) this.#question?.update(match);
    else this.#question?.close();
  }

  close() {
    this.#menu?.close();
    this.#question?.close();
  }
}
