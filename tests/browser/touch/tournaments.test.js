// One person tries a tournament in the demo, and plays its final on the touch board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Demo, PATIENCE, launchBrowser } from "../demo.js";
import { PHONE, Player } from "./player.js";

test("a tournament's match is played by touch, with no hint, cancelling or rematch, and makes a champion", async (t) => {
  const [demo, browser] = [new Demo(), await launchBrowser()];
  t.after(() => browser.close().finally(() => demo.remove()));
  await demo.start();
  const chat = await (await browser.newContext(PHONE)).newPage();
  chat.setDefaultTimeout(PATIENCE);
  await chat.goto(demo.url.href);
  const message = (text) => chat.locator("article", { hasText: text }).last();
  const key = (label) => chat.locator(".keys > *", { hasText: label }).last();

  await chat.locator("#intro button", { hasText: "/tournament knockout" }).click();
  for (const [label, entrant] of [
    ["انضمام", /المشاركون.*سلمى/],
    ["إشراك الحاسوب", /المشاركون.*سهل/],
    ["إشراك الحاسوب", /المشاركون.*متوسط/],
  ]) {
    await key(label).click();
    await message(entrant).waitFor();
  }
  await key("بدء البطولة").click();
  await key("تسجيل الحضور").click();
  await chat.locator("#toast", { hasText: "طاولتك في المحادثة الخاصة" }).waitFor();
  await chat.locator("#chats button", { hasText: "سلمى" }).click();
  await key("المزيد").click();
  const [page] = await Promise.all([chat.context().waitForEvent("page"), key("فتح الطاولة").click()]);

  const salma = new Player(page);
  await salma.act();
  await salma.dice();
  assert.equal(await salma.button("تلميح").count(), 0);
  await salma.button("القائمة").tap();
  await salma.button("انسحاب").waitFor();
  assert.equal(await page.getByRole("button", { name: /إلغاء/ }).count(), 0);
  await salma.button("انسحاب").tap();
  await salma.button("تأكيد").tap();
  await page.locator(".verdict.fair").waitFor();
  assert.equal(await salma.button("لعبة أخرى").count(), 0);
  await salma.close();

  await chat.locator("#chats button").first().click();
  await message(/🏆.*الحاسوب/).locator("img").waitFor();
});
