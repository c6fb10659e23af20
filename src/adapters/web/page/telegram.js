// What the page says to Telegram, and hears from it, when it runs as a Mini App.

import { proof } from "./launch.js";

export const isMiniApp = proof !== undefined && "telegram" in proof;

/** @type {any} */
const host = window;

/** @param {string} eventType @param {object} [eventData] */
export function tellTelegram(eventType, eventData = {}) {
  if (!isMiniApp) return;
  if (host.TelegramWebviewProxy) host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/** @param {(visible: boolean) => void} onVisibility Telegram can minimise the app without hiding its document. */
export function startMiniApp(onVisibility) {
  /** @param {string} eventType @param {any} eventData */
  const receiveEvent = (eventType, eventData) => {
    if (eventType === "visibility_changed") onVisibility(Boolean(eventData.is_visible));
    if (eventType !== "safe_area_changed") return;
    for (const side of ["left", "right", "bottom"]) {
      document.documentElement.style.setProperty(`--safe-${side}`, `${Number(eventData[side]) || 0}px`);
    }
  };
  host.Telegram = { WebView: { receiveEvent } };
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || typeof data !== "string" || !data.startsWith("{")) return;
    const { eventType, eventData } = JSON.parse(data);
    receiveEvent(eventType, eventData);
  });
  tellTelegram("web_app_ready");
  tellTelegram("web_app_expand");
  // Without this, dragging a checker down closes the app.
  tellTelegram("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  tellTelegram("web_app_request_safe_area");
}
