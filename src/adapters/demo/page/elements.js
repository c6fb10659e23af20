// Finding and making elements. A string only ever becomes a text node.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false | null | undefined)[]} children Those that are not there are left out.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Gives an element a person's colour.
 * @template {HTMLElement} Element
 * @param {number} person
 * @param {Element} element
 */
export function voiced(person, element) {
  element.dataset.person = String(person);
  return element;
}

/**
 * Makes a run of text act as a button. A real one could not wrap, or keep its place in a line of mixed directions.
 * @param {HTMLElement} element
 * @param {() => void} action
 */
export function pressable(element, action) {
  Object.assign(element, { role: "button", tabIndex: 0, onclick: action });
  element.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
  };
  return element;
}

/** @param {string} command @param {string} description @param {() => void} onclick */
export function suggestion(command, description, onclick) {
  const parts = [make("span", {}, description), make("b", { dir: "ltr" }, command)];
  return make("button", { type: "button", className: "suggestion", onclick }, ...parts);
}
