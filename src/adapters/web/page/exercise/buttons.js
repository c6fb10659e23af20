// Which buttons go under a lesson or a puzzle.

import { say } from "../words.js";

/**
 * @typedef {import("../controls.js").Control} Control
 * @typedef {import("../protocol.js").Action} Action
 */

/**
 * @param {import("../app.js").App} app
 * @param {import("../protocol.js").Exercise} exercise
 * @param {(action: Action) => void} act
 * @returns {Control[]}
 */
export function exerciseButtons(app, { allowed, onward, solved }, act) {
  const press = (/** @type {Action} */ action) => (allowed.includes(action) ? () => act(action) : null);
  const onwardPresses = {
    "next-lesson": press("next"),
    // The player's last game may have to be reviewed first, which is a request of its own.
    "next-puzzle": allowed.includes("next") ? () => app.ask({ type: "puzzle" }) : null,
    "play-easy": () => app.ask({ type: "solo", level: "easy" }),
    games: solved === null ? null : app.openList,
  };
  return [
    { label: say("close"), icon: "close", press: app.openList },
    allowed.includes("restart")
      ? { label: say("try-again"), final: true, press: press("restart") }
      : { label: say("undo"), icon: "undo", press: press("undo") },
    allowed.includes("confirm")
      ? { label: say("confirm"), primary: true, press: press("confirm") }
      : { label: say(onward), primary: true, final: true, press: onwardPresses[onward] },
    allowed.includes("playOn")
      ? { label: say("play-on"), final: true, press: press("playOn") }
      : { label: say("show-answer"), icon: "hint", final: true, press: press("showAnswer") },
  ];
}
