// A match being played: the board between the players' plates, with what is going on and what can be done.

import { Board } from "../board/board.js";
import { routesAfter } from "../board/moves.js";
import { hasPin, pips } from "../board/position.js";
import { Controls } from "../controls.js";
import { fitText, html } from "../elements.js";
import { feedback } from "../feedback.js";
import { Plate } from "../plate.js";
import { nameOf, named } from "../players.js";
import { toast } from "../toast.js";
import { keepAwake } from "../wake.js";
import { say, worded } from "../words.js";
import { playingButtons } from "./buttons.js";
import { Card, question } from "./card.js";
import { Clocks } from "./clocks.js";
import { endingButtons, result } from "./ending.js";
import { Focus } from "./focus.js";
import { standingHint } from "./hint.js";
import { Log } from "./log.js";
import { isOnTheClock, isOver, predicted, scoreAfter, standingOf, wasPointRefused } from "./model.js";
import { statusWords } from "./narration.js";
import { Outbox } from "./outbox.js";
import { Playback } from "./playback.js";
import { Sheets } from "./sheets.js";
import { eventsOf, lastThrow, playOf, positionAfter } from "./timeline.js";

/**
 * @typedef {import("../protocol.js").State} State
 * @typedef {import("../protocol.js").Match} Match
 * @typedef {import("../protocol.js").Game} Game
 * @typedef {import("../controls.js").Control} Control
 * @typedef {import("./model.js").Predicted} Predicted
 */

/** How long a game's result may hide the next game: briefly under a clock, or where no one is there to dismiss it. */
const [SHORT_PAUSE, LONG_PAUSE] = [4000, 30_000];

export class Table {
  #app;
  #state;
  #match;
  #onReview;
  #near;
  /** @type {Outbox} */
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
  #sheets;

