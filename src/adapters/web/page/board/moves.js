// The legal ways through a turn, as the server lists them.

/**
 * @typedef {import("./position.js").Step} Step
 * @typedef {(number[][] | null)[]} Moves For each stage of the turn, the steps that may come next, each as from, to and the
 *   stage that it leads to. The turn starts at stage 0, and is complete at a stage with no step. At null the game
 *   is won.
 * @typedef {Map<number, Map<number, Step[]>>} Routes From a point, to a place, by these steps.
 */

/**
 * @param {Moves} moves
 * @param {Step[]} played
 * @returns {number[][] | null} The steps that may follow, or null if these have won the game.
 */
export function nextSteps(moves, played) {
  return played.reduce((next, [from, to]) => {
    const step = next?.find((step) => step[0] === from && step[1] === to);
    return step ? moves[step[2]] : next && [];
  }, moves[0]);
}

/**
 * What is left of a play once these steps have been made, or null if they are no part of it.
 * @param {Step[]} play
 * @param {Step[]} played
 */
export function stepsLeft(play, played) {
  const left = [...play];
  for (const [from, to] of played) {
    const index = left.findIndex((step) => step[0] === from && step[1] === to);
    if (index < 0) return null;
    left.splice(index, 1);
  }
  return left;
}

/**
 * Everywhere that each checker can go, with one die or several, by the fewest steps.
 * @param {Moves} moves
 * @param {Step[]} played
 * @returns {Routes}
 */
export function routesAfter(moves, played) {
  /** @type {Routes} */
  const routes = new Map();
  const queue = (nextSteps(moves, played) ?? []).map((step) => [step]);
  for (const route of queue) {
    const [[from], [, to, stage]] = [route[0], route[route.length - 1]];
    const places = routes.get(from) ?? new Map();
    if (!places.has(to))
      places.set(
        to,
        route.map((step) => step.slice(0, 2)),
      );
    routes.set(from, places);
    const onward = moves[stage]?.filter((step) => step[0] === to) ?? [];
    queue.push(...onward.map((step) => [...route, step]));
  }
  return routes;
}

/**
 * A turn's steps after a touch that plays more of them, or with `null` after an undo, which takes back a whole touch.
 * @param {Step[]} played
 * @param {number[]} taps How many steps had been played before each touch.
 * @param {Step[] | null} more
 */
export function afterTap(played, taps, more) {
  if (more) return { played: [...played, ...more], taps: [...taps, played.length] };
  return { played: played.slice(0, taps.at(-1) ?? -1), taps: taps.slice(0, -1) };
}
