// How the page behaves, in a turn or two each. A first roll always leaves a choice, and can be played from 24.

/* global document, MutationObserver, requestAnimationFrame, innerWidth, innerHeight */

import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { PATIENCE } from "../demo.js";
import { beginGame, linkFor } from "./bot.js";
import { fromMenu, open, stands, table, telegram, wiredTable } from "./fixture.js";
import { moverFirst } from "./player.js";
import { eventually } from "./waiting.js";
import { Wire } from "./wire.js";

test("a drag takes one checker over two dice, the other page sees it, and Undo takes the drag back", async () => {
  const [mover, other] = await table("", { reducedMotion: "no-preference" });
  await mover.button("Roll").tap();
  const [high, low] = await mover.dice();
  await mover.drag(24, 2);
  await mover.drag(24, 24 - high - low);
  await stands(other, 1 + high + low, /: 1 \w+ checker/);
  await stands(mover, 24, /: 14 /);
  await mover.button("Undo").tap();
  await stands(other, 1, /: 15 /);
  await stands(mover, 24 - high - low, /empty/);
});

test("a move is on the board in the next frame with no answer from the bot, and outlasts a reload", async () => {
  const wire = new Wire();
  const [mover, other] = await table("", { prepare: (page) => wire.attach(page) });
  await mover.button("Roll").tap();
  const [high] = await mover.dice();
  wire.isCut = true;
  await mover.point(24).tap();
  const inNextFrame = await mover.point(24 - high).evaluate(async (point) => {
    point.click();
    await new Promise(requestAnimationFrame);
    const { x, y, width, height } = point.getBoundingClientRect();
    const isThere = (box) => Math.abs(box.x + box.width / 2 - x - width / 2) < 2 && box.y > y && box.y < y + height;
    return [...document.querySelectorAll(".checker")].filter((one) => isThere(one.getBoundingClientRect())).length;
  });
  assert.equal(inNextFrame, 1);
  assert.match((await other.position())[23], /^15 /);
  wire.isCut = false;
  await mover.page.reload();
  await stands(other, 1 + high, /: 1 \w+ checker/);
});

test("a turn can be played by keyboard, and with Check my turn it waits for Confirm", async () => {
  const [mover, other] = await table();
  await mover.button("Menu").tap();
  await mover.page.getByLabel("Check my turn").tap();
  await mover.button("Close").tap();
  await mover.button("Roll").press("Enter");
  const [high, low] = await mover.dice();
  const { keyboard } = mover.page;
  for (const die of high === low ? [high, high, high, high] : [high, low]) {
    await keyboard.press("Enter");
    for (let step = 0; step < die; step++) await keyboard.press("ArrowLeft");
    await keyboard.press("Space");
    if (await mover.button("Confirm").isVisible()) break;
    for (let step = 0; step < die; step++) await keyboard.press("ArrowRight");
  }
  await stands(other, 1, high === low ? /: 11 / : /: 13 /);
  assert.ok(await other.button("Roll").isDisabled());
  await keyboard.press("Enter");
  await other.button("Roll").tap();
  await other.page
    .getByRole("log")
    .getByText(`1/${1 + high}`)
    .waitFor({ state: "attached" });
});

test("it fits each screen in both languages, with a name that stays text, round a board that does not mirror", async () => {
  const name = '<img src="icon.svg"> عبد الرحمن بن محمد';
  const { host } = await beginGame(telegram, "5 1d hints", name);
  const player = await open(await linkFor(telegram, host));
  for (const [direction, switchLanguage] of [["ltr", "العربية"], ["rtl"]]) {
    await player.page.locator(`html[dir=${direction}] .plate.near`, { hasText: "<img src=" }).waitFor();
    for (const [width, height] of [
      [640, 360],
      [1280, 720],
      [360, 640],
    ]) {
      await player.page.setViewportSize({ width, height });
      await player.page.waitForFunction(() => {
        const boxes = [...document.querySelectorAll("button, .plate, .case")].map((one) => one.getBoundingClientRect());
        const fits = ({ left, top, right, bottom, width, height }) =>
          left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1 && Math.min(width, height) >= 26;
        const board = document.querySelector(".case").getBoundingClientRect();
        return boxes.every(fits) && (board.width > 0.97 * innerWidth || board.height > 0.94 * innerHeight);
      });
      assert.ok((await player.point(24).boundingBox()).x > (await player.point(13).boundingBox()).x);
    }
    if (switchLanguage) await fromMenu(player, switchLanguage);
  }
  assert.equal(await player.page.locator("img").count(), 0);
  assert.doesNotMatch(player.page.url(), /key=/);
});

