// One visit to the demo, in Arabic. Each test carries on from the one before, and holds for any dice.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { get } from "node:http";
import { after, before, test } from "node:test";
import { Demo, launchBrowser, openPhone } from "./demo.js";

const [SALMA, OMAR] = ["سلمى", "عمر"];
const MOVE = /\d+\/\d+/;
const demo = new Demo();
const faults = [];
let browser, page;

before(async () => {
  [browser] = await Promise.all([launchBrowser(), demo.start()]);
  page = await openPhone(browser, demo.url);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
});

after(async () => {
  await browser?.close();
  demo.remove();
});

const message = (text) => page.locator("article", { hasText: text }).last();
const board = () => page.locator("article:has(img):has(.keys)").last();
const key = (label, within = board()) => within.locator(".keys button", { hasText: label }).first();
const toast = (text) => page.locator("#toast", { hasText: text }).waitFor();
const seat = () => page.locator("#seats [aria-pressed=true]").innerText();
const sit = (name) => page.locator("#seats button", { hasText: name }).click();
const other = (name) => (name === SALMA ? OMAR : SALMA);

async function type(text) {
  await page.locator("#text").fill(text);
  await page.locator("#text").press("Enter");
}

/** Does something, and waits for the board that it leads to. */
async function changing(action) {
  const revision = await board().getAttribute("data-revision");
  await action();
  await page.locator(`article[data-revision="${revision}"]`).waitFor({ state: "detached" });
}

/** Each player's first roll leaves a choice, and cannot end the game. No test goes further. */
const roll = () => changing(() => key("رمي النرد").click());

async function assertBoardFits() {
  await board().locator("img").evaluate((image) => image.decode());
  const [chat, whole] = [await page.locator("#scroller").boundingBox(), await board().boundingBox()];
  assert.ok(whole.height <= chat.height, `the board is ${whole.height} px high, in ${chat.height}`);
}

/** Taps the first move on offer until there is none. */
async function finishTurn() {
  while (await key(MOVE).count()) await changing(() => key(MOVE).click());
}

async function assertLoads(picture) {
  await picture.evaluate((image) => image.decode());
  assert.ok((await picture.evaluate((image) => image.naturalWidth)) > 300);
  assert.match(await picture.getAttribute("alt"), /\p{Script=Arabic}/u);
}

test("the page opens in Arabic, from the right", async () => {
  await page.getByRole("heading", { name: "قهوة الحارة" }).waitFor();
  assert.deepEqual(await page.locator("html").evaluate((html) => [html.lang, html.dir]), ["ar", "rtl"]);
  assert.equal(await seat(), SALMA);
});

test("a challenge calls the friend, who accepts it", async () => {
  await page.locator("#intro button", { hasText: "/newgame @omar" }).click();
  await key("قبول", message("تحدٍّ")).waitFor();
  assert.equal(await seat(), OMAR);
  await key("قبول", message("تحدٍّ")).click();
  await key("رمي النرد").waitFor();
  assert.equal(await board().locator(".mention").innerText(), await seat());
  await assertLoads(board().locator("img"));
  assert.ok(await page.locator("#scroller").evaluate((chat) => chat.scrollWidth <= chat.clientWidth));
});

test("a tap out of turn gets a toast and no message", async () => {
  const [starter, messages] = [await seat(), await page.locator("article").count()];
  await sit(other(starter));
  await key("رمي النرد").click();
  await toast("ليس دورك");
  const [note, picture] = [await page.locator("#toast").boundingBox(), await board().locator("img").boundingBox()];
  assert.ok(note.y >= picture.y + picture.height, "the toast covers the board");
  assert.equal(await page.locator("article").count(), messages);
  await sit(starter);
});

test("a tapped turn hands over, and its mover can take it back", async () => {
  const mover = await seat();
  await roll();
  await assertBoardFits();
  await finishTurn();
  await assertBoardFits();
  assert.equal(await seat(), other(mover));
  await changing(() => key("تراجع").click());
  await key(MOVE).waitFor();
  assert.equal(await seat(), mover);
});

test("rolls and moves in Arabic text run from the left, as on a button", async () => {
  const leftToRight = await board()
    .locator(".text")
    .evaluate((text) => {
      const left = (node, place) => {
        const range = text.ownerDocument.createRange();
        range.setStart(node, place);
        range.setEnd(node, place + 1);
        return range.getBoundingClientRect().x;
      };
      return [...text.childNodes].flatMap((node) =>
        [...(node.data ?? "").matchAll(/\d[-/]\d/g)].map(({ index }) => left(node, index) < left(node, index + 2)),
      );
    });
  assert.ok(leftToRight.length >= 2 && leftToRight.every(Boolean), String(leftToRight));
  await finishTurn();
});

test("a tap on a keyboard that has only just changed is ignored", async () => {
  const taps = [];
  const count = (request) => request.url().endsWith("/tap") && taps.push(request);
  page.on("request", count);
  await page.locator("#log").evaluate((log) => {
    const again = new globalThis.MutationObserver(() => {
      again.disconnect();
      [...log.querySelectorAll(".keys button")].at(-1).click();
    });
    again.observe(log, { childList: true });
  });
  await changing(() => key("تراجع").click());
  await key(MOVE).click({ trial: true });
  page.off("request", count);
  assert.equal(taps.length, 1);
  await finishTurn();
});

