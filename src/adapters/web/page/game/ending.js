// A game that is over: its result, and the buttons that lead on from it.

import { named } from "../players.js";
import { isolated, say } from "../words.js";
import { isOver, scoreAfter } from "./model.js";
import { outcomeWords } from "./narration.js";

/**
 * @typedef {import("../protocol.js").State} State
 * @typedef {import("../protocol.js").Match} Match
 * @typedef {import("../protocol.js").Game} Game
 */

/**
 * @param {State} state
 * @param {Match} match
 * @param {Game} game
 */
export function result(state, match, { number, outcome, playedOut }) {
  if (!outcome && match.status === "decided") return { title: say("decided"), lines: [say("decided-see-chat")] };
  if (!outcome) return { title: say("cancelled"), lines: [say("not-scored")] };
  const { title, detail } = outcomeWords(state, outcome);
  const [score, lines] = [scoreAfter(match, number), [detail]];
  if (playedOut !== null) lines.push(say("played-out", { turn: playedOut }));
  if (state.terms.points > 1) {
    const [white, black] = state.players.map(
      (player, color) => `${named(player)}\u00a0${isolated(String(score[color]))}`,
    );
    lines.push(say("match-score", { white, black }));
    const decided = isOver(match) && number === match.games.length && outcome.winner !== null;
    if (decided) lines.push(say("match-won", { name: named(state.players[outcome.winner ?? 0]) }));
  }
  return { title, lines };
}

/**
 * The games that can be reviewed now. A review hides the board, so a live match has to end first.
 * @param {State} state
 * @param {Match} match
 */
export const reviewable = ({ terms }, match) =>
  terms.live && !isOver(match) ? [] : match.games.filter((game) => game.outcome && game.turns.length > 1);

/**
 * @param {State} state
 * @param {Match} match
 * @param {Game} game The one on the board.
 * @param {{ nextGame: () => void, rematch: (() => void) | null, review: () => void }} presses
 */
export function endingButtons(state, match, game, { nextGame, rematch, review }) {
  /** @type {import("../controls.js").Control[]} */
  const buttons = [];
  if (game.number < match.games.length) buttons.push({ label: say("next-game"), primary: true, press: nextGame });
  else if (match.allowed.includes("rematch")) {
    buttons.push({ label: say("rematch"), primary: true, final: true, press: rematch });
  }
  if (reviewable(state, match).length > 0) buttons.push({ label: say("review"), icon: "review", press: review });
  return buttons;
}
