// The page's wording, which the server makes from the locale files.

/** @type {Record<string, string | string[]>} */
let words = {};

/** @param {string} lang */
export async function loadWords(lang) {
  const response = await fetch(`words/${lang}.json`);
  words = await response.json();
  Object.assign(document.documentElement, { lang, dir: lang === "ar" ? "rtl" : "ltr" });
  document.title = say("title");
}

/**
 * A message with its arguments put in. One that has a form for each number takes that number as `n`.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const entry = words[key];
  const pattern = Array.isArray(entry) ? entry[Number(values.n)] : entry;
  if (pattern === undefined) throw new Error(`no wording for ${key}`);
  return pattern.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * A text that the server has worded, in the page's language.
 * @param {Partial<Record<string, string>>} wording By the code of each language.
 */
export const worded = (wording) => wording[document.documentElement.lang] ?? "";

/**
 * Keeps a name from reordering the line round it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/**
 * Keeps a move, a roll or a score in its order inside Arabic.
 * @param {string} text
 */
export const leftToRight = (text) => (document.dir === "rtl" ? `\u2066${text}\u2069` : text);

/** @param {number} share From 0 to 1. */
export const percent = (share) => leftToRight(`${Math.round(100 * share)}%`);
