// A match being played: the board between the players' plates, with what is going on and what can be done.

import { Board } from "../board/board.js";
import { routesAfter } from "../board/moves.js";
import { hasPin, pips } from "../board/position.js";
import { Controls } from "../controls.js";
import { html, setText } from "../elements.js";
import { feedback } from "../feedback.js";
import { Plate } from "../plate.js";
import { nameOf, named } from "../players.js";
import { toast } from "../toast.js";
import { say, worded } from "../words.js";
import { playingButtons } from "./buttons.js";
import { Card, question, result } from "./card.js";
import { Clocks } from "./clocks.js";
import { Focus } from "./focus.js";
import { Log } from "./log.js";
import { openMenu } from "./menu.js";
import { isOver, predicted, scoreAfter, wasPointRefused } from "./model.js";
import { hintWords, statusWords, turnWords } from "./narration.js";
import { Outbox } from "./outbox.js";
import { Playback } from "./playback.js";
import { eventsOf, lastThrow, playOf, positionAfter } from "./timeline.js";

/**
 * @typedef {import("../protocol.js").State} State
 * @typedef {import("../protocol.js").Match} Match
 * @typedef {import("../protocol.js").Game} Game
 * @typedef {import("../controls.js").Control} Control
 * @typedef {import("./model.js").Predicted} Predicted
 */

/** How long a game's result stays up when the next game's clock is running, or no one is there to dismiss it. */
const RESULT_PAUSE = 4000;

export class Table {
  #app;
  #state;
  #match;
  #onReview;
  #near;
  #outbox;
  /** The number of the game on the board. It stays on a finished one until its result has been seen. */
  #viewing;
  /** @type {import("../protocol.js").Hint | undefined} */
  #hint;
  /** @type {import("./fairness.js").Check | undefined} */
  #diceCheck;
  #nextGameTimer = 0;
  #wasEnded;
  #board = new Board((steps) => this.#act("move", steps));
  #playback = new Playback((event) => this.#played(event));
  #plates;
  #clocks;
  #status = html("p", { class: "status", role: "status" });
  #reason = html("p", { class: "reason", role: "status" });
  #log = new Log();
  #card = new Card();
  #controls = new Controls();
  #focus;