  /**
   * @param {import("../app.js").App} app
   * @param {State} state
   * @param {Match} match
   * @param {(number: number) => void} onReview
   */
  constructor(app, state, match, onReview) {
    this.#app = app;
    this.#state = state;
    this.#match = match;
    this.#onReview = onReview;
    this.#near = state.seat ?? 0;
    this.#viewing = match.games.length;
    this.#wasEnded = isOver(match);
    this.#outbox = new Outbox(`${state.game}:${state.seat}`, app.send, (acts) => standingOf(this.#now(acts)));
    this.#plates = [0, 1].map((color) => new Plate(color === this.#near ? "near" : "far"));
    this.#clocks = new Clocks(
      this.#plates.map((plate) => plate.clock),
      () => this.#draw(),
    );
    const [near, far] = [this.#plates[this.#near], this.#plates[1 - this.#near]];
    const parts = [far, this.#board, near, this.#log, this.#card].map((part) => part.element);
    this.element = html("main", { class: "table" }, ...parts, this.#status, this.#reason, this.#controls.element);
    // Someone who reaches for a checker has seen enough.
    this.#board.element.addEventListener("pointerdown", () => this.#catchUp(), true);
    this.#board.element.addEventListener("click", () => this.#catchUp(), true);
    this.#focus = new Focus(this.element, this.#board);
    this.#sheets = new Sheets(app, {
      element: this.element,
      situation: () => ({ state: this.#state, match: this.#onThisBoard(), isConnected: this.#outbox.isConnected }),
      act: (action) => this.#act(action),
      review: () => onReview(this.#viewing),
    });
    this.#playback.jump(this.#events());
  }

  /** @param {State} state @param {Match} match */
  update(state, match) {
    const opponent = named(state.players[1 - this.#near]);
    if (wasPointRefused(this.#match, match, state.seat)) toast(say("point-refused", { name: opponent }));
    if (match.allowed.includes("takePoint") && this.#match.conceding === null) feedback("notice");
    const turnOf = (/** @type {Match} */ { key, status }) => `${key.game} ${key.turn} ${status}`;
    const isNewTurn = turnOf(match) !== turnOf(this.#match);
    [this.#state, this.#match] = [state, match];
    // A restored backup can take a match back to an earlier game.
    this.#viewing = Math.min(this.#viewing, match.games.length);
    this.#outbox.connected();
    this.#clocks.set(match.clock, state.seat);
    keepAwake(state.terms.live && ["waiting", "running"].includes(match.status));
    if (isNewTurn && isOnTheClock(match, state.seat)) this.#uncover();
    this.#sheets.update();
    // Those who agreed to play it out want the result. The review shows the rest.
    if (this.#game().playedOut !== null) this.#playback.jump(this.#events());
    else this.#playback.follow(this.#events());
  }

  disconnected() {
    this.#outbox.disconnected();
    this.#clocks.forget();
    this.#sheets.update();
    this.#playback.follow(this.#events());
  }

  /** @param {import("../protocol.js").Done} done */
  answered(done) {
    this.#outbox.answered(done);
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
    this.#sheets.close();
    clearTimeout(this.#nextGameTimer);
    keepAwake(false);
  }

  /** @returns {Predicted} */
  #now(acts = this.#outbox.acts) {
    return predicted(this.#match, acts, this.#state.preferences.confirm);
  }

  /** The match with only what can be done from the board that is showing. */
  #onThisBoard() {
    return this.#isCurrent() ? this.#now() : { ...this.#now(), allowed: [] };
  }

  /** Nothing hides a turn that is on the clock. The last game's result is then told over the new board. */
  #uncover() {
    this.#sheets.close();
    if (this.#isCurrent()) return;
    const { title, lines } = result(this.#state, this.#match, this.#match.games[this.#match.games.length - 2]);
    toast([title, ...lines].join("\n"));
    feedback("end");
    this.#nextGame();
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
    this.#outbox.add(action, steps);
    this.#playback.jump(this.#events());
    if (action === "roll") this.#playback.hurry();
    if (action === "move") this.#sound(this.#playback.shown.at(-1));
  }

  #nextGame() {
    clearTimeout(this.#nextGameTimer);
    [this.#viewing, this.#nextGameTimer] = [this.#match.games.length, 0];
    this.#sheets.update();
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
    const mover = isBehind ? (shown.at(-1)?.mover ?? game.starter) : game.mover;
    const hint = isBehind || !this.#isCurrent() ? null : standingHint(this.#hint, match);
    const scene = this.#scene(match, hint?.steps);
    this.#board.show(scene);
    const score = scoreAfter(match, game.number - (isBehind ? 1 : 0));
    this.#plates.forEach((plate, color) => {
      const onTurn = match.status !== "waiting" && color === (isEnded ? game.outcome?.winner : mover);
      const [name, { points }] = [nameOf(this.#state.players[color]), this.#state.terms];
      plate.show({ name, color, onTurn, points, score: score[color], pips: pips(scene.position, color, this.#near) });
    });
    const told = game.turns.slice(0, isBehind ? (shown.at(-1)?.index ?? 0) : undefined);
    this.#log.show(told.map((turn) => worded(turn.words)));
    fitText(this.#reason, hint?.reason ?? "");
    if (isEnded) this.#drawEnding(match, game);
    else this.#drawPlay(hint?.words ?? this.#statusWords(match, mover));
    if (isEnded && !this.#wasEnded) feedback("end");
    this.#wasEnded = isEnded;
    this.#focus.moveOn();
  }

  /**
   * @param {Predicted} match
   * @param {import("../board/position.js").Step[] | undefined} hinted
   * @returns {import("../board/board.js").Scene}
   */
  #scene(match, hinted) {
    const [{ shown, isBehind }, near] = [this.#playback, this.#near];
    const mayMove = !isBehind && this.#isCurrent() && match.allowed.includes("move");
    const routes = mayMove && match.moves ? routesAfter(match.moves, match.inHand?.steps ?? []) : new Map();
    const thrown = match.rolling ? { id: "", color: near, dice: null, steps: [] } : lastThrow(shown);
    const [lastStep, position] = [shown.filter((event) => event.step).at(-1), positionAfter(shown, near)];
    /** @type {import("../board/marks.js").Play[]} */
    const plays = [];
    if (hinted) plays.push({ look: "better", before: position, steps: hinted });
    else if (lastStep && lastStep.mover !== this.#state.seat)
      plays.push({ look: "played", ...playOf(shown, lastStep.index, near) });
    return { position, near, thrown, plays, routes };
  }

  /** @param {string} status */
  #drawPlay(status) {
    const shown = this.#onThisBoard();
    const match = { ...shown, allowed: this.#outbox.usable(shown.allowed) };
    const act = (/** @type {import("../protocol.js").Action} */ action) => this.#act(action);
    const hint = match.hasHints ? () => this.#app.ask({ type: "hint" }) : undefined;
    fitText(this.#status, status);
    this.#card.show(question(this.#state, match, act, (opener) => this.#sheets.ask("cancel", opener)));
    this.#controls.show([this.#menuButton(), ...(this.#state.seat === null ? [] : playingButtons(match, act, hint))]);
  }

  /** @param {Predicted} match @param {number} mover */
  #statusWords(match, mover) {
    const last = this.#playback.shown.at(-1);
    if (this.#playback.isBehind && last) return worded(last.turn.words);
    return statusWords(this.#state, match, mover, last, this.#clocks.stands);
  }

  /** @param {Predicted} match @param {Game} game */
  #drawEnding(match, game) {
    const [state, isLast, { isConnected }] = [this.#state, this.#isCurrent(), this.#outbox];
    const buttons = endingButtons(state, match, game, {
      nextGame: () => this.#nextGame(),
      rematch: isConnected ? () => this.#app.ask({ type: "rematch" }) : null,
      review: () => this.#onReview(game.number),
    });
    fitText(this.#status, isConnected ? this.#aheadWords(match) : "");
    this.#card.show({ ...result(state, match, game), dice: isLast ? this.#diceCheck : undefined });
    this.#controls.show([this.#menuButton(), ...buttons]);
    const pause = state.seat === null || match.clock ? SHORT_PAUSE : LONG_PAUSE;
    if (!isLast) this.#nextGameTimer ||= setTimeout(() => this.#nextGame(), pause);
  }

  /** What waits beyond the result that is showing. @param {Predicted} match */
  #aheadWords(match) {
    if (match.rematchOffered) return say("rematch-offered", { name: named(this.#state.players[1 - this.#near]) });
    if (isOver(match)) return "";
    const isOwn = match.games[match.games.length - 1].mover === this.#state.seat;
    return say(isOwn ? "next-game-yours" : "next-game-begun");
  }

  /** @returns {Control} */
  #menuButton() {
    return { label: say("menu"), icon: "menu", press: () => this.#sheets.openMenu() };
  }
}
