// Which buttons go under the board.

import { say } from "../words.js";

/**
 * @typedef {import("../controls.js").Control} Control
 * @typedef {import("../protocol.js").Action} Action
 */

/** The main button is the first of these that is allowed, or else a Roll that cannot be pressed. */
const MAIN = /** @type {const} */ ([
  ["resume", "resume"],
  ["takeOver", "take-over"],
  ["confirm", "confirm"],
  ["roll", "roll"],
]);

/**
 * @param {import("../protocol.js").Match} match
 * @param {(action: Action) => void} act
 * @param {(() => void) | undefined} hint Undefined in a game without hints.
 * @returns {Control[]}
 */
export function playingButtons({ allowed, isDecided, proposing }, act, hint) {
  const press = (/** @type {Action} */ action) => (allowed.includes(action) ? () => act(action) : null);
  const [action, key] = MAIN.find(([action]) => allowed.includes(action)) ?? MAIN[3];
  /** @type {Control[]} */
  const buttons = [
    { label: say("undo"), icon: "undo", press: press("undo") },
    { label: say(key), primary: true, final: action === "takeOver", press: press(action) },
  ];
  if (isDecided || (proposing !== null && allowed.includes("playOut"))) {
    buttons.push({ label: say("play-out"), icon: "finish", final: true, press: press("playOut") });
  }
  if (hint) buttons.push({ label: say("hint"), icon: "hint", press: allowed.includes("hint") ? hint : null });
  return buttons;
}
