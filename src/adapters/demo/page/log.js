// The chats: their tabs, and the messages of the one that is open.

import { byId, make } from "./elements.js";
import { drawMessage } from "./message.js";
import { setup } from "./server.js";

/**
 * @import { Actions } from "./message.js"
 * @import { Entry, Update } from "./server.js"
 */

/** The second half of a double tap comes within this time, and is not meant for a button that has just moved there. */
const SETTLING_MILLISECONDS = 400;

export class Log {
  chat = setup.group.id;
  /** Oldest first. @type {Map<number, { entry: Entry, element: HTMLElement }>} */
  #messages = new Map();
  /** @type {Map<number, HTMLElement>} */
  #tabs = new Map();
  #actions;
  #settling = 0;

  /** @param {Actions} actions @param {(chat: number) => void} onTab */
  constructor(actions, onTab) {
    this.#actions = actions;
    for (const id of [setup.group.id, setup.friends, ...setup.players.map((player) => player.id)]) {
      this.#tabs.set(id, make("button", { type: "button", onclick: () => onTab(id) }));
    }
    byId("chats").append(...this.#tabs.values());
  }

  translate() {
    const { group, friends, players, words } = setup;
    this.#tabs.get(group.id)?.replaceChildren(words["demo-group-tab"]);
    this.#tabs.get(friends)?.replaceChildren(words["demo-friends-tab"]);
    for (const { id, name } of players) {
      this.#tabs.get(id)?.replaceChildren(make("small", {}, words["demo-private"]), name);
    }
    for (const { entry } of this.#messages.values()) if (entry.chat === this.chat) this.#show(entry);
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
    const isFirst = this.#messages.size === 0;
    const before = this.#layout();
    for (const [id, { element }] of this.#messages) {
      if (kept.includes(id)) continue;
      element.remove();
      this.#messages.delete(id);
    }
    for (const entry of changed) this.#show(entry);
    if (isFirst) this.#tabs.forEach((tab) => tab.classList.remove("unread"));
    if (this.#settling || this.#layout() !== before) this.#ignoreTaps();
  }

  /** What decides which button is where. */
  #layout() {
    const shown = [...this.#messages.values()].filter(({ entry }) => entry.chat === this.chat);
    return JSON.stringify(shown.map(({ entry }) => [entry.id, entry.rows]));
  }

  #ignoreTaps() {
    const disable = (/** @type {boolean} */ disabled) => {
      for (const { element } of this.#messages.values()) {
        element.querySelectorAll(".keys button").forEach((key) => (key.ariaDisabled = String(disabled)));
      }
    };
    disable(true);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      disable(false);
    }, SETTLING_MILLISECONDS);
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
