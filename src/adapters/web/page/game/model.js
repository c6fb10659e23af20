// A match as the page knows it: the server's states put together, with the player's unanswered actions on top.

import { afterTap, nextSteps } from "../board/moves.js";

/**
 * @typedef {import("../protocol.js").Match} Match
 * @typedef {import("../app.js").Act} Act
 * @typedef {Match & { rolling: boolean }} Predicted `rolling` is whether dice have been asked for and not yet seen.
 * @typedef {{ key: Act["key"], played: Act["played"], allowed: string[] }} Standing What tells one board from another.
 */

/**
 * Fills in what a state leaves out because it was sent before.
 * @param {Match | null} known
 * @param {Match} update
 * @returns {Match} With every game, whole.
 */
export function merged(known, update) {
  const games = known?.games.slice(0, update.key.game) ?? [];
  for (const game of update.games) {
    const kept = games[game.number - 1]?.turns.slice(0, game.kept) ?? [];
    games[game.number - 1] = { ...game, turns: [...kept, ...game.turns] };
  }
  return { ...update, games, moves: update.moves ?? known?.moves ?? null };
}

/** @param {import("../protocol.js").TurnKey} one @param {import("../protocol.js").TurnKey} other */
export const isSameKey = (one, other) =>
  one.game === other.game && one.turn === other.turn && one.undos === other.undos && one.steps === other.steps;

/** The key alone cannot tell a step made here from another made in the chat. @param {Act} act @param {Standing} board */
export const wasChosenOn = (act, { key, played, allowed }) =>
  isSameKey(act.key, key) && String(act.played) === String(played) && allowed.includes(act.action);

/** @param {Match} match @returns {Standing} */
export const standingOf = ({ key, inHand, allowed }) => ({ key, played: inHand?.steps ?? [], allowed });

/**
 * An action that was chosen on another board has either taken effect already or will be refused, so it is left out.
 * @param {Match} match
 * @param {Act[]} unanswered
 * @param {boolean} confirms Whether a complete turn waits to be confirmed.
 * @returns {Predicted}
 */
export function predicted(match, unanswered, confirms) {
  const start = { ...match, rolling: false };
  const apply = (/** @type {Predicted} */ now, /** @type {Act} */ act) =>
    wasChosenOn(act, standingOf(now)) ? after(now, act, confirms) : now;
  return unanswered.reduce(apply, start);
}

/** @type {Match["allowed"]} */
const PART_OF_A_TURN = ["roll", "move", "undo", "confirm", "hint", "finish"];
/** Choosing one of a group leaves none of it to choose. @type {Match["allowed"][]} */
const EXCLUSIVE = [PART_OF_A_TURN, ["takePoint", "refusePoint"], ["claim", "moreTime"]];

/**
 * @param {Predicted} match
 * @param {Act} act
 * @param {boolean} confirms
 * @returns {Predicted}
 */
function after(match, { action, steps }, confirms) {
  const { inHand, key, moves } = match;
  if (!inHand || !moves || (action !== "move" && action !== "undo")) {
    const spent = EXCLUSIVE.find((group) => group.includes(action)) ?? [action];
    const allowed = match.allowed.filter((allowed) => !spent.includes(allowed));
    return { ...match, allowed, rolling: match.rolling || action === "roll" };
  }
  const others = match.allowed.filter((allowed) => !PART_OF_A_TURN.includes(allowed));
  const { played, taps } = afterTap(inHand.steps, match.taps, action === "move" ? steps : null);
  const next = nextSteps(moves, played);
  const [isComplete, waits] = [!next?.length, confirms && next !== null];
  if (!isComplete) others.push("move", ...match.allowed.filter((allowed) => allowed === "hint"));
  if (isComplete && waits) others.push("confirm");
  if (played.length > 0 && (!isComplete || waits)) others.push("undo");
  const undos = key.undos + (action === "undo" ? 1 : 0);
  return {
    ...match,
    allowed: others,
    taps,
    inHand: { ...inHand, steps: played },
    key: { ...key, undos, steps: played.length },
  };
}

/**
 * The score once the game with this number is counted, if it is over.
 * @param {Match} match
 * @param {number} number
 */
export function scoreAfter(match, number) {
  const outcomes = match.games.slice(0, number).map((game) => game.outcome);
  return [0, 1].map((color) => outcomes.reduce((sum, won) => sum + (won?.winner === color ? won.points : 0), 0));
}

/** Whether there is a clock, and it is this player's turn. @param {Match} match @param {number | null} seat */
export const isOnTheClock = ({ clock, games }, seat) => clock !== null && games[games.length - 1].mover === seat;

/** @param {Match} match */
export const isOver = (match) => ["finished", "decided", "cancelled"].includes(match.status);

/**
 * An offer of a point also ends when its maker plays on, but that changes the board.
 * @param {Match} before
 * @param {Match} now
 * @param {number | null} seat
 */
export function wasPointRefused(before, now, seat) {
  const isSameBoard = isSameKey(before.key, now.key) && !before.inHand === !now.inHand && now.status === "running";
  return seat !== null && before.conceding === seat && now.conceding === null && isSameBoard;
}
