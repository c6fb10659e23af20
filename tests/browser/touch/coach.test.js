// Lessons and puzzles on the touch board.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser } from "../demo.js";
import { Bot } from "./bot.js";
import { Player } from "./player.js";
import { Telegram, newPerson } from "./telegram.js";
import { eventually } from "./waiting.js";

const telegram = new Telegram();
const bot = new Bot(telegram);
let browser;

before(async () => {
  await telegram.start();
  [browser] = await Promise.all([launchBrowser(), bot.start()]);
});

after(async () => {
  await Promise.all([browser?.close(), bot.remove()]);
  telegram.stop();
});

/** Plays the steps that a text gives, such as `13/8(2), 6/off`. */
async function play(player, text) {
  for (const [, from, to, times = 1] of text.matchAll(/(\d+)\/(\d+|off)(?:\((\d)\))?/g)) {
    for (let time = 0; time < Number(times); time++) {
      await player.point(from).tap();
      await player.point(to).tap();
    }
  }
}

test("a lesson that was begun in the chat goes on by touch, and a puzzle is judged and played on from there", async () => {
  const salma = newPerson("سلمى");
  await telegram.say(salma.id, salma, "/learn");
  await telegram.say(salma.id, salma, "/move 24 18");
  await telegram.say(salma.id, salma, "/open");
  const link = await eventually("a link", () => telegram.posts.flatMap(({ buttons }) => buttons).find(({ url }) => url));
  const player = await Player.open(browser, link.url);
  await player.drag(18, 15);
  await player.button("Next lesson").tap();
  await player.sees("lesson 2 of");
  await play(player, "24/19 24/21");
  await player.sees("That moved two checkers");
  await eventually("the chat to follow", () => telegram.posts.some(({ text }) => text.includes("two checkers")));

  await player.button("Close").tap();
  await player.button("Puzzle").tap();
  await player.sees("Find the best play");
  const posed = await player.position();
  assert.equal(await player.page.locator(".arrow").count(), 0);
  await player.button("Show me").tap();
  await player.page.locator(".arrow.better").first().waitFor();
  await play(player, (await player.page.locator(".task").innerText()).match(/^Best: .*/m)[0]);
  await player.sees("is the best play");
  await player.button("Play on").tap();
  await player.sees(/The computer (played|could not play)/);
  await player.button("Next puzzle").tap();
  await player.sees("Find the best play");
  assert.notDeepEqual(await player.position(), posed);
  await player.close();
});
