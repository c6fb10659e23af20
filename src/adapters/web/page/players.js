// What the players are called.

import { isolated, say } from "./words.js";

/** @param {import("./protocol.js").Player} player */
export const nameOf = (player) =>
  "level" in player ? say(`computer-${player.level}`) : player.name || say("anonymous");

/**
 * The same, to go inside a sentence.
 * @param {import("./protocol.js").Player} player
 */
export const named = (player) => isolated(nameOf(player));
