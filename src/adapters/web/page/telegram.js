// What the page says to Telegram, and hears from it, when it runs as a Mini App.

import { appVersion, proof } from "./launch.js";

export const isMiniApp = proof !== undefined && "telegram" in proof;

export const canSendPrepared = isMiniApp && !(appVersion < 8);

/** @type {any} */
const host = window;
/** @type {Map<string, (data: Record<string, unknown>) => void>} */
const listeners = new Map();

/** @param {string} eventType @param {object} [eventData] */
export function tellTelegram(eventType, eventData = {}) {
  if (!isMiniApp) return;
  if (host.TelegramWebviewProxy) host.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/** @param {string} eventType @param {(data: Record<string, unknown>) => void} listener The only one for it. */
export function hearTelegram(eventType, listener) {
  listeners.set(eventType, listener);
}

/** @param {string} eventType @param {Record<string, unknown> | null} [eventData] */
const receiveEvent = (eventType, eventData) => listeners.get(eventType)?.(eventData ?? {});

/** @param {string} eventType @param {string} name Of the variables in page.css, which adds the two areas up. */
function followInsets(eventType, name) {
  hearTelegram(eventType, (insets) => {
    for (const side of ["top", "right", "bottom", "left"]) {
      document.documentElement.style.setProperty(`--${name}-${side}`, `${Number(insets[side]) || 0}px`);
    }
  });
}

export function startMiniApp() {
  // Android calls the first, and iOS and Desktop only the second. Telegram Web sends messages.
  host.Telegram = { WebView: { receiveEvent } };
  host.TelegramGameProxy = { receiveEvent };
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || typeof data !== "string" || !data.startsWith("{")) return;
    const { eventType, eventData } = JSON.parse(data);
    receiveEvent(eventType, eventData);
  });
  followInsets("safe_area_changed", "device");
  followInsets("content_safe_area_changed", "telegram");
  tellTelegram("web_app_ready");
  tellTelegram("web_app_expand");
  // Without this, dragging a checker down closes the app.
  tellTelegram("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  tellTelegram("web_app_request_safe_area");
  tellTelegram("web_app_request_content_safe_area");
}
