// A hint, for as long as it is true of the board.

import { stepsLeft } from "../board/moves.js";
import { say, worded } from "../words.js";
import { isSameKey } from "./model.js";

/**
 * A hint is for the whole turn, so its arrows go as their steps are played, and all of it goes at any other step.
 * @param {import("../protocol.js").Hint | undefined} hint
 * @param {import("../protocol.js").Match} match
 */
export function standingHint(hint, { key, inHand, allowed }) {
  if (hint?.key.game !== key.game || hint.key.turn !== key.turn || !inHand || !allowed.includes("move")) return null;
  const left = hint.plays.map((play) => stepsLeft(play.steps, inHand.steps));
  const isFollowed = left.some((steps) => steps !== null);
  if (!isFollowed && !isSameKey(hint.key, key)) return null;
  return {
    steps: left[0] ?? [],
    words: hint.plays.map((play) => worded(play.words)).join("\n"),
    reason: isFollowed ? worded(hint.reason) : say("hint-from-start"),
  };
}
