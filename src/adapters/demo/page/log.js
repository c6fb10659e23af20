// The three chats: their tabs, and the messages of the one that is open.

import { byId, make } from "./elements.js";
import { drawMessage } from "./message.js";
import { setup } from "./server.js";

/**
 * @import { Actions } from "./message.js"
 * @import { Entry, Update } from "./server.js"
 */

export class Log {
  chat = setup.group.id;
  /** Oldest first. @type {Map<number, { entry: Entry, element: HTMLElement }>} */
  #messages = new Map();
  /** @type {Map<number, HTMLElement>} */
  #tabs = new Map();
  #actions;

  /** @param {Actions} actions @param {(chat: number) => void} onTab */
  constructor(actions, onTab) {
    this.#actions = actions;
    const { group, players, words } = setup;
    for (const { id, name } of [{ ...group, name: words["demo-group-tab"] }, ...players]) {
      const kind = id !== group.id && make("small", {}, words["demo-private"]);
      this.#tabs.set(id, make("button", { type: "button", onclick: () => onTab(id) }, kind, name));
    }
    byId("chats").append(...this.#tabs.values());
  }

  /** @param {number} chat */
  open(chat) {
    this.chat = chat;
    this.#tabs.forEach((tab, id) => (tab.ariaCurrent = String(id === chat)));
    this.#tabs.get(chat)?.classList.remove("unread");
    const shown = [...this.#messages.values()].filter(({ entry }) => entry.chat === chat);
    byId("log").replaceChildren(...shown.map(({ element }) => element));
    this.scrollToEnd();
  }

  /** @param {Update} update */
  apply({ kept, changed }) {
    for (const [id, { element }] of this.#messages) {
      if (kept.includes(id)) continue;
      element.remove();
      this.#messages.delete(id);
    }
    for (const entry of changed) this.#show(entry);
  }

  scrollToEnd() {
    byId("scroller").scrollTop = 0;
  }

  /** @param {Entry} entry */
  #show(entry) {
    const before = this.#messages.get(entry.id)?.element;
    const hadFocus = before?.contains(document.activeElement);
    const original = entry.replyTo === null ? undefined : this.#messages.get(entry.replyTo)?.entry;
    const element = drawMessage(entry, original, before, this.#actions);
    this.#messages.set(entry.id, { entry, element });
    if (entry.chat !== this.chat) {
      this.#tabs.get(entry.chat)?.classList.add("unread");
    } else if (before) {
      before.replaceWith(element);
      // Someone playing by keyboard would otherwise be sent back to the top of the page at every step.
      if (hadFocus) element.querySelector(/** @type {"button"} */ (".keys button"))?.focus({ preventScroll: true });
    } else {
      byId("log").append(element);
      this.scrollToEnd();
    }
  }
}
