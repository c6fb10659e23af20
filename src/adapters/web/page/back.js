// What Back closes, be it Telegram's button or the browser's: a sheet, a review, or a screen that another led to.

import { hearTelegram, isMiniApp, tellTelegram } from "./telegram.js";

/** @type {(() => void)[]} The innermost is last. */
const layers = [];
/** Whether the page itself is stepping back through the history, which takes a moment. */
let isRewinding = false;
let address = location.pathname + location.search + location.hash;

/** How many layers were open when the page was reloaded. */
export const depthBeforeReload = isMiniApp ? 0 : (history.state?.depth ?? 0);

/**
 * @param {() => void} close Called if Back is pressed while this is the innermost layer.
 * @returns {() => void} To call once the layer has been closed in any other way.
 */
export function onBack(close) {
  const layer = () => close();
  layers.push(layer);
  queueMicrotask(offerBack);
  return () => {
    if (layers.includes(layer)) layers.splice(layers.indexOf(layer), 1);
    queueMicrotask(offerBack);
  };
}

/**
 * Makes a reload come back to this game, or to the list.
 * @param {string | null} game
 */
export function rememberGame(game) {
  address = location.pathname + (game ? `?game=${encodeURIComponent(game)}` : "") + location.hash;
  queueMicrotask(offerBack);
}

/** A browser's history gets an entry for each layer. A Mini App's gets none, since Telegram Web shares it. */
function offerBack() {
  tellTelegram("web_app_setup_back_button", { is_visible: layers.length > 0 });
  if (isRewinding) return;
  const [wanted, depth] = isMiniApp ? [0, 0] : [layers.length, history.state?.depth ?? 0];
  isRewinding = depth > wanted;
  if (isRewinding) return history.go(wanted - depth);
  history.replaceState({ depth }, "", address);
  for (let next = depth + 1; next <= wanted; next++) history.pushState({ depth: next }, "", address);
}

/** @param {number} depth */
function closeDownTo(depth) {
  while (layers.length > Math.max(0, depth)) layers.pop()?.();
  offerBack();
}

hearTelegram("back_button_pressed", () => closeDownTo(layers.length - 1));
addEventListener("popstate", ({ state }) => {
  // An entry that is not ours is a new link, which is about to be loaded.
  if (!state) return;
  const depth = isRewinding ? layers.length : state.depth;
  isRewinding = false;
  closeDownTo(depth);
});
