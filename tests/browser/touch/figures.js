// The touch board's figures that need a browser: `npm run bench`. It fails if a target is missed.

/* global document, requestAnimationFrame */

import assert from "node:assert/strict";
import { launchBrowser } from "../demo.js";
import { Bot, beginGame, linkFor } from "./bot.js";
import { Player } from "./player.js";
import { Telegram } from "./telegram.js";
import { Wire } from "./wire.js";

const DELAY = 300;
const STEPS = Number(process.argv[2] ?? 100);

/** Runs in the page. For each touch that lands a checker, notes whether the next frame has it on its way, and when. */
function noteFrames() {
  const places = () => [...document.querySelectorAll(".checker")].map(({ style }) => style.transform).join();
  const onClick = ({ target, timeStamp }) => {
    if (!target.matches(".point.landing")) return;
    const before = places();
    requestAnimationFrame(() => globalThis.noteStep(places() !== before, performance.now() - timeStamp));
  };
  document.addEventListener("click", onClick, true);
}

async function ownMoves(browser, telegram) {
  const steps = [];
  const prepare = async (page) => {
    await new Wire({ delay: DELAY }).attach(page);
    await page.exposeFunction("noteStep", (moved, milliseconds) => steps.push({ moved, milliseconds }));
    await page.addInitScript(noteFrames);
  };
  while (steps.length < STEPS) {
    const { host, friend } = await beginGame(telegram);
    const links = [await linkFor(telegram, host), await linkFor(telegram, friend)];
    const open = (link) => Player.open(browser, link, { prepare, reducedMotion: "no-preference" });
    const players = await Promise.all(links.map(open));
    // One player acts at a time, so each is asked whether they can before the benchmark waits for them.
    for (let isOn = true; isOn && steps.length < STEPS; ) {
      for (const player of players) if (await player.canAct()) isOn &&= await player.act(false);
    }
    await Promise.all(players.map((player) => player.close()));
  }
  const shown = steps.filter(({ moved }) => moved).length;
  const times = steps.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
  const percentile = (percent) => times[Math.ceil((times.length * percent) / 100) - 1].toFixed(1);
  console.log(`steps in the next frame, with ${DELAY} ms of delay each way: ${shown} of ${steps.length}`);
  console.log(`from the touch to that frame: median ${percentile(50)} ms, 99th percentile ${percentile(99)} ms`);
  assert.equal(shown, steps.length);
}

async function firstLoad(browser, telegram) {
  const { host } = await beginGame(telegram);
  const player = await Player.open(browser, await linkFor(telegram, host));
  await player.button("Menu").tap();
  await player.button("العربية").tap();
  await player.button("القائمة").waitFor();
  const sizes = await player.page.evaluate(() => performance.getEntries().flatMap((one) => one.transferSize ?? []));
  const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
  console.log(`the first load, with the font and both languages: ${kilobytes.toFixed(0)} KB in ${sizes.length} files`);
  assert.ok(kilobytes < 150);
  await player.close();
}

const telegram = new Telegram();
const bot = new Bot(telegram);
await telegram.start();
const browser = await launchBrowser();
try {
  await bot.start();
  await firstLoad(browser, telegram);
  await ownMoves(browser, telegram);
} finally {
  await Promise.all([browser.close(), bot.remove()]);
  telegram.stop();
}
