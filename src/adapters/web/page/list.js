// The player's games, those that wait for them first, and the way to a new game, a puzzle or the lessons.

import { button, html } from "./elements.js";
import { emblem } from "./notice.js";
import { nameOf } from "./players.js";
import { leftToRight, say } from "./words.js";

const REFRESH_EVERY = 5000;

export class ListScreen {
  #app;
  #games = html("ul");
  #shown = "";
  #timer;
  #puzzle = button("", () => this.#askForPuzzle(), say("puzzle"));

  /** @param {import("./protocol.js").App} app */
  constructor(app) {
    this.#app = app;
    const other = document.documentElement.lang === "ar" ? "en" : "ar";
    const language = button("", () => app.changeLanguage(other), say("other-language"));
    const learn = button("", () => app.send({ type: "learn" }), say("learn"));
    this.element = html(
      "main",
      { class: "list" },
      html("header", {}, emblem(), html("h1", {}, say("games")), language),
      this.#games,
      html("div", { class: "row" }, this.#puzzle, learn),
      button("primary", () => app.send({ type: "solo" }), say("solo")),
    );
    this.#timer = setInterval(() => app.send({ type: "list" }), REFRESH_EVERY);
  }

  connected() {
    this.#puzzle.disabled = false;
    this.#app.send({ type: "leave" });
    this.#app.send({ type: "list" });
  }

  /** @param {import("./protocol.js").Reply} reply */
  receive(reply) {
    if (reply.type === "done") this.#puzzle.disabled = false;
    if (reply.type !== "list" || JSON.stringify(reply) === this.#shown) return;
    this.#shown = JSON.stringify(reply);
    const rows = reply.games.map((listed) => html("li", {}, this.#row(listed)));
    this.#games.replaceChildren(...(rows.length > 0 ? rows : [html("li", { class: "none" }, say("no-games"))]));
  }

  close() {
    clearInterval(this.#timer);
  }

  /** The answer can take a few seconds, while the player's last games are searched for mistakes. */
  #askForPuzzle() {
    this.#puzzle.disabled = true;
    this.#app.send({ type: "puzzle" });
  }

  /** @param {import("./protocol.js").Listed} listed */
  #row({ game, opponent, status, score }) {
    return button(
      status,
      () => this.#app.openGame(game),
      html("bdi", { class: "name" }, nameOf(opponent)),
      html("span", { class: "score" }, score ? score.map((points) => leftToRight(String(points))).join(" – ") : ""),
      html("span", { class: "status" }, say(`listed-${status}`)),
    );
  }
}
