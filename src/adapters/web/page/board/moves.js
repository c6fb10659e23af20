// The legal ways through a turn, as the server lists them.

/**
 * @typedef {import("./position.js").Step} Step
 * @typedef {number[][][]} Moves For each stage of the turn, the steps that may come next, each as from, to and the
 *   stage that it leads to. The turn starts at stage 0, and is complete at a stage with no step.
 * @typedef {Map<number, Map<number, Step[]>>} Routes From a point, to a place, by these steps.
 */

/**
 * @param {Moves} moves
 * @param {Step[]} played
 * @returns {number[][]} The steps that may follow.
 */
export function nextSteps(moves, played) {
  return played.reduce((next, [from, to]) => {
    const step = next.find((step) => step[0] === from && step[1] === to);
    return step ? moves[step[2]] : [];
  }, moves[0]);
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
  const queue = nextSteps(moves, played).map((step) => [step]);
  for (const route of queue) {
    const [[from], [, to, stage]] = [route[0], route[route.length - 1]];
    const places = routes.get(from) ?? new Map();
    if (!places.has(to))
      places.set(
        to,
        route.map((step) => step.slice(0, 2)),
      );
    routes.set(from, places);
    queue.push(...moves[stage].filter((step) => step[0] === to).map((step) => [...route, step]));
  }
  return routes;
}
