// The sheet with what is needed seldom: other games, settings, and ways to end this game.

import { button, html } from "../elements.js";
import { icon } from "../icons.js";
import { named } from "../players.js";
import { THEMES, applyTheme, changeSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { termsWords } from "./narration.js";

/**
 * @typedef {import("../protocol.js").App} App
 * @typedef {import("../protocol.js").State} State
 * @typedef {import("../protocol.js").Match} Match
 * @typedef {import("../protocol.js").Action} Action
 */

/**
 * Shows a sheet in place of any other, until it is closed.
 * @param {HTMLElement} parent
 * @param {string} title
 * @param {(close: () => void) => HTMLElement[]} content
 */
function sheet(parent, title, content) {
  const dialog = html("dialog", { "aria-label": title });
  const close = () => dialog.close();
  const dismiss = button("dismiss", close, icon("close"));
  dismiss.setAttribute("aria-label", say("close"));
  dialog.append(html("div", {}, html("header", {}, html("h2", {}, title), dismiss), ...content(close)));
  dialog.addEventListener("click", ({ target }) => target === dialog && close());
  dialog.addEventListener("close", () => dialog.remove());
  parent.appendChild(dialog).showModal();
}

/** @param {string} key @param {boolean} checked @param {(on: boolean) => void} onChange */
function toggle(key, checked, onChange) {
  const input = Object.assign(html("input", { type: "checkbox", role: "switch" }), { checked });
  input.addEventListener("change", () => onChange(input.checked));
  return html("label", { class: "toggle" }, say(key), input);
}

function themes() {
  const choices = THEMES.map((theme) => {
    const input = html("input", { type: "radio", name: "theme" });
    input.checked = document.documentElement.dataset.theme === theme;
    input.addEventListener("change", () => {
      changeSettings({ theme });
      applyTheme(theme);
    });
    return html("label", { "data-theme": theme }, input, say(`theme-${theme}`));
  });
  return html("div", { class: "themes", role: "radiogroup", "aria-label": say("theme") }, ...choices);
}

/** @param {App} app @param {import("../protocol.js").Preferences} preferences */
function preferenceToggles(app, preferences) {
  const chosen = { ...preferences };
  const prefer = (/** @type {object} */ change) =>
    app.send({ type: "prefer", preferences: Object.assign(chosen, change) });
  return [
    toggle("auto-roll", chosen.autoRoll, (autoRoll) => prefer({ autoRoll })),
    toggle("check-turn", chosen.confirm, (confirm) => prefer({ confirm })),
  ];
}

/**
 * @param {HTMLElement} parent
 * @param {App} app
 * @param {State} state
 * @param {Match} match
 * @param {(action: Action) => void} act
 */
export function openMenu(parent, app, state, match, act) {
  /** @type {(close: () => void, key: string, press: () => void, style?: string) => HTMLElement} */
  const item = (close, key, press, style = "") => button(style, () => (close(), press()), say(key));
  const may = (/** @type {Action} */ action) => match.allowed.includes(action);
  const isPlayer = state.seat !== null;

  const askToResign = () =>
    sheet(parent, say("resign"), (close) => [
      html(
        "p",
        {},
        say("resign-question", {
          name: named(state.players[1 - (state.seat ?? 0)]),
          points: say("points-n", { n: match.resignCost }),
        }),
      ),
      item(close, "confirm", () => act("resign"), "danger"),
      ...(may("offerPoint") ? [item(close, "offer-point", () => act("offerPoint"))] : []),
      ...(may("resignMatch") ? [item(close, "resign-match", () => act("resignMatch"))] : []),
    ]);

  sheet(parent, termsWords(state.terms), (close) => {
    const other = document.documentElement.lang === "ar" ? "en" : "ar";
    const places = [
      isPlayer && item(close, "games", app.openList),
      item(close, "other-language", () => app.changeLanguage(other)),
    ];
    const endings = [
      may("cancel") && item(close, "cancel", () => act("cancel")),
      may("offerPoint") && item(close, "offer-point", () => act("offerPoint")),
      may("resign") && item(close, "resign", askToResign, "danger"),
    ];
    const row = (/** @type {(HTMLElement | false)[]} */ items) =>
      html("div", { class: "row" }, ...items.filter((one) => one !== false));
    return [
      row(places),
      themes(),
      toggle("sound", !settings.muted, (on) => changeSettings({ muted: !on })),
      ...(isPlayer ? preferenceToggles(app, state.preferences) : []),
      row(endings),
      commitmentLine(state.commitment),
    ];
  });
}

/** @param {string} commitment */
export const commitmentLine = (commitment) =>
  html("p", { class: "small-print" }, say("commitment"), html("code", { dir: "ltr" }, commitment));