  /**
   * @param {import("../protocol.js").App} app
   * @param {State} state
   * @param {Match} match
   * @param {(game: Game) => void} onReview
   */
  constructor(app, state, match, onReview) {
    this.#app = app;
    this.#state = state;
    this.#match = match;
    this.#onReview = onReview;
    this.#near = state.seat ?? 0;
    this.#viewing = match.games.length;
    this.#wasEnded = isOver(match);
    this.#outbox = new Outbox(state.game, state.seat, app.send);
    this.#plates = [0, 1].map((color) => new Plate(color === this.#near ? "near" : "far"));
    this.#clocks = new Clocks(this.#plates.map((plate) => plate.clock));
    const [near, far] = [this.#plates[this.#near], this.#plates[1 - this.#near]];
    const parts = [far, this.#board, near, this.#log, this.#card].map((part) => part.element);
    this.element = html("main", { class: "table" }, ...parts, this.#status, this.#reason, this.#controls.element);
    // Someone who reaches for a checker has seen enough.
    this.#board.element.addEventListener("pointerdown", () => this.#catchUp(), true);
    this.#board.element.addEventListener("click", () => this.#catchUp(), true);
    this.#focus = new Focus(this.element, this.#board);
    this.#playback.jump(this.#events());
  }

  /** @param {State} state @param {Match} match */
  update(state, match) {
    const opponent = named(state.players[1 - this.#near]);
    if (wasPointRefused(this.#match, match, state.seat)) toast(say("point-refused", { name: opponent }));
    if (match.allowed.includes("takePoint") && this.#match.conceding === null) feedback("notice");
    [this.#state, this.#match] = [state, match];
    this.#clocks.set(match.clock, state.seat);
    this.#playback.follow(this.#events());
  }

  connected() {
    this.#outbox.resend();
  }

  /** @param {string | null} id */
  answered(id) {
    this.#outbox.answered(id);
    this.#playback.follow(this.#events());
  }

  /** @param {import("../protocol.js").Hint} hint */
  showHint(hint) {
    this.#hint = hint;
    this.#draw();
  }

  /** @param {import("./fairness.js").Check} check */
  showDiceCheck(check) {
    this.#diceCheck = check;
    this.#draw();
  }

  close() {
    this.#playback.stop();
    this.#clocks.stop();
    clearTimeout(this.#nextGameTimer);
  }

  #now() {
    return predicted(this.#match, this.#outbox.acts, this.#state.preferences.confirm);
  }

  #game() {
    return this.#match.games[this.#viewing - 1];
  }

  #isCurrent() {
    return this.#viewing === this.#match.games.length;
  }

  #events() {
    return eventsOf(this.#game(), this.#isCurrent() ? this.#now().inHand : null, this.#near);
  }

  #catchUp() {
    if (this.#playback.isBehind && this.#now().allowed.includes("move")) this.#playback.jump();
  }

  /** @param {import("../protocol.js").Action} action @param {import("../board/position.js").Step[]} steps */
  #act(action, steps = []) {
    this.#outbox.add({ action, steps, key: this.#now().key });
    this.#playback.jump(this.#events());
    if (action === "roll") this.#playback.hurry();
    if (action === "move") this.#sound(this.#playback.shown.at(-1));
  }

  #nextGame() {
    clearTimeout(this.#nextGameTimer);
    [this.#viewing, this.#nextGameTimer] = [this.#match.games.length, 0];
    this.#playback.jump(this.#events());
  }

  /** @param {import("./timeline.js").GameEvent | null} event */
  #played(event) {
    this.#draw();
    if (event) this.#sound(event);
  }

  /** @param {import("./timeline.js").GameEvent | undefined} event */
  #sound(event) {
    const stack = event?.step ? positionAfter(this.#playback.shown, this.#near)[event.step[1]] : null;
    feedback(stack === null ? "roll" : stack.length === 2 && hasPin(stack) ? "pin" : "step");
  }

  #draw() {
    const [match, game, { shown, isBehind }] = [this.#now(), this.#game(), this.#playback];
    const isEnded = !isBehind && (!this.#isCurrent() || isOver(match));
    const mover = isBehind ? (shown.at(-1)?.mover ?? game.starter) : game.starter ^ (game.turns.length % 2);
    const scene = this.#scene(match);
    this.#board.show(scene);
    const score = scoreAfter(match, game.number - (isBehind ? 1 : 0));
    this.#plates.forEach((plate, color) => {
      const onTurn = match.status !== "waiting" && color === (isEnded ? game.outcome?.winner : mover);
      const [name, { points }] = [nameOf(this.#state.players[color]), this.#state.terms];
      plate.show({ name, color, onTurn, points, score: score[color], pips: pips(scene.position, color, this.#near) });
    });
    const told = game.turns.slice(0, isBehind ? (shown.at(-1)?.index ?? 0) : undefined);
    this.#log.show(told.map((turn, index) => turnWords(turn, this.#state.players[game.starter ^ (index % 2)])));
    setText(this.#reason, this.#hint && this.#currentHint(match) ? worded(this.#hint.reason) : "");
    if (isEnded) this.#drawEnding(match, game);
    else this.#drawPlay(match, mover);
    if (isEnded && !this.#wasEnded) feedback("end");
    this.#wasEnded = isEnded;
    this.#focus.moveOn();
  }

  /** @param {Predicted} match @returns {import("../board/board.js").Scene} */
  #scene(match) {
    const [{ shown, isBehind }, near] = [this.#playback, this.#near];
    const mayMove = !isBehind && this.#isCurrent() && match.allowed.includes("move");
    const routes = mayMove && match.moves ? routesAfter(match.moves, match.inHand?.steps ?? []) : new Map();
    const thrown = match.rolling ? { id: "", color: near, dice: null, steps: [] } : lastThrow(shown);
    const [lastStep, best] = [shown.filter((event) => event.step).at(-1), this.#currentHint(match)?.[0]];
    /** @type {import("../board/marks.js").Play[]} */
    const plays = [];
    if (best) plays.push({ look: "better", before: playOf(shown, match.key.turn, near).before, steps: best.steps });
    else if (lastStep && lastStep.mover !== this.#state.seat)
      plays.push({ look: "played", ...playOf(shown, lastStep.index, near) });
    return { position: positionAfter(shown, near), near, thrown, plays, routes };
  }

  /** @param {Predicted} match */
  #currentHint({ key, allowed }) {
    const fits = this.#hint?.key.game === key.game && this.#hint.key.turn === key.turn && allowed.includes("move");
    return fits ? this.#hint?.plays : undefined;
  }

  /** @param {Predicted} match @param {number} mover */
  #drawPlay(match, mover) {
    const { seat } = this.#state;
    const act = (/** @type {import("../protocol.js").Action} */ action) => this.#act(action);
    const hint = match.hasHints ? () => this.#app.send({ type: "hint" }) : undefined;
    const usable = this.#isCurrent() ? match : { ...match, allowed: [] };
    setText(this.#status, this.#statusWords(match, mover));
    this.#card.show(question(this.#state, usable, act));
    this.#controls.show([this.#menuButton(), ...(seat === null ? [] : playingButtons(usable, act, hint))]);
  }

  /** @param {Predicted} match @param {number} mover */
  #statusWords(match, mover) {
    const [last, hinted] = [this.#playback.shown.at(-1), this.#currentHint(match)];
    if (this.#playback.isBehind && last) return turnWords(last.turn, this.#state.players[last.mover]);
    return hinted ? hintWords(hinted) : statusWords(this.#state, match, mover, last);
  }

  /** @param {Predicted} match @param {Game} game */
  #drawEnding(match, game) {
    const [{ seat, players }, isLast] = [this.#state, this.#isCurrent()];
    /** @type {Control[]} */
    const buttons = [this.#menuButton()];
    if (!isLast) buttons.push({ label: say("next-game"), primary: true, press: () => this.#nextGame() });
    if (isLast && match.allowed.includes("rematch")) {
      buttons.push({ label: say("rematch"), primary: true, press: () => this.#app.send({ type: "rematch" }) });
    }
    if (game.outcome && game.turns.length > 1) {
      buttons.push({ label: say("review"), icon: "review", press: () => this.#onReview(game) });
    }
    setText(this.#status, match.rematchOffered ? say("rematch-offered", { name: named(players[1 - this.#near]) }) : "");
    this.#card.show({ ...result(this.#state, match, game), dice: isLast ? this.#diceCheck : undefined });
    this.#controls.show(buttons);
    if (!isLast && (seat === null || match.clock))
      this.#nextGameTimer ||= setTimeout(() => this.#nextGame(), RESULT_PAUSE);
  }

  /** @returns {Control} */
  #menuButton() {
    const press = () => {
      const match = this.#now();
      const act = (/** @type {import("../protocol.js").Action} */ action) => this.#act(action);
      openMenu(this.element, this.#app, this.#state, this.#isCurrent() ? match : { ...match, allowed: [] }, act);
    };
    return { label: say("menu"), icon: "menu", press };
  }
}
