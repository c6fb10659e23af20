// The text field, with its command menu and the message being replied to.

import { byId, suggestion } from "./elements.js";
import { drawQuote } from "./message.js";
import { setup } from "./server.js";

/** @import { Command, Entry } from "./server.js" */

export class Composer {
  #field = /** @type {HTMLInputElement} */ (byId("text"));
  /** @type {Entry | null} */
  #original = null;
  #send;

  /** @param {(text: string, replyTo: number | null) => Promise<boolean>} send Says whether the message arrived. */
  constructor(send) {
    this.#send = send;
    this.#field.maxLength = setup.longestMessage;
    const matching = (/** @type {Command} */ { name }) => `/${name}`.startsWith(this.#field.value.toLowerCase());
    this.#field.oninput = () => this.#offer(this.#field.value ? setup.commands.filter(matching) : []);
    byId("commands").onclick = () => this.#offer(byId("menu").hidden ? setup.commands : []);
    byId("cancel-reply").onclick = () => this.replyTo(null);
    byId("scroller").onpointerdown = () => this.#offer([]);
    document.onkeydown = (event) => {
      if (event.key === "Escape") this.reset();
    };
    byId("composer").onsubmit = (event) => {
      event.preventDefault();
      this.#submit(this.#field.value.trim());
    };
  }

  translate() {
    const prompt = setup.words["demo-message"];
    Object.assign(this.#field, { placeholder: prompt, ariaLabel: prompt });
  }

  /** @param {Entry | null} entry */
  replyTo(entry) {
    this.#original = entry;
    byId("replying").hidden = !entry;
    if (!entry) return;
    byId("replying-to").replaceChildren(drawQuote(entry));
    this.#field.focus();
  }

  /** Closes the menu and drops the reply. What is typed stays. */
  reset() {
    this.#offer([]);
    this.replyTo(null);
  }

  /** @param {string} text */
  async #submit(text) {
    if (!text) return;
    const replyTo = this.#original?.id ?? null;
    this.#field.value = "";
    this.reset();
    if (!(await this.#send(text, replyTo))) this.#field.value ||= text;
  }

  /** @param {Command[]} commands */
  #offer(commands) {
    const row = (/** @type {Command} */ command) =>
      suggestion(`/${command.name}`, command.description, () => this.#pick(command));
    byId("menu").replaceChildren(...commands.map(row));
    byId("menu").hidden = commands.length === 0;
    byId("commands").ariaExpanded = String(commands.length > 0);
  }

  /** @param {Command} command */
  #pick({ name, needsWords }) {
    if (needsWords) {
      this.#offer([]);
      this.#field.value = `/${name} `;
      this.#field.focus();
    } else {
      this.#submit(`/${name}`);
    }
  }
}
