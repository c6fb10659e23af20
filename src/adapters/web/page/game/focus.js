// Leads someone who plays by keyboard from Roll to the checkers and back, so that they need not tab round the board.

export class Focus {
  #table;
  #board;
  #usesKeyboard = false;

  /** @param {HTMLElement} table @param {import("../board/board.js").Board} board */
  constructor(table, board) {
    this.#table = table;
    this.#board = board;
    table.addEventListener("keydown", () => (this.#usesKeyboard = true));
    table.addEventListener("pointerdown", () => (this.#usesKeyboard = false));
  }

  /** Goes to whatever comes next, once what has the focus can do no more. */
  moveOn() {
    if (!this.#usesKeyboard) return;
    const focused = document.activeElement;
    const isSpent = focused === document.body || focused?.matches(":disabled");
    const main = this.#table.querySelector(":scope > .controls .primary:enabled");
    if (main instanceof HTMLElement && (isSpent || focused?.matches(".point"))) main.focus();
    else if (isSpent) this.#board.focus();
  }
}
