// A finished game, turn by turn, with each mistake beside the better play.

import { Board } from "../board/board.js";
import { afterSteps } from "../board/position.js";
import { Controls } from "../controls.js";
import { html } from "../elements.js";
import { eventsOf, playOf } from "../game/timeline.js";
import { named } from "../players.js";
import { toast } from "../toast.js";
import { leftToRight, percent, say, worded } from "../words.js";
import { Chart } from "./chart.js";

/**
 * @typedef {import("../protocol.js").Game} Game
 * @typedef {{ game: Game, games: Game[], onPick: (number: number) => void, onClose: () => void }} Choice The game to
 *   show, among those of its match that can be.
 */

const costWords = (/** @type {number} */ cost) => leftToRight(cost.toFixed(2));

/** @param {Choice} choice */
function gamePicker({ game, games, onPick }) {
  const options = games.map(({ number }) => html("option", { value: number }, say("game-number", { count: number })));
  const picker = html("select", { "aria-label": say("which-game") }, ...options);
  picker.value = String(game.number);
  picker.addEventListener("change", () => onPick(Number(picker.value)));
  return picker;
}

export class ReviewPage {
  #send;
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
   * @param {import("../app.js").App["send"]} send
   * @param {import("../protocol.js").State} state
   * @param {Choice} choice
   */
  constructor(send, state, choice) {
    const [{ players, seat }, { game, onClose }] = [state, choice];
    this.#send = send;
    this.#players = players;
    this.#game = game;
    this.#near = seat ?? 0;
    this.#isPlayer = seat !== null;
    this.#onClose = onClose;
    this.#events = eventsOf(game, null, this.#near);
    this.#chart = new Chart(game.turns.length, (turn) => this.#go(turn));
    const parts = [this.#board.element, this.#chart.element, this.#text, this.#controls.element];
    const picker = state.terms.points > 1 ? [gamePicker(choice)] : [];
    this.element = html("main", { class: "review" }, ...picker, ...parts);
    this.#go(0);
    this.connected();
  }

  connected() {
    if (!this.#review) this.#send({ type: "review", number: this.#game.number });
  }

  /** @param {import("../protocol.js").Review} review */
  show(review) {
    if (review.number !== this.#game.number) return;
    this.#review = review;
    const marks = review.mistakes.map(({ turn }) => {
      const color = this.#mover(turn);
      return { turn: turn + 1, isNear: color === this.#near, isWorst: this.#mistakesOf(color)[0].turn === turn };
    });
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
    const tryAgain = () =>
      this.#send({ type: "tryAgain", number: this.#game.number, turn: turn - 1 }) || toast(say("not-sent"));
    this.#controls.show([
      { label: say("close"), icon: "close", press: this.#onClose },
      { label: say("next-mistake"), primary: true, press: to(mistakes[mistakes.indexOf(turn) + 1] ?? mistakes[0]) },
      ...(this.#isPlayer ? [{ label: say("try-again"), press: this.#game.turns[turn - 1]?.steps.length ? tryAgain : null }] : []),
      { label: say("previous"), icon: "previous", press: to(turn - 1) },
      { label: say("next"), icon: "next", press: to(turn + 1) },
    ]);
  }

  /** The mistakes' turns, from 1: the near player's own first, and the costliest first. */
  #mistakeOrder() {
    return [this.#near, 1 - this.#near].flatMap((color) => this.#mistakesOf(color)).map(({ turn }) => turn + 1);
  }

  /** The costliest first. @param {number} color */
  #mistakesOf(color) {
    const mistakes = this.#review?.mistakes.filter(({ turn }) => this.#mover(turn) === color) ?? [];
    return mistakes.sort((one, other) => other.cost - one.cost);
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
    const better = mistake?.better.steps;
    if (better) plays.unshift({ look: "better", before, steps: better });
    return { position: mistake ? before : afterSteps(before, steps), near, thrown, plays, routes: new Map() };
  }

  #summary() {
    const review = this.#review;
    if (!review) return [html("p", {}, say("reviewing"))];
    return [this.#near, 1 - this.#near].flatMap((color) => {
      const [name, accuracy, mistakes] = [named(this.#players[color]), review.accuracy[color], this.#mistakesOf(color)];
      const figures = { name, chance: percent((accuracy ?? 0) / 100), count: mistakes.length };
      const line = html("p", {}, say(accuracy === null ? "no-choice" : "accuracy", figures));
      if (mistakes.length === 0) return [line];
      const [{ turn, cost }] = mistakes;
      return [line, html("p", { class: "aside" }, say("worst", { count: turn + 1, points: costWords(cost) }))];
    });
  }

  /** @param {number} turn @param {import("../protocol.js").Mistake | undefined} mistake */
  #commentary(turn, mistake) {
    const lines = [html("p", { class: "played" }, worded(this.#game.turns[turn - 1].words))];
    if (mistake) {
      const [points, ranked] = [costWords(mistake.cost), this.#mistakesOf(this.#mover(turn - 1))];
      const place = { count: ranked.indexOf(mistake) + 1, total: ranked.length };
      lines[0].prepend(html("strong", {}, say(place.count === 1 ? "worst-mistake" : "ranked-mistake", place)), " ");
      lines.push(html("p", { class: "better" }, say("better", { steps: worded(mistake.better.words), points })));
      lines.push(html("p", {}, worded(mistake.reason)));
      lines.push(html("p", { class: "played aside" }, worded(mistake.chances[1])));
      lines.push(html("p", { class: "better aside" }, worded(mistake.chances[0])));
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
