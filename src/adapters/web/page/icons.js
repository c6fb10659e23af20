// The buttons' pictures, as strokes on a grid of 24.

import { svg } from "./elements.js";

const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  finish: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  review: "M4 4v16h16M8 15l4-6 3 3 5-6",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  close: "M6 6l12 12M18 6 6 18",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  checked: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  warning: "M12 3 2 20h20zM12 10v4M12 17v.1",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
