// Joins the page's parts to each other and to the server.

import { Composer } from "./composer.js";
import { byId, make, suggestion } from "./elements.js";
import { Log } from "./log.js";
import { Seats } from "./seats.js";
import { handIn, setLang, setup, watch } from "./server.js";

const TOAST_MILLISECONDS = { least: 1200, perCharacter: 60 };

const seats = new Seats();
const composer = new Composer(send);
const log = new Log(
  {
    command: (name) => send(name),
    copy: (text) => navigator.clipboard.writeText(text).then(() => toast(setup.words["demo-copied"])),
    reply: (entry) => composer.replyTo(entry),
    tap: (entry, key) =>
      deliver("/tap", { player: seats.tapper(entry, key), chat: entry.chat, message: entry.id, data: key.data }),
  },
  open,
);
let toastTimer = 0;
/** By chat. @type {Record<number, string>} */
let langs = {};

/** @param {string} text */
function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  const { least, perCharacter } = TOAST_MILLISECONDS;
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), least + perCharacter * text.length);
}

/** Says whether the input arrived. @param {"/send" | "/tap"} path @param {object} input */
async function deliver(path, input) {
  const answer = await handIn(path, input).catch(() => null);
  toast(answer?.toast ?? setup.words["demo-offline"]);
  if (answer?.link) window.open(answer.link, "_blank", "noopener");
  if (answer?.chat) open(answer.chat);
  return answer !== null;
}

/** @param {string} text @param {number | null} replyTo @param {number} player */
function send(text, replyTo = null, player = seats.player) {
  return deliver("/send", { player, chat: log.chat, text, replyTo });
}

/** @param {number} chat */
function open(chat) {
  seats.enter(chat);
  composer.reset();
  log.open(chat);
  translate();
}

/** What to send first. @param {boolean} inGroup */
function introduce(inGroup) {
  const { words, players } = setup;
  /** @param {string} text @param {number} [player] */
  const offer = (text, player) => {
    const command = setup.commands.find(({ name }) => text.split(" ")[0] === `/${name}`);
    return suggestion(text, command?.description ?? "", () => send(text, null, player));
  };
  byId("intro").replaceChildren(
    make("p", {}, words[inGroup ? "demo-intro-group" : "demo-intro-private"]),
    offer("/open"),
    inGroup ? offer(`/newgame @${players[1].handle}`, players[0].id) : offer("/invite"),
    offer("/solo"),
    ...(inGroup ? [offer("/tournament knockout")] : [offer("/learn"), offer("/puzzle")]),
    offer("/help"),
    offer(setup.lang === "ar" ? "/lang en" : "/lang ar"),
  );
}

/** The bot hears nothing in the friends' own chat but its name. */
function introduceFriends() {
  const { words, bot } = setup;
  const challenge = suggestion(`@${bot.handle}`, words["demo-challenge"], () => send(`@${bot.handle}`));
  byId("intro").replaceChildren(make("p", {}, words["demo-intro-friends"]), challenge);
}

/** Puts the frame into the open chat's language. */
function translate() {
  setLang(langs[log.chat]);
  const { words, group, friends, bot } = setup;
  byId("title").textContent = { [group.id]: group.name, [friends]: words["demo-friends"] }[log.chat] ?? bot.name;
  if (log.chat === friends) introduceFriends();
  else introduce(log.chat === group.id);
  for (const part of [seats, composer, log]) part.translate();
  Object.assign(document.documentElement, { lang: setup.lang, dir: setup.lang === "ar" ? "rtl" : "ltr" });
  document.title = words["demo-title"];
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    const [text, label] = [element.getAttribute("data-text"), element.getAttribute("data-label")];
    if (text) element.textContent = words[text];
    if (label) element.ariaLabel = words[label];
  }
}

watch(
  (update) => {
    langs = update.langs;
    if (byId("phone").hidden) open(log.chat);
    else if (langs[log.chat] !== setup.lang) translate();
    byId("phone").hidden = false;
    log.apply(update);
    update.changed.toSorted((one, other) => one.revision - other.revision).forEach((entry) => seats.notice(entry));
  },
  (online) => (byId("offline").hidden = online),
);
