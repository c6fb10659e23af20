// A lesson or a puzzle: one turn to play on the board, with its task or its verdict.

import { Board } from "../board/board.js";
import { routesAfter, stepsLeft } from "../board/moves.js";
import { afterSteps, pips, readPosition } from "../board/position.js";
import { Controls } from "../controls.js";
import { html, setText } from "../elements.js";
import { feedback } from "../feedback.js";
import { Outbox } from "../game/outbox.js";
import { notice } from "../notice.js";
import { Plate } from "../plate.js";
import { say, worded } from "../words.js";
import { exerciseButtons } from "./buttons.js";
import { predicted, standingOf } from "./model.js";

/** @typedef {import("../protocol.js").Exercise} Exercise */

export class ExerciseScreen {
  element = html("div", {}, notice(say("connecting")));
  #app;
  #name;
  #outbox;
  /** @type {Exercise | undefined} */
  #exercise;
  #board = new Board((steps) => this.#act("move", steps));
  #near = new Plate("near");
  #far = new Plate("far");
  #text = html("p", { class: "task", role: "status" });
  #controls = new Controls();

  /** @param {import("../app.js").App} app @param {string} exercise */
  constructor(app, exercise) {
    this.#app = app;
    this.#name = exercise;
    this.#outbox = new Outbox(exercise, app.send, (acts) =>
      standingOf(predicted(/** @type {Exercise} */ (this.#exercise), acts)),
    );
  }

  connected() {
    this.#app.send({ type: "open", game: this.#name });
  }

  disconnected() {
    this.#outbox.disconnected();
    this.#draw();
  }

  /** @param {import("../protocol.js").Reply} reply */
  receive(reply) {
    if (reply.type === "exercise" && reply.exercise === this.#name) this.#update(reply);
    else if (reply.type === "done") this.#outbox.answered(reply);
    else return;
    this.#draw();
  }

  close() {}

  /** @param {Exercise} exercise */
  #update(exercise) {
    if (!this.#exercise) {
      const parts = [this.#far.element, this.#board.element, this.#near.element, this.#text, this.#controls.element];
      this.element.replaceChildren(html("main", { class: "table exercise" }, ...parts));
    }
    if (this.#exercise?.solved === null && exercise.solved !== null) feedback(exercise.solved ? "end" : "notice");
    this.#exercise = exercise;
    this.#outbox.connected();
  }

  /** @param {import("../protocol.js").Action} action @param {import("../board/position.js").Step[]} steps */
  #act(action, steps = []) {
    this.#outbox.add(action, steps);
    if (action === "move") feedback("step");
    this.#draw();
  }

  #draw() {
    if (!this.#exercise) return;
    const exercise = predicted(this.#exercise, this.#outbox.acts);
    const [scene, near, [score, points]] = [sceneOf(exercise), exercise.color, exercise.score ?? [[0, 0], 1]];
    this.#board.show(scene);
    const standing = (/** @type {number} */ color) => {
      return { color, points, score: score[color], pips: pips(scene.position, color, near), onTurn: color === near };
    };
    this.#near.show({ ...standing(near), name: worded(exercise.heading) });
    this.#far.show({ ...standing(1 - near), name: say("opponent") });
    this.#text.dataset.solved = String(exercise.solved);
    this.#showText(exercise);
    const allowed = this.#outbox.usable(exercise.allowed);
    this.#controls.show(exerciseButtons(this.#app, { ...exercise, allowed }, (action) => this.#act(action)));
  }

  /** A lesson's verdict follows its task, so it may have to be scrolled to. @param {Exercise} exercise */
  #showText({ text, solved, answer, onward }) {
    if (this.#text.textContent === worded(text)) return;
    setText(this.#text, worded(text));
    const isLesson = onward === "next-lesson" || onward === "play-easy";
    this.#text.scrollTop = isLesson && (solved !== null || answer.length > 0) ? this.#text.scrollHeight : 0;
  }
}

/** @param {Exercise} exercise @returns {import("../board/board.js").Scene} */
function sceneOf({ position, color, turn: { dice, steps }, moves, answer, reply, isOver, solved, allowed }) {
  const before = readPosition(position, color);
  const now = afterSteps(before, steps);
  /** @type {import("../board/marks.js").Play[]} */
  const plays = [{ look: "better", before: now, steps: stepsLeft(answer, steps) ?? [] }];
  if (reply && steps.length === 0) plays.push({ look: "played", before: readPosition(reply[0], color), steps: reply[1] });
  else if (solved !== null) plays.push({ look: "played", before, steps });
  return {
    position: now,
    near: color,
    thrown: isOver ? null : { id: position, color, dice, steps },
    plays,
    routes: allowed.includes("move") ? routesAfter(moves, steps) : new Map(),
  };
}
