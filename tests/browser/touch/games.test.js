// Whole games by touch. Each holds for any dice. They run at once, since a game often waits for its own pace.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { sign } from "@tma.js/init-data-node";
import { Demo, launchBrowser } from "../demo.js";
import { Bot, beginGame, linkFor } from "./bot.js";
import { PHONE, Player, assertSameEnd, moverFirst } from "./player.js";
import { Postgres, programs } from "./postgres.js";
import { TOKEN, Telegram } from "./telegram.js";
import { eventually } from "./waiting.js";

const browser = await launchBrowser();
after(() => browser.close());

/** A Telegram and a bot for this test alone. */
async function serve(t) {
  const telegram = new Telegram();
  const bot = new Bot(telegram);
  t.after(() => bot.remove().finally(() => telegram.stop()));
  await telegram.start();
  await bot.start();
  return { telegram, bot, openFor: async (person) => Player.open(browser, await linkFor(telegram, person)) };
}

/** Every step that the player made is in the page's list of turns once, in order, among those that played themselves. */
async function assertNothingLostOrDoubled(player, name) {
  const lines = await player.page.getByRole("log").getByRole("listitem").allTextContents();
  const chosen = lines.filter((line) => line.includes(name) && line.includes(" played "));
  const runs = chosen.flatMap((line) => [...line.matchAll(/(\d+\/(?:\d+|off))(?: ?[×(](\d))?/g)]);
  const recorded = runs.flatMap(([, step, times]) => Array(Number(times ?? 1)).fill(step));
  // A step that pins the mother ends the game, and the bot plays the rest of that roll.
  for (const gesture of player.steps.slice(0, -3)) {
    const [from, to] = gesture.split("/");
    // One gesture may take a checker over several dice.
    for (let at = from; at !== to; at = recorded.shift().split("/")[1]) {
      assert.equal(recorded[0]?.split("/")[0], at, `${player.steps} against ${chosen}`);
    }
  }
  assert.ok(recorded.length <= 3 * 4, `${recorded} were never played`);
}

async function betweenTwoPages(t) {
  const demo = new Demo();
  t.after(() => demo.remove());
  await demo.start();
  const chat = await (await browser.newContext(PHONE)).newPage();
  await chat.goto(demo.url.href);
  await chat.locator("#intro button", { hasText: "/newgame @omar" }).click();
  await chat.locator(".keys button", { hasText: "قبول" }).click();
  const opened = async (label) => {
    const keys = chat.locator(".keys > *", { hasText: label });
    const seen = await keys.count();
    await chat.locator(".keys button", { hasText: "المزيد" }).click();
    const key = keys.nth(seen);
    return new Player((await Promise.all([chat.context().waitForEvent("page"), key.click()]))[0]);
  };
  const players = [];
  for (const name of ["سلمى", "عمر"]) {
    await chat.locator(".keys", { hasText: "المزيد" }).waitFor();
    await chat.locator("#seats button", { hasText: name }).click();
    players.push(await opened("فتح الطاولة"));
    await players.at(-1).page.locator(".plate.near", { hasText: name }).waitFor();
  }
  const [[salma, omar], spectator] = [players, await opened("مشاهدة")];
  await chat.close();

  await Promise.all(players.map((player) => player.playToTheEnd(false)));
  await assertSameEnd(salma, omar);
  await spectator.page.locator(".verdict").waitFor();
  assert.deepEqual(await spectator.position(), await salma.position());
  assert.equal(await spectator.button("لعبة أخرى").count(), 0);

  await salma.button("لعبة أخرى").tap();
  await omar.sees("دعوة إلى لعبة أخرى");
  await omar.button("لعبة أخرى").tap();
  await omar.button("قبول").tap();
  const [starter] = await moverFirst(salma, omar);
  assert.match((await starter.position())[0], /^15 /);
  for (const player of [salma, omar, spectator]) await player.close();
}

async function againstTheChat(t) {
  const { telegram, openFor } = await serve(t);
  const { group, host, friend } = await beginGame(telegram);
  const player = await openFor(host);
  let isOver = false;
  const tapInChat = async () => {
    const tapped = new Set();
    const offered = () => {
      const board = telegram.posts.findLast((post) => post.chat === group && post.text.includes(`id=${friend.id}`));
      const key = board?.buttons.find(({ text }) => /Roll|\d\/\w/.test(text));
      return isOver || (key && !tapped.has(key.callback_data) && { board, key });
    };
    for (let next; (next = await eventually("a button in the chat", offered)) !== true;) {
      tapped.add(next.key.callback_data);
      await telegram.tap(next.board, friend, next.key);
    }
  };
  await Promise.all([player.playToTheEnd().finally(() => (isOver = true)), tapInChat()]);
  await telegram.button(group, /Rematch/);
  await assertNothingLostOrDoubled(player, host.first_name);
  await player.page.locator(".verdict.fair").waitFor();
  await player.close();
}

async function throughARestart(t) {
  const { telegram, bot, openFor } = await serve(t);
  const { host, friend } = await beginGame(telegram);
  const players = [await openFor(host), await openFor(friend)];
  const [mover, other] = await moverFirst(...players);
  await mover.act();
  await mover.dice();
  await bot.kill();
  await mover.sees("Offline");
  await mover.act();
  assert.match((await mover.position())[0], /^14 /);
  await bot.start();
  await mover.page.getByText("Offline").waitFor({ state: "hidden" });

  const restartInPlay = async () => {
    while (mover.steps.length < 6 && (await mover.act()));
    // This kill falls wherever play has got to, perhaps between a commit and its answer.
    await Promise.all([mover.playToTheEnd(), bot.kill().then(() => bot.start())]);
  };
  await Promise.all([restartInPlay(), other.playToTheEnd()]);
  await assertSameEnd(...players);
  await assertNothingLostOrDoubled(players[0], host.first_name);
  await assertNothingLostOrDoubled(players[1], friend.first_name);
  for (const player of players) await player.close();
}

async function acrossTwoProcesses(t) {
  const [telegram, postgres, bots] = [new Telegram(), new Postgres(), []];
  t.after(async () => {
    await Promise.all(bots.map((one) => one.remove()));
    await postgres.remove();
    telegram.stop();
  });
  await Promise.all([telegram.start(), postgres.start()]);
  bots.push(...[0, 1].map(() => new Bot(telegram, { DATABASE_URL: postgres.url })));
  for (const one of bots) await one.start();
  const { host, friend } = await beginGame(telegram);
  const players = [];
  for (const [index, person] of [host, friend].entries()) {
    const { pathname, search, hash } = new URL(await linkFor(telegram, person));
    players.push(await Player.open(browser, bots[index].url + pathname + search + hash));
  }
  await Promise.all(players.map((player) => player.playToTheEnd()));
  await assertSameEnd(...players);
  for (const player of players) await player.close();
}

async function asAMiniApp(t) {
  const { telegram, bot } = await serve(t);
  const { host, game } = await beginGame(telegram);
  const told = [];
  const prepare = async (page) => {
    await page.exposeFunction("tellTest", (event, data) => told.push(`${event} ${data}`));
    await page.addInitScript("window.TelegramWebviewProxy = { postEvent: (...event) => tellTest(...event) }");
  };
  const launch = (data) => `${bot.url}/play/#${new URLSearchParams({ tgWebAppData: data, tgWebAppVersion: "9.0" })}`;
  const fields = { user: host, start_param: game, signature: "c2lnbmF0dXJl" };

  const refused = [sign(fields, "1:another-bot", new Date()), sign(fields, TOKEN, new Date(Date.now() - 25 * 3600e3))];
  for (const data of refused) {
    const stranger = await Player.open(browser, launch(data));
    await stranger.sees("sign-in to this page has expired");
    await stranger.close();
  }

  const player = await Player.open(browser, launch(sign(fields, TOKEN, new Date())), { prepare });
  await player.page.locator(".plate.far", { hasText: "Omar" }).waitFor();
  await player.button("Menu").tap();
  await player.button("My games").tap();
  await player.page.getByRole("button", { name: /Omar/ }).waitFor();
  await player.button("Play the computer").tap();
  await player.sees(/^[0-9a-f]{64}$/);
  await player.button("Easy").tap();
  await player.button("Roll").tap();
  await player.button("Hint").tap();
  await player.sees(/24\/\d+.*[+−]\d\.\d\d, win \d+%, gammon/);
  await player.playToTheEnd();
  await player.page.locator(".verdict.fair").waitFor();
  const needed = [
    "web_app_ready {}",
    "web_app_expand {}",
    'web_app_setup_swipe_behavior {"allow_vertical_swipe":false}',
  ];
  for (const event of needed) assert.ok(told.includes(event), event);
  assert.ok(told.some((event) => event.startsWith("web_app_trigger_haptic_feedback")));
  await player.close();
}

describe("a whole game", { concurrency: true }, () => {
  const skip = !programs && !process.env.MAHBOUSA_REQUIRE_POSTGRES && "PostgreSQL is not installed";
  test("between two pages opened from the demo, in Arabic, with a spectator and a rematch", betweenTwoPages);
  test("between a page and the chat's buttons", againstTheChat);
  test("through a kill and a restart, with a step made while the bot is down", throughARestart);
  test("between pages on two processes that share PostgreSQL", { skip }, acrossTwoProcesses);
  test("as a Mini App, against the computer, after opening on the group's game", asAMiniApp);
});
