// A line that is shown for a moment.

const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
let timer = 0;

/** @param {string} text */
export function toast(text) {
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), 3500);
}
