// This device's choices of look, language and sound. Until one is made, the game's chat decides.

import { load, save } from "./storage.js";
import { tellTelegram } from "./telegram.js";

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
  const color = getComputedStyle(root).getPropertyValue("--backdrop").trim();
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", color);
  for (const part of ["header", "background", "bottom_bar"]) tellTelegram(`web_app_set_${part}_color`, { color });
}
