// A screen that has only something to say.

import { picture, use } from "./board/shapes.js";
import { html } from "./elements.js";
import { say } from "./words.js";

export const emblem = () => html("div", { class: "emblem" }, picture(156, use("rosette")));

/**
 * @param {string} text
 * @param {HTMLElement[]} more
 */
export const notice = (text, ...more) =>
  html(
    "main",
    { class: "notice" },
    emblem(),
    html("h1", {}, say("title")),
    html("p", { role: "status" }, text),
    ...more,
  );
