// Which of the two players is typing and tapping.

import { byId, make, voiced } from "./elements.js";
import { isShared, setup } from "./server.js";

/** @import { Entry, Key, Person } from "./server.js" */

export class Seats {
  #chat = setup.group.id;
  #inGroup = setup.players[0].id;
  /** A choice made by hand holds until the next board, so that one can try playing out of turn. */
  #chosen = false;
  #follow = /** @type {HTMLInputElement} */ (byId("follow"));

  translate() {
    const seat = (/** @type {Person} */ { id, name }) =>
      voiced(id, make("button", { type: "button", onclick: () => this.#sit(id, true) }, name));
    byId("seats").replaceChildren(...setup.players.map(seat));
    this.#draw();
  }

  get player() {
    return isShared(this.#chat) ? this.#inGroup : this.#chat;
  }

  /** @param {number} chat */
  enter(chat) {
    this.#chat = chat;
    this.#draw();
  }

  /** Moves to whoever a new or edited board or challenge waits for. @param {Entry} entry */
  notice(entry) {
    const waits = isShared(entry.chat) && entry.rows.length > 0;
    if (this.#follow.checked && waits && entry.calls) this.#sit(entry.calls, false);
  }

  /**
   * Who taps this key. With two games in the group, it need not be who the newest board calls.
   * @param {Entry} entry
   * @param {Key} key
   */
  tapper(entry, key) {
    const expected = key.player ?? (this.#chosen ? null : entry.calls);
    if (this.#follow.checked && isShared(entry.chat) && expected) this.#sit(expected, false);
    return this.player;
  }

  /** @param {number} player @param {boolean} chosen */
  #sit(player, chosen) {
    [this.#inGroup, this.#chosen] = [player, chosen];
    this.#draw();
  }

  #draw() {
    byId("switch").hidden = !isShared(this.#chat);
    voiced(this.player, byId("composer"));
    for (const button of byId("seats").querySelectorAll("button")) {
      button.ariaPressed = String(button.dataset.person === String(this.player));
    }
  }
}
