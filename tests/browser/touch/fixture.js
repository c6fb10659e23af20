// One bot and one browser for a file of tests. The pages that a test opens are closed after it.

import { after, afterEach, before } from "node:test";
import { launchBrowser } from "../demo.js";
import { Bot, beginGame, linkFor } from "./bot.js";
import { Player, moverFirst } from "./player.js";
import { Telegram } from "./telegram.js";
import { Wire } from "./wire.js";

export const telegram = new Telegram();
export const bot = new Bot(telegram);
const opened = [];
let browser;

before(async () => {
  await telegram.start();
  [browser] = await Promise.all([launchBrowser(), bot.start()]);
});

afterEach(() => Promise.all(opened.splice(0).map((player) => player.close())));

after(async () => {
  await Promise.all([browser?.close(), bot.remove()]);
  telegram.stop();
});

export async function open(url, device) {
  opened.push(await Player.open(browser, url, device));
  return opened.at(-1);
}

/** The pages of a new game's players, the one who starts first. Each has its `person`, and can `say` things in the chat. */
export async function table(options, device) {
  const { group, host, friend } = await beginGame(telegram, options);
  const players = [];
  for (const person of [host, friend]) {
    const say = (text) => telegram.say(group, person, text);
    players.push(Object.assign(await open(await linkFor(telegram, person), device), { person, say }));
  }
  return moverFirst(...players);
}

/** The same, with a `wire` on each page. */
export async function wiredTable(options, prepare, device) {
  const wires = new Map();
  const attach = async (page) => {
    wires.set(page, new Wire());
    await Promise.all([wires.get(page).attach(page), prepare?.(page)]);
  };
  const players = await table(options, { ...device, prepare: attach });
  return players.map((player) => Object.assign(player, { wire: wires.get(player.page) }));
}

export const stands = (player, point, label) => player.point(point).and(player.page.getByLabel(label)).waitFor();

export async function fromMenu(player, ...names) {
  for (const name of ["Menu", ...names]) await player.button(name).last().tap();
}

/** Waits until no sheet is open. */
export const uncovered = (player) => player.page.getByRole("dialog").waitFor({ state: "detached" });