test("a typed move is refused with its reason, or played", async () => {
  await roll();
  await type("/move 3 1");
  await message("لا حجر لك في الخانة 3").locator(".quote").waitFor();
  const [step] = (await key(MOVE).innerText()).match(MOVE);
  const inArabicDigits = step.replace("/", " ").replace(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[digit]);
  await board().getByRole("button", { name: "رد", exact: true }).click();
  await changing(() => type(inArabicDigits));
  assert.ok((await board().locator(".text").innerText()).includes(step));
  await finishTurn();
});

test("a restart keeps the chat, and its board can be played on", async () => {
  const before = await page.locator("article .text").allTextContents();
  assert.equal(await demo.stop(), 0);
  await page.locator("#offline").waitFor();
  await demo.start();
  await page.reload();
  await assertLoads(board().locator("img"));
  assert.deepEqual(await page.locator("article .text").allTextContents(), before);
  await changing(() => key("تراجع").click());
  await finishTurn();
});

test("resigning asks first, and leaves one board", async () => {
  const loser = await seat();
  await type("/resign");
  await key("تأكيد الانسحاب", message("تأكيد الانسحاب")).click();
  assert.match(await message("🏆").innerText(), new RegExp(`فوز .${other(loser)}. بانسحاب .${loser}`));
  await message("الدور على").waitFor({ state: "detached" });
  assert.equal(await page.locator("article img").count(), 1);
  assert.equal(await key("لعبة أخرى").count(), 1);
});

test("a finished game has a review, a replay and a record", async () => {
  // If the dice led to a mistake, the review is a picture with buttons too, and comes after the board.
  const finished = message("لعبة أخرى");
  await key("تحليل", finished).click();
  await assertLoads(message("تحليل اللعبة").locator("img"));
  await key("إعادة العرض", finished).click();
  await assertLoads(page.locator("article:not(:has(.keys))", { hasText: "🎞" }).locator("img"));
  await type("/export");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("a[download]").click()]);
  assert.match(await readFile(await download.path(), "utf8"), /\[White "سلمى"\][^]*resign"\]/);
});

test("in the friends' own chat, the bot's name and Accept give a board, on that one message", async () => {
  await page.locator("#chats button", { hasText: "صديقان" }).click();
  await page.locator("#intro button", { hasText: "@mahbousa_bot" }).click();
  await key("قبول", message("تحدٍّ مفتوح")).click();
  await key("رمي النرد").waitFor();
  await changing(() => key("المزيد").click());
  await changing(() => key("إغلاق").click());
  await roll();
  assert.equal(await page.locator("article").count(), 1);
});

test("the computer answers a turn in a private chat", async () => {
  await page.locator("#chats button", { hasText: OMAR }).click();
  await page.locator("#commands").click();
  await page.locator("#menu button", { hasText: "/solo" }).click();
  await key("سهل", message("بأي مستوى")).click();
  await key("رمي النرد").waitFor();
  await roll();
  await finishTurn();
  await key("رمي النرد").waitFor();
  assert.match(await board().innerText(), /(نقلة|رمية) .الحاسوب/);
});

test("an invitation's code is copied by a tap", async () => {
  await type("/invite");
  await message("دعوة إلى لعبة").locator("code", { hasText: "/join" }).click();
  await toast("تم النسخ");
  assert.match(await page.evaluate("navigator.clipboard.readText()"), /^\/join \w{16}$/);
});

test("the frame follows the open chat's language", async () => {
  await type("/lang en");
  await page.locator('html[lang="en"][dir="ltr"] #text[placeholder^="Message"]').waitFor();
  await page.locator("#chats button", { hasText: "Group" }).click();
  await page.locator('html[dir="rtl"]').waitFor();
  await page.locator("#chats button", { hasText: OMAR }).click();
  await type("/lang ar");
  await page.locator('html[lang="ar"]').waitFor();
});

test("markup stays text, from a player and in the bot's echo", async () => {
  await type('<img src="x" onerror="alert(1)"><i>x</i>');
  assert.equal(await message("onerror").locator(".text").innerText(), '<img src="x" onerror="alert(1)"><i>x</i>');
  await type("/lang <i>x");
  assert.match(await message("لا أعرف اللغة").innerText(), /<i>x/);
  assert.equal(await page.locator('#log i, #log img[src="x"]').count(), 0);
});

test("another site, another player's chat and an overlong message are refused", async () => {
  const [foreignHost] = await once(get(demo.url, { headers: { host: "example.com" }, agent: false }), "response");
  assert.equal(foreignHost.resume().statusCode, 403);
  const send = async (changes, origin = demo.url.origin) => {
    const body = JSON.stringify({ player: 1, chat: 1, text: "/help", ...changes });
    const headers = { origin, "content-type": "application/json" };
    return (await fetch(new URL("/send", demo.url), { method: "POST", headers, body })).status;
  };
  assert.equal(await send({}), 200);
  assert.equal(await send({}, "http://example.com"), 403);
  assert.equal(await send({ chat: 2 }), 403);
  assert.equal(await send({ text: "x".repeat(1001) }), 422);
});

test("the page threw nothing, and kept to its content policy", () => assert.deepEqual(faults, []));
