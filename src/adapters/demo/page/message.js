// Draws one message.

import { make, pressable, voiced } from "./elements.js";
import { nameOf, setup } from "./server.js";

/**
 * @import { Entry, Key, Piece } from "./server.js"
 *
 * @typedef {object} Actions
 * @property {(command: string) => void} command
 * @property {(text: string) => void} copy
 * @property {(entry: Entry) => void} reply
 * @property {(entry: Entry, key: Key) => void} tap
 */

/** Splitting by it leaves the commands at the odd places. */
const COMMAND = /(?<![\w/])(\/[a-z]+(?:@\w+)?)(?![\w/])/i;
const NEW_TAB = { target: "_blank", rel: "noreferrer" };

/** @param {Piece[]} pieces */
const plain = (pieces) => pieces.map((piece) => piece.text).join("");

/**
 * @param {Entry} entry
 * @param {Entry | undefined} original The message that it replies to.
 * @param {HTMLElement | undefined} before Its element before this edit.
 * @param {Actions} actions
 */
export function drawMessage(entry, original, before, actions) {
  const reply = make("button", { type: "button", onclick: () => actions.reply(entry) }, setup.words["demo-reply"]);
  const bubble = make(
    "div",
    { className: "bubble" },
    make("div", { className: "byline" }, make("b", {}, nameOf(entry.author)), reply),
    original && drawQuote(original),
    drawFile(entry, before),
    drawText(entry.text, actions),
    entry.smallPrint.length > 0 && drawSmallPrint(entry.smallPrint, actions),
  );
  const drawRow = (/** @type {Key[]} */ row) =>
    make("div", { className: "keys" }, ...row.map((key) => drawKey(key, () => actions.tap(entry, key))));
  const message = make("article", { className: "message" }, bubble, ...entry.rows.map(drawRow));
  message.classList.toggle("typed", entry.author !== setup.bot.id);
  message.classList.toggle("wide", entry.rows.length > 0 || entry.file !== null);
  message.classList.toggle("board", entry.rows.length > 0 && bubble.querySelector("img") !== null);
  message.dataset.revision = String(entry.revision);
  return voiced(entry.author, message);
}

/** @param {Entry} entry */
export function drawQuote(entry) {
  const parts = [make("b", {}, nameOf(entry.author)), make("p", { dir: "auto" }, plain(entry.text))];
  return voiced(entry.author, make("div", { className: "quote" }, ...parts));
}

/** @param {Entry} entry @param {HTMLElement | undefined} before */
function drawFile({ file, id, revision }, before) {
  if (!file) return null;
  const url = `/files/${id}?revision=${revision}`;
  if (!file.mediaType.startsWith("image/")) {
    return make("a", { className: "download", href: url, download: file.name, dir: "ltr" }, `📄 ${file.name}`);
  }
  // The old element keeps showing its picture until the new one has loaded, so the board never blinks.
  return Object.assign(before?.querySelector("img") ?? new Image(), { src: url, alt: file.description });
}

/** @param {Piece[]} pieces @param {Actions} actions */
function drawText(pieces, actions) {
  return make("p", { className: "text" }, ...pieces.flatMap((piece) => drawPiece(piece, actions)));
}

/** @param {Piece} piece @param {Actions} actions @returns {(Node | string)[]} */
function drawPiece({ style, text, url }, actions) {
  const command = (/** @type {string} */ name) =>
    pressable(make("span", { className: "command" }, name), () => actions.command(name));
  switch (style) {
    case "bold":
      return [make("b", {}, text)];
    case "code":
      return [pressable(make("code", { dir: "ltr" }, text), () => actions.copy(text))];
    case "mention":
      return [make("span", { className: "mention" }, text)];
    case "link":
      return [make("a", { href: url ?? "", ...NEW_TAB }, text)];
    case "plain":
      return text.split(COMMAND).map((part, place) => (place % 2 ? command(part) : part));
  }
}

/** Folded under its first line. @param {Piece[]} pieces @param {Actions} actions */
function drawSmallPrint(pieces, actions) {
  const summary = make("summary", {}, plain(pieces).split("\n")[0]);
  return make("details", { className: "small-print" }, summary, drawText(pieces, actions));
}

/** @param {Key} key @param {() => void} onclick */
function drawKey({ label, url, tone, player }, onclick) {
  const text = make("bdi", {}, label);
  if (url) return make("a", { href: url, ...NEW_TAB }, text, "↗");
  const whose = player !== null && voiced(player, make("small", {}, nameOf(player)));
  const key = make("button", { type: "button", className: tone ?? "" }, text, whose);
  key.onclick = () => key.ariaDisabled === "true" || onclick();
  return key;
}