test("no label is cut on the narrowest phone or on its side, in either language", async () => {
  const [player, other] = await wiredTable("5 1d hints");
  for (const one of [player, other]) await one.playTurn();
  await player.hasTurn();
  const cut = () => {
    const isCut = (one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 3;
    const isOutside = ({ right, bottom, left }) => left < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    const all = [...document.querySelectorAll("button:not(.point), .status, label")];
    return all.filter((one) => isCut(one) || isOutside(one.getBoundingClientRect())).map((one) => one.textContent);
  };
  const assertFits = async () => {
    for (const [width, height] of [
      [568, 320],
      [320, 568],
    ]) {
      await player.page.setViewportSize({ width, height });
      await player.page.evaluate(() => new Promise(requestAnimationFrame));
      assert.deepEqual(await player.page.evaluate(cut), []);
    }
  };
  player.wire.repeatState({ allowed: ["takeOver", "finish"] });
  await player.button("Take over").waitFor();
  await assertFits();
  await fromMenu(other, "Resign", "Confirm");
  await player.sees("You win!");
  for (const [menu, review, close, language] of [
    ["Menu", "Review", "Close", "العربية"],
    ["القائمة", "تحليل", "إغلاق", "English"],
  ]) {
    for (const name of [menu, review]) {
      await player.button(name).tap();
      await assertFits();
    }
    for (const name of [close, menu, language]) await player.button(name).tap();
  }
});

test("a point is offered and refused, another is taken, and the match goes on to its next game", async () => {
  const [one, other] = await table("5");
  for (const player of [one, other]) await player.playTurn();
  await fromMenu(other, "Offer 1 point", "Confirm");
  await one.button("Play on").tap();
  await other.sees("wants to play on");
  await fromMenu(one, "Resign", "Offer 1 point");
  await other.button("Take the point").tap();
  await other.sees("You win!");
  await one.button("Next game").tap();
  await one.page.locator(".plate.far", { hasText: "1/5" }).waitFor();
  await fromMenu(one, "Resign", "Give up the whole match");
  await one.sees("wins the match");
});

test("a game is played out by agreement, and a mirrored board is played on like any other", async () => {
  const [player, other] = await table();
  const isLeftOfTwelve = async () => (await player.point(1).boundingBox()).x < (await player.point(12).boundingBox()).x;
  const was = await isLeftOfTwelve();
  await player.button("Menu").tap();
  await player.page.getByLabel("Mirror the board").check();
  await player.page.keyboard.press("Escape");
  await eventually("the board to turn", async () => (await isLeftOfTwelve()) !== was);
  for (const one of [player, other]) await one.playTurn();
  await player.hasTurn();
  await fromMenu(player, "Play it out");
  await other.sees("proposes");
  const statuses = await player.page.locator(".status").evaluateHandle((status) => {
    const seen = new Set();
    new MutationObserver(() => seen.add(status.textContent)).observe(status, { childList: true, subtree: true });
    return seen;
  });
  await other.button("Play it out").tap();
  // A whole game takes the expert long in an unoptimised build.
  for (const one of [player, other]) await one.sees("played it out from turn 3", { timeout: 5 * PATIENCE });
  assert.ok(await statuses.evaluate((seen) => seen.size <= 3), "the turns were played one by one");
  
});

test("a finished game is stepped through, with each mistake beside the better play", async () => {
  const [player, other] = await table();
  // The review of a whole game takes an unoptimised build too long.
  for (const one of [player, other, player, other]) await one.playTurn();
  await fromMenu(player, "Resign", "Confirm");
  await player.button("Review").tap();
  await player.sees(/accuracy \d+%/);
  const hasMistakes = /mistakes [1-9]/.test(await player.page.locator(".commentary").innerText());
  assert.match((await player.position())[0], /^15 /);
  await player.button("Forward").tap();
  await player.sees(/Turn 1 · chances/);
  assert.equal(await player.button("Next mistake").isEnabled(), hasMistakes);
  if (hasMistakes) {
    await player.button("Next mistake").tap();
    await player.sees(/Better by \d\.\d\d points: \d+\//);
    for (const look of ["played", "better"]) assert.ok(await player.page.locator(`.arrow.${look}`).count());
    await player.sees(/win \d+%, gammon/);
  }
  const { x, y, width } = await player.page.getByRole("slider").boundingBox();
  await player.flick({ x: x + 20, y: y + 10 }, { x: x + width, y: y + 10 });
  await player.sees(/Turn 4 · chances/);
  await player.button("Try it again").tap();
  await player.sees("Played in the game");
  await player.page.goBack();
  await player.button("Rematch").waitFor();
});

test("a live game starts when both pages are open, and a bank falls only after its delay", async () => {
  const { host, friend } = await beginGame(telegram, "3+4");
  const first = await open(await linkFor(telegram, host));
  await first.sees(/starts once .Omar. has a board open/);
  assert.ok(await first.button("Roll").isDisabled());
  const noteClock = (page) =>
    page.addInitScript(() => {
      const faces = (globalThis.faces = new Set());
      const note = () => faces.add(document.querySelector(".on-turn .clock")?.textContent);
      new MutationObserver(note).observe(document, { subtree: true, childList: true });
    });
  const second = await open(await linkFor(telegram, friend), { prepare: noteClock });
  const clock = (player, side, text) => player.page.locator(`.plate${side} .clock`, { hasText: text }).waitFor();
  await clock(second, ".on-turn", /^2:[3-5]\d$/);
  assert.match(await second.page.evaluate(() => [...globalThis.faces].join()), /3:00 ?\+[1-3],.*2:/);
  await clock(first, ":not(.on-turn)", /^3:00$/);

  const [mover, other] = await moverFirst(first, second);
  await mover.playTurn();
  await clock(other, ".far:not(.on-turn)", /^2:[2-5]\d$/);
  assert.ok(await mover.button("Undo").isDisabled());
});

test("the page catches a roll that the secret does not give, and a secret that is not the one committed to", async () => {
  const otherDice = (text) =>
    text.replace(/"dice":\[(\d),(\d)\]/, (_, high) => `"dice":[${high === "6" ? "5,1" : "6,1"}]`);
  const otherSecret = (text) => text.replace(/"secret":"\w+"/, `"secret":"${"0".repeat(64)}"`);
  const { host, friend, group } = await beginGame(telegram);
  const [, watch] = await telegram.button(group, /Watch/);
  const cheated = [];
  for (const change of [otherDice, otherSecret]) {
    cheated.push(await open(watch.url, { prepare: (page) => new Wire({ change }).attach(page) }));
    await cheated.at(-1).point(24).waitFor();
  }
  for (const person of [host, friend]) await telegram.say(group, person, "/roll");
  await cheated[0].sees("is playing");
  await telegram.say(group, host, "/cancel");
  for (const spectator of cheated) await spectator.sees("The dice do not match");
  await (await open(watch.url)).sees("first saw that after the match");
});

test("dice that were renewed by a restore are checked from their turn on, and the page says so", async () => {
  const [mover, other] = await wiredTable();
  for (const one of [mover, other]) await one.playTurn();
  await mover.hasTurn();
  await fromMenu(other, "Resign", "Confirm");
  await mover.sees("Dice checked");
  const { salt, secret, games } = mover.wire.log.findLast(({ type }) => type === "state").match;
  const pairOf = (secret, pair) =>
    [2 * pair, 2 * pair + 1].map((index) => {
      const bytes = createHmac("sha256", Buffer.from(secret, "hex")).update(`${salt}:1:${index}`).digest();
      return (bytes.find((byte) => byte < 252) % 6) + 1;
    });
  let openingPairs = 1;
  while (new Set(pairOf(secret, openingPairs - 1)).size === 1) openingPairs++;
  const fresh = "07".repeat(32);
  const commitment = createHash("sha256").update(Buffer.from(fresh, "hex")).digest("hex");
  const dice = pairOf(fresh, openingPairs + 1).sort((a, b) => b - a);
  const turn = { dice, steps: [], forced: false, roll: { en: "" }, words: { en: "" } };
  const restored = (secret) => ({
    games: [{ ...games.at(-1), kept: 1, turns: [turn] }],
    renewals: [{ game: 1, turn: 1, commitment, secret }],
  });
  mover.wire.repeatState({ ...restored(null), secret: null });
  mover.wire.repeatState(restored(fresh));
  await mover.sees("new dice from turn 2 of game 1");
  await mover.sees("Dice checked");
  mover.wire.repeatState(restored("08".repeat(32)));
  await mover.sees("The dice do not match");
});

test("it says when it is offline, and catches up by itself", async () => {
  const [mover, other] = await table();
  await other.page.context().setOffline(true);
  await other.sees("Offline");
  await mover.act();
  await mover.act();
  await other.page.context().setOffline(false);
  await stands(other, 1, /: 14 /);
  await eventually("the notice to go", () => other.page.getByText("Offline").isHidden());
});
