// Whether the player can see the page. Telegram can minimise a Mini App without hiding its document, so both must agree.

import { hearTelegram } from "./telegram.js";

let isMinimised = false;
/** @type {(() => void)[]} */
const listeners = [];

export const isInSight = () => !document.hidden && !isMinimised;

/** @param {() => void} listener Called whenever that may have changed. */
export function onSight(listener) {
  listeners.push(listener);
}

const announce = () => listeners.forEach((listener) => listener());

document.addEventListener("visibilitychange", announce);
hearTelegram("visibility_changed", ({ is_visible: isVisible }) => {
  isMinimised = isVisible === false;
  announce();
});
