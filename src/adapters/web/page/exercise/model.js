// An exercise as the page shows it: the server's state, with the player's unanswered actions on top.

import { afterTap, nextSteps } from "../board/moves.js";
import { wasChosenOn } from "../game/model.js";

/**
 * @typedef {import("../protocol.js").Exercise} Exercise
 * @typedef {import("../app.js").Act} Act
 */

/** @param {Exercise} exercise */
export const standingOf = ({ key, turn, allowed }) => ({ key, played: turn.steps, allowed });

/**
 * An action that was chosen on another board has either taken effect already or will be refused, so it is left out.
 * @param {Exercise} exercise
 * @param {Act[]} unanswered
 */
export const predicted = (exercise, unanswered) =>
  unanswered.reduce((now, act) => (wasChosenOn(act, standingOf(now)) ? after(now, act) : now), exercise);

/**
 * Only the server can judge a play, so nothing is allowed after the last step until it has.
 * @param {Exercise} exercise
 * @param {Act} act
 * @returns {Exercise}
 */
function after(exercise, { action, steps }) {
  const { turn, key, moves } = exercise;
  if (action !== "move" && action !== "undo") return { ...exercise, allowed: [] };
  const { played, taps } = afterTap(turn.steps, exercise.taps, action === "move" ? steps : null);
  /** @type {Exercise["allowed"]} */
  const open = played.length > 0 ? ["move", "undo"] : ["move"];
  return {
    ...exercise,
    allowed: nextSteps(moves, played)?.length ? open : [],
    taps,
    turn: { ...turn, steps: played },
    key: { ...key, undos: key.undos + (action === "undo" ? 1 : 0), steps: played.length },
  };
}
