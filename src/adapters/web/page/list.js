// The player's games, those that wait for them first, and the way to a new game, a puzzle or the lessons.

import { button, html, unhurried } from "./elements.js";
import { friendsSheet } from "./friends.js";
import { emblem } from "./notice.js";
import { nameOf } from "./players.js";
import { tellTelegram } from "./telegram.js";
import { leftToRight, say } from "./words.js";

/** @typedef {import("./protocol.js").Listed} Listed */

const REFRESH_EVERY = 5000;
const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export class ListScreen {
  #app;
  #games = html("ul");
  #shown = "";
  #timer;
  /** @type {import("./sheet.js").Sheet | undefined} */
  #friends;
  #puzzle = button("", () => this.#askForPuzzle(), say("puzzle"));
  #zone = button("", () => this.#app.send({ type: "zone", name: ZONE }), say("zone", { zone: leftToRight(ZONE) }));

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    const other = document.documentElement.lang === "ar" ? "en" : "ar";
    const language = button("", () => app.changeLanguage(other), say("other-language"));
    const learn = button("", () => app.ask({ type: "learn" }), say("learn"));
    const friend = button("primary", () => app.ask({ type: "friends" }), say("play-a-friend"));
    const solo = button("", () => app.ask({ type: "solo", level: null }), say("solo"));
    // They lie where another screen's Close was.
    [this.#zone, this.#puzzle, learn, solo, friend].forEach(unhurried);
    this.#zone.hidden = true;
    this.element = html(
      "main",
      { class: "list" },
      html("header", {}, emblem(), html("h1", {}, say("games")), language),
      this.#games,
      this.#zone,
      html("div", { class: "row" }, this.#puzzle, learn),
      solo,
      friend,
    );
    this.#timer = setInterval(() => app.send({ type: "list" }), REFRESH_EVERY);
  }

  connected() {
    this.#app.send({ type: "leave" });
    this.#app.send({ type: "list" });
  }

  disconnected() {
    this.#puzzle.disabled = false;
  }

  /** @param {import("./protocol.js").Reply} reply */
  receive(reply) {
    if (reply.type === "done") this.#puzzle.disabled = false;
    if (reply.type === "prepared") tellTelegram("web_app_send_prepared_message", { id: reply.id });
    if (reply.type === "friends") {
      this.#friends?.close();
      this.#friends = friendsSheet(this.element, this.#app, reply);
    }
    if (reply.type !== "list" || JSON.stringify(reply) === this.#shown) return;
    this.#shown = JSON.stringify(reply);
    this.#zone.hidden = reply.zone !== null || reply.games.length === 0;
    const rows = reply.games.map((listed) => html("li", {}, this.#row(listed, reply.games)));
    this.#games.replaceChildren(...(rows.length > 0 ? rows : [html("li", { class: "none" }, say("no-games"))]));
  }

  close() {
    clearInterval(this.#timer);
    this.#friends?.close();
  }

  /** The answer can take a few seconds, while the player's last games are searched for mistakes. */
  #askForPuzzle() {
    this.#puzzle.disabled = this.#app.ask({ type: "puzzle" });
  }

  /** @param {Listed} listed @param {Listed[]} all */
  #row(listed, all) {
    const { game, group, status, score } = listed;
    const place = group ? [html("bdi", { class: "name" }, group)] : [];
    const where = html("small", {}, html("span", {}, whenWords(listed, all)), ...place);
    return button(
      status,
      () => this.#app.openGame(game),
      html("span", { class: "about" }, html("bdi", { class: "name" }, title(listed)), where),
      html("span", { class: "score" }, score ? score.map((points) => leftToRight(String(points))).join(" – ") : ""),
      html("span", { class: "status" }, say(`listed-${status}`)),
    );
  }
}

/** @param {Listed} listed */
const title = ({ opponent }) => (opponent ? nameOf(opponent) : say("open-challenge"));

/** @param {Listed} listed */
function dateWords({ began }) {
  const locale = document.documentElement.lang === "ar" ? "ar-u-nu-latn" : "en-GB";
  return new Date(began).toLocaleString(locale, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
}

/**
 * When a game began, with a number if another with that opponent began in the same minute.
 * @param {Listed} listed
 * @param {Listed[]} all
 */
function whenWords(listed, all) {
  const minute = (/** @type {Listed} */ { began }) => Math.floor(began / 60_000);
  const alike = all.filter((other) => title(other) === title(listed) && minute(other) === minute(listed));
  const number = alike.sort((one, other) => one.began - other.began).indexOf(listed) + 1;
  return dateWords(listed) + (alike.length > 1 ? ` (${number})` : "");
}
