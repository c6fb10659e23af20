// A finished game, turn by turn, with each mistake beside the better play.

import { Board } from "../board/board.js";
import { afterSteps, mirrored } from "../board/position.js";
import { Controls } from "../controls.js";
import { html } from "../elements.js";
import { turnWords } from "../game/narration.js";
import { eventsOf, playOf } from "../game/timeline.js";
import { named } from "../players.js";
import { leftToRight, percent, say, stepWords, worded } from "../words.js";
import { Chart } from "./chart.js";

export class ReviewPage {
  #app;
  #players;
  #game;
  #near;
  #isPlayer;
  #events;
  #onClose;
  /** @type {import("../protocol.js").Review | undefined} */
  #review;
  /** The turn on the board, from 1. At 0 there is the summary. */
  #turn = 0;
  #board = new Board(() => {});
  #chart;
  #text = html("div", { class: "commentary", role: "status" });
  #controls = new Controls();

  /**
   * @param {import("../protocol.js").App} app
   * @param {import("../protocol.js").State} state
   * @param {import("../protocol.js").Game} game
   * @param {() => void} onClose
   */
  constructor(app, { players, seat }, game, onClose) {
    this.#app = app;
    this.#players = players;
    this.#game = game;
    this.#near = seat ?? 0;
    this.#isPlayer = seat !== null;
    this.#onClose = onClose;
    this.#events = eventsOf(game, null, this.#near);
    this.#chart = new Chart(game.turns.length, (turn) => this.#go(turn));
    const parts = [this.#board.element, this.#chart.element, this.#text, this.#controls.element];
    this.element = html("main", { class: "review" }, ...parts);
    this.#go(0);
    this.connected();
  }

  connected() {
    if (!this.#review) this.#app.send({ type: "review", number: this.#game.number });
  }

  /** @param {import("../protocol.js").Review} review */
  show(review) {
    if (review.number !== this.#game.number) return;
    this.#review = review;
    const marks = review.mistakes.map(({ turn }) => ({ turn: turn + 1, isNear: this.#mover(turn) === this.#near }));
    this.#chart.plot(
      review.chances.map((_, turn) => this.#chance(review, turn)),
      marks,
    );
    this.#go(this.#turn);
  }

  /** @param {number} index */
  #mover(index) {
    return this.#game.starter ^ (index % 2);
  }

  /** @param {import("../protocol.js").Review} review @param {number} turn */
  #chance({ chances }, turn) {
    return this.#near === 0 ? chances[turn] : 1 - chances[turn];
  }

  /** @param {number} turn */
  #go(turn) {
    this.#turn = turn;
    const mistake = this.#review?.mistakes.find((mistake) => mistake.turn === turn - 1);
    const lines = turn === 0 ? this.#summary() : this.#commentary(turn, mistake);
    this.#board.show(this.#scene(turn - 1, mistake));
    this.#text.replaceChildren(...lines);
    this.#chart.point(turn, say("turn-number", { count: turn }));
    const mistakes = this.#mistakeOrder();
    const to = (/** @type {number | undefined} */ other) =>
      other === undefined || other < 0 || other > this.#game.turns.length ? null : () => this.#go(other);
    const tryAgain = () => this.#app.send({ type: "tryAgain", number: this.#game.number, turn: turn - 1 });
    this.#controls.show([
      { label: say("close"), icon: "close", press: this.#onClose },
      { label: say("next-mistake"), primary: true, press: to(mistakes[mistakes.indexOf(turn) + 1] ?? mistakes[0]) },
      ...(this.#isPlayer ? [{ label: say("try-again"), press: mistake?.playable ? tryAgain : null }] : []),
      { label: say("previous"), icon: "previous", press: to(turn - 1) },
      { label: say("next"), icon: "next", press: to(turn + 1) },
    ]);
  }

  /** The mistakes' turns, from 1: the near player's own first, and the costliest first. */
  #mistakeOrder() {
    const isFar = (/** @type {{ turn: number }} */ { turn }) => Number(this.#mover(turn) !== this.#near);
    const mistakes = [...(this.#review?.mistakes ?? [])];
    return mistakes.sort((a, b) => isFar(a) - isFar(b) || b.cost - a.cost).map(({ turn }) => turn + 1);
  }

  /**
   * A mistake is shown before it is made, so that both plays start from checkers that are there.
   * @param {number} index
   * @param {import("../protocol.js").Mistake | undefined} mistake
   * @returns {import("../board/board.js").Scene}
   */
  #scene(index, mistake) {
    const [near, color, turn] = [this.#near, this.#mover(index), this.#game.turns[index]];
    const { before, steps } = playOf(this.#events, index, near);
    const thrown = turn ? { id: "", color, dice: turn.dice, steps: [] } : null;
    /** @type {import("../board/marks.js").Play[]} */
    const plays = [{ look: "played", before, steps }];
    if (mistake)
      plays.unshift({ look: "better", before, steps: color === near ? mistake.better : mistake.better.map(mirrored) });
    return { position: mistake ? before : afterSteps(before, steps), near, thrown, plays, routes: new Map() };
  }

  #summary() {
    const review = this.#review;
    if (!review) return [html("p", {}, say("reviewing"))];
    return [this.#near, 1 - this.#near].map((color) => {
      const count = review.mistakes.filter(({ turn }) => this.#mover(turn) === color).length;
      const [name, accuracy] = [named(this.#players[color]), review.accuracy[color]];
      return html(
        "p",
        {},
        say(accuracy === null ? "no-choice" : "accuracy", { name, chance: percent((accuracy ?? 0) / 100), count }),
      );
    });
  }

  /** @param {number} turn @param {import("../protocol.js").Mistake | undefined} mistake */
  #commentary(turn, mistake) {
    const played = turnWords(this.#game.turns[turn - 1], this.#players[this.#mover(turn - 1)]);
    const lines = [html("p", { class: "played" }, played)];
    if (mistake) {
      const points = leftToRight(mistake.cost.toFixed(2));
      lines.push(html("p", { class: "better" }, say("better", { steps: stepWords(mistake.better), points })));
      lines.push(html("p", {}, worded(mistake.reason)));
    }
    const chance =
      this.#review &&
      say("chance", { name: named(this.#players[this.#near]), chance: percent(this.#chance(this.#review, turn)) });
    return [
      ...lines,
      html("p", { class: "aside" }, [say("turn-number", { count: turn }), chance].filter(Boolean).join(" · ")),
    ];
  }
}
