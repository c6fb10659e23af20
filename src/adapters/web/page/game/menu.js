// The sheet with what is needed seldom: other games, settings, and ways to end this game.

import { button, html } from "../elements.js";
import { icon } from "../icons.js";
import { THEMES, applyTheme, changeSettings, settings } from "../settings.js";
import { Sheet } from "../sheet.js";
import { say } from "../words.js";
import { termsWords } from "./narration.js";

/**
 * @typedef {import("../app.js").App} App
 * @typedef {import("../protocol.js").State} State
 * @typedef {import("../protocol.js").Action} Action
 * @typedef {import("./questions.js").Asked} Asked
 */

/** @type {[Asked, string][]} */
const ENDINGS = [
  ["cancel", "cancel"],
  ["offerPoint", "offer-point"],
  ["resign", "resign"],
];

/** They need no question: one waits for the opponent's word, and the other can be taken back. @type {[Action, string][]} */
const SHORTCUTS = [
  ["playOut", "play-out"],
  ["finish", "finish"],
];

const row = (/** @type {HTMLElement[]} */ items) => html("div", { class: "row" }, ...items);

/** @param {string} key @param {(on: boolean) => void} onChange */
function toggle(key, onChange) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return { input, label: html("label", { class: "toggle" }, say(key), input) };
}

function soundToggle() {
  const { input, label } = toggle("sound", (on) => changeSettings({ muted: !on }));
  input.checked = !settings.muted;
  return label;
}

function themes() {
  const choices = THEMES.map((theme) => {
    const input = html("input", { type: "radio", name: "theme" });
    input.checked = document.documentElement.dataset.theme === theme;
    input.addEventListener("change", () => {
      changeSettings({ theme });
      applyTheme(theme);
    });
    return html("label", { "data-theme": theme }, input, say(`theme-${theme}`));
  });
  return html("div", { class: "themes", role: "radiogroup", "aria-label": say("theme") }, ...choices);
}

export class Menu {
  #app;
  #sheet;
  #autoRoll = toggle("auto-roll", () => this.#prefer());
  #confirm = toggle("check-turn", () => this.#prefer());
  #mirrored = toggle("mirrored", () => this.#prefer());
  #shortcuts;
  #endings;
  #review;

  /**
   * @param {HTMLElement} parent
   * @param {App} app
   * @param {State} state
   * @param {{ ask: (asked: Asked, opener: DOMRect) => void, act: (action: Action) => void, review: () => void }} table
   */
  constructor(parent, app, { seat, terms, commitment }, { ask, act, review }) {
    this.#app = app;
    this.#shortcuts = SHORTCUTS.map(([action, key]) => ({ action, element: this.#item(key, () => act(action)) }));
    this.#endings = ENDINGS.map(([action, key]) => {
      return { action, element: this.#item(key, (opener) => ask(action, opener), action === "resign" ? "danger" : "") };
    });
    this.#review = this.#item("review", review);
    const other = document.documentElement.lang === "ar" ? "en" : "ar";
    const language = this.#item("other-language", () => app.changeLanguage(other));
    const dismiss = button("dismiss", () => this.close(), icon("close"));
    dismiss.setAttribute("aria-label", say("close"));
    const preferences = seat === null ? [] : [this.#autoRoll.label, this.#confirm.label, this.#mirrored.label];
    this.#sheet = new Sheet(parent, { "aria-label": termsWords(terms), class: "menu" }, [
      html("header", {}, html("h2", {}, termsWords(terms)), dismiss),
      row([...(seat === null ? [] : [this.#item("games", app.openList)]), this.#review, language]),
      themes(),
      html("div", { class: "toggles" }, soundToggle(), ...preferences),
      ...[this.#shortcuts, this.#endings].map((items) => row(items.map(({ element }) => element))),
      commitmentLine(commitment),
    ]);
  }

  /**
   * Shows what the server last said. What needs the server cannot be touched without it.
   * @param {State} state
   * @param {{ allowed: string[], mayReview: boolean, isConnected: boolean }} now
   */
  update({ preferences }, { allowed, mayReview, isConnected }) {
    Object.assign(this.#autoRoll.input, { checked: preferences.autoRoll, disabled: !isConnected });
    Object.assign(this.#confirm.input, { checked: preferences.confirm, disabled: !isConnected });
    Object.assign(this.#mirrored.input, { checked: preferences.mirrored, disabled: !isConnected });
    for (const { action, element } of [...this.#shortcuts, ...this.#endings]) {
      Object.assign(element, { hidden: !allowed.includes(action), disabled: !isConnected });
    }
    this.#review.hidden = !mayReview;
  }

  close() {
    this.#sheet.close();
  }

  /** @param {string} key @param {(place: DOMRect) => void} press */
  #item(key, press, style = "") {
    const onPress = () => {
      const place = element.getBoundingClientRect();
      this.close();
      press(place);
    };
    const element = button(style, onPress, say(key));
    return element;
  }

  #prefer() {
    const [autoRoll, confirm, mirrored] = [this.#autoRoll, this.#confirm, this.#mirrored].map((it) => it.input.checked);
    this.#app.send({ type: "prefer", preferences: { autoRoll, confirm, mirrored } });
  }
}

/** @param {string} commitment */
export const commitmentLine = (commitment) =>
  html("p", { class: "small-print" }, say("commitment"), html("code", { dir: "ltr" }, commitment));
