// Making elements. Text goes in as text, so nothing in a name can act as markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} style Its classes.
 * @param {() => void} onPress
 * @param {Child[]} children
 */
export function button(style, onPress, ...children) {
  const element = html("button", { type: "button", class: style }, ...children);
  element.addEventListener("click", () => element.hasAttribute("aria-disabled") || onPress());
  return element;
}

/** A second tap that comes this soon is part of a double tap, in milliseconds. */
export const DOUBLE_TAP = 600;

/**
 * Makes a button that has just appeared deaf to a tap that was meant for what stood there before.
 * @param {HTMLButtonElement} element
 */
export function unhurried(element) {
  element.setAttribute("aria-disabled", "true");
  setTimeout(() => element.removeAttribute("aria-disabled"), DOUBLE_TAP);
  return element;
}

/**
 * Leaves the same text alone, since a screen reader reads out whatever is written to a live region.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element */
function fit(element) {
  element.classList.remove("long");
  element.classList.toggle("long", element.scrollHeight > element.clientHeight + 2);
}

/**
 * The same for a box of a fixed size, in which a long text is set smaller.
 * @param {Element} element
 * @param {string} text
 */
export function fitText(element, text) {
  if (element.textContent === text) return;
  element.textContent = text;
  element.classList.add("fitted");
  requestAnimationFrame(() => fit(element));
}

addEventListener("resize", () => document.querySelectorAll(".fitted").forEach(fit));
