// A game as a row of events, each a roll or a step. Any start of that row is a board.

import { afterSteps, mirrored, readPosition } from "../board/position.js";

/**
 * @typedef {import("../board/position.js").Step} Step
 * @typedef {import("../protocol.js").Turn} Turn
 *
 * @typedef {object} GameEvent
 * @property {string} id
 * @property {number} index Of its turn.
 * @property {number} mover
 * @property {Turn} turn
 * @property {Step | null} step In the near player's numbers, or null for the roll.
 */

/**
 * @param {import("../protocol.js").Game} game
 * @param {Turn | null} inHand
 * @param {number} near
 * @returns {GameEvent[]}
 */
export function eventsOf(game, inHand, near) {
  return [...game.turns, ...(inHand ? [inHand] : [])].flatMap((turn, index) => {
    const mover = game.starter ^ (index % 2);
    const steps = mover === near ? turn.steps : turn.steps.map(mirrored);
    return [null, ...steps].map((step) => ({
      id: `${game.number} ${index} ${step ?? turn.dice}`,
      index,
      mover,
      turn,
      step,
    }));
  });
}

/** @param {GameEvent[]} events */
const stepsOf = (events) => events.flatMap(({ step }) => (step ? [step] : []));

/** @param {GameEvent[]} events @param {number} near */
export const positionAfter = (events, near) => afterSteps(readPosition("24:15 / 24:15", near), stepsOf(events));

/**
 * The steps of the turn with this index, with the position before them.
 * @param {GameEvent[]} events
 * @param {number} index
 * @param {number} near
 */
export function playOf(events, index, near) {
  const before = positionAfter(
    events.filter((event) => event.index < index),
    near,
  );
  return { before, steps: stepsOf(events.filter((event) => event.index === index)) };
}

/**
 * The last dice that were thrown.
 * @param {GameEvent[]} events
 * @returns {import("../board/dice.js").Throw | null}
 */
export function lastThrow(events) {
  const last = events.at(-1);
  if (!last) return null;
  const steps = stepsOf(events.filter((event) => event.index === last.index));
  return { id: String(last.index), color: last.mover, dice: last.turn.dice, steps };
}
