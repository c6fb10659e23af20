// This device's choices of look, language and sound. Until one is made, the game's chat decides.

import { load, save } from "./storage.js";
import { hearTelegram, tellTelegram } from "./telegram.js";

export const THEMES = ["damascus", "night", "contrast"];

/** @type {{ theme?: string, lang?: string, muted?: boolean }} */
export const settings = load("settings") ?? {};

/** @param {typeof settings} change */
export function changeSettings(change) {
  save("settings", Object.assign(settings, change));
}

/** @param {string} chatTheme */
export function applyTheme(chatTheme) {
  const [root, theme] = [document.documentElement, settings.theme ?? chatTheme];
  if (root.dataset.theme === theme) return;
  root.dataset.theme = theme;
  paintSurroundings();
}

/** It is the player's own setting, which the chat's pictures follow too. @param {boolean} on */
export const setMirrored = (on) => document.documentElement.classList.toggle("mirrored", on);

export const isMirrored = () => document.documentElement.classList.contains("mirrored");

/** Gives the browser's or Telegram's own bars the page's colour. */
function paintSurroundings() {
  const color = getComputedStyle(document.documentElement).getPropertyValue("--backdrop").trim();
  if (!color) return;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", color);
  for (const part of ["header", "background", "bottom_bar"]) tellTelegram(`web_app_set_${part}_color`, { color });
}

// The style sheets may come after the scripts, and Telegram paints its bars anew when its own theme changes.
addEventListener("load", paintSurroundings);
hearTelegram("theme_changed", paintSurroundings);
