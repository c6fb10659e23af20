// What the page remembers. A browser may refuse storage, as some do inside a frame, and then it remembers nothing.

const PREFIX = "mahbousa:";
const KEPT_MILLISECONDS = 180 * 24 * 3600 * 1000;

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} name
 * @param {Area} [area]
 * @returns {any} `undefined` if there is none.
 */
export function load(name, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + name) ?? "{}").value;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value `undefined` removes it.
 * @param {Area} [area]
 * @returns {boolean} Whether it was kept.
 */
export function save(name, value, area = "localStorage") {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, JSON.stringify({ value, at: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

/** Drops what was noted about games that have not been opened for half a year. */
export function forgetOldGames() {
  try {
    for (const [name, text] of Object.entries(localStorage)) {
      const isOld = name.startsWith(`${PREFIX}game:`) && JSON.parse(text).at < Date.now() - KEPT_MILLISECONDS;
      if (isOld) localStorage.removeItem(name);
    }
  } catch {
    // There is no storage to tidy.
  }
}
