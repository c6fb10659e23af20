// A game in words: what is happening, and how it ended.

import { named } from "../players.js";
import { leftToRight, say, worded } from "../words.js";
import { clockText } from "./clocks.js";

/** @typedef {import("../protocol.js").State} State */

/**
 * What the game waits for.
 * @param {State} state
 * @param {import("./model.js").Predicted} match
 * @param {number} mover
 */
function waitingWords({ players, seat }, match, mover) {
  const [name, roll] = [named(players[mover]), match.inHand ? worded(match.inHand.roll) : ""];
  const opponent = named(players[1 - (seat ?? 0)]);
  if (match.status === "waiting") return say(seat === null ? "waiting-for-both" : "waiting-for", { name: opponent });
  if (match.status === "shelved") return say("shelved");
  if (match.autopilot[mover]) return say("autopilot", { name });
  if ("level" in players[mover]) return say("thinking");
  if (mover !== seat) return say(match.inHand ? "their-move" : "their-turn", { name, roll });
  if (match.clock?.left[mover] === 0 && match.clock.delay === 0) return say("your-time-is-up", { name: opponent });
  if (match.allowed.includes("confirm")) return say("your-check");
  // The turn is over, and the bot has yet to say so.
  if (match.inHand && !match.allowed.includes("move")) return roll;
  return say(match.inHand ? "your-move" : "your-turn", { roll });
}

/**
 * The same, under whatever else the player should not miss.
 * @param {State} state
 * @param {import("./model.js").Predicted} match
 * @param {number} mover
 * @param {import("./timeline.js").GameEvent | undefined} last
 * @param {string | null} stands Why no clock is seen to run.
 */
export function statusWords(state, match, mover, last, stands) {
  const waiting = waitingWords(state, match, mover);
  const until = match.clock?.ends ? { time: dayAndHour(match.clock.ends) } : undefined;
  if (stands && match.status === "running") return `${waiting}\n${say(`clock-${stands}`, until)}`;
  if (match.conceding !== null && match.conceding === state.seat) return `${say("point-waiting")}\n${waiting}`;
  const game = match.games[match.games.length - 1];
  const other = { name: named(state.players[1 - mover]) };
  if (match.proposing !== null && match.status === "running") {
    const key = match.proposing === state.seat ? "play-out-waiting" : "play-out-proposed";
    return `${say(key, { name: named(state.players[match.proposing]) })}\n${waiting}`;
  }
  if (game.turns.length < match.key.turn) return `${say("shut-in", other)}\n${waiting}`;
  const wasForced = last && !match.inHand && last.turn.forced;
  if (wasForced) return `${worded(last.turn.words)}\n${waiting}`;
  return until ? `${waiting}\n${say("clock-ends", until)}` : waiting;
}

/** In the device's zone. @param {number} time */
function dayAndHour(time) {
  const date = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  const hour = /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
  return new Date(time).toLocaleString(document.documentElement.lang, { ...date, ...hour, numberingSystem: "latn" });
}

/** @param {State} state @param {import("../protocol.js").Outcome} outcome */
export function outcomeWords({ players, seat }, { winner, points, reason }) {
  if (winner === null) return { title: say("drawn"), detail: say("reason-draw") };
  const title = winner === seat ? say("you-win") : say("wins", { name: named(players[winner]) });
  const detail = say(`reason-${reason}`, { name: named(players[1 - winner]), points: say("points-n", { n: points }) });
  return { title, detail };
}

/** @param {import("../protocol.js").Terms} terms */
export function termsWords({ points, plakoto, hints, turn, bank }) {
  const parts = [
    say("terms-match-n", { n: points }),
    plakoto && say("terms-plakoto"),
    turn !== null && say("terms-turn", { time: clockText(turn) }),
    bank !== null && say("terms-bank", { time: leftToRight(bank) }),
    hints && say("terms-hints"),
  ];
  return parts.filter(Boolean).join(" · ");
}
