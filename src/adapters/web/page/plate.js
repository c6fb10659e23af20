// A player's name plate.

import { picture, use } from "./board/shapes.js";
import { html, setText } from "./elements.js";
import { icon } from "./icons.js";
import { say } from "./words.js";

export class Plate {
  #name = html("bdi", { class: "name" });
  #token = html("span", { class: "token" });
  #pips = html("span");
  #score = html("span", { class: "score", dir: "ltr", role: "img" });
  #race = html("span", { class: "pips", role: "img" }, icon("flag"), this.#pips);
  clock = html("span", { class: "clock", dir: "ltr", role: "timer" });

  /** @param {"near" | "far"} side */
  constructor(side) {
    const who = html("div", { class: "who" }, this.#token, this.#name);
    this.element = html("div", { class: `plate ${side}` }, who, this.#race, this.#score, this.clock);
  }

  /** @param {{ name: string, color: number, pips: number, onTurn: boolean, score: number, points: number }} player */
  show({ name, color, pips, onTurn, score, points }) {
    if (this.element.dataset.color !== String(color)) this.#token.replaceChildren(picture(72, use(`checker-${color}`)));
    this.element.dataset.color = String(color);
    this.element.classList.toggle("on-turn", onTurn);
    setText(this.#name, name);
    setText(this.#pips, String(pips));
    this.#race.setAttribute("aria-label", say("pips", { count: pips }));
    setText(this.#score, points > 1 ? `${score}/${points}` : "");
    this.#score.setAttribute("aria-label", say("score", { count: score, total: points }));
  }
}
