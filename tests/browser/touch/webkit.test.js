// A few turns in WebKit, in Arabic. A first roll always leaves a choice, and can be played from 24.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Bot, beginGame, linkFor } from "./bot.js";
import { Telegram } from "./telegram.js";
import { eventually } from "./waiting.js";
import { WebKit, isInstalled } from "./webkit.js";

const skip = !isInstalled && !process.env.MAHBOUSA_REQUIRE_WEBKIT && "WebKitWebDriver or xvfb-run is not installed";

test(
  "in WebKit, turns are played by tapping and dragging, Back closes the menu, and the dice are checked",
  { skip },
  async (t) => {
    const [telegram, webkit] = [new Telegram(), new WebKit()];
    const bot = new Bot(telegram);
    t.after(() => bot.remove().finally(() => (telegram.stop(), webkit.stop())));
    await telegram.start();
    await Promise.all([bot.start(), webkit.start()]);
    const { group, host, friend } = await beginGame(telegram);
    const tap = async (label) => webkit.press(await webkit.find("button:enabled:not([aria-disabled])", label));
    const point = (number, state = "") => webkit.find(`[data-point="${number}"][style]${state}`);
    const mayRoll = () => webkit.evaluate(() => globalThis.document.querySelector(".primary:enabled") !== null);

    const tapped = new Set();
    const playInChat = async () => {
      const board = telegram.posts.findLast((post) => post.chat === group && post.text.includes(`id=${friend.id}`));
      const key = board?.buttons.find(({ text }) => /Roll|\d\/\w/.test(text));
      if (key && !tapped.has(key.callback_data)) await telegram.tap(board, friend, key);
      tapped.add(key?.callback_data);
      return mayRoll();
    };

    await webkit.goto(await linkFor(telegram, host));
    await tap(/Menu/);
    await tap(/العربية/);
    await webkit.find("html[dir=rtl] .plate.on-turn");
    let atHome = 15;
    for (const isDragged of [false, true]) {
      await eventually("the turn", playInChat);
      await tap(/رمي النرد/);
      const [high, low] = (await webkit.find(".status", /دورك: /)).text.match(/\d/g).map(Number);
      for (const die of high === low ? [high, high, high, high] : [high, low]) {
        const [from, to] = [await point(24, ".movable"), await point(24 - die)];
        if (isDragged) await webkit.press(from, { x: from.x - 12, y: from.y + 12 }, to);
        else for (const place of [from, to]) await webkit.press(place);
        await webkit.find('[data-point="24"]', RegExp(`: ${--atHome} `));
      }
      await webkit.find(".plate.far.on-turn");
    }

    await tap(/القائمة/);
    await webkit.find("dialog");
    await webkit.back();
    await eventually("the menu to close", () => webkit.evaluate(() => !globalThis.document.querySelector("dialog")));
    for (const label of [/القائمة/, /انسحاب/, /تأكيد/]) await tap(label);
    assert.match((await webkit.find(".verdict.fair")).text, /تم فحص النرد/);
  },
);
