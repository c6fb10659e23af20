// The page's part in the clocks: it shows the server's, keeps the screen on, and hides no turn.

/* global document, window */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fromMenu, uncovered, wiredTable } from "./fixture.js";
import { eventually } from "./waiting.js";

/** Runs in the page. Its `locks` are those held, and `setHidden` does what a browser does to a page in the background. */
function stubWakeLock() {
  window.locks = new Set();
  const request = async () => {
    const lock = { released: false, release: async () => (lock.released = window.locks.delete(lock)) };
    window.locks.add(lock);
    return lock;
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
  window.setHidden = (hidden) => {
    window.locks.forEach((lock) => lock.release());
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
}

const ownClock = (player, text) => player.page.locator(".near .clock", { hasText: text }).waitFor();

test("the clock is the server's, says why it stands, and is not guessed offline", async () => {
  const [mover] = await wiredTable("3+10");
  await ownClock(mover, /\+|^2:/);
  // No more states come from the bot, so the page has only the ones that follow.
  mover.wire.change = (text) => (text.includes('"type":"state"') ? '{"type":"pong"}' : text);
  const clock = { left: [61_900, 61_900], delay: 0, running: null };
  mover.wire.repeatState({ clock: { ...clock, stands: "outage" } });
  await mover.sees("the bot cannot reach the chat");
  await ownClock(mover, /^1:01$/);
  mover.wire.repeatState({ clock: { ...clock, stands: "unseen" } });
  await mover.sees("until the turn reaches its player");
  mover.wire.isCut = true;
  await mover.wire.break();
  await mover.sees("the clock may still run");
  await ownClock(mover, /^\D+$/);
});

test("a live match keeps the screen awake, answers each state at once, and hides no turn", async () => {
  const [player, other] = await wiredTable("3 3+10", (page) => page.addInitScript(stubWakeLock));
  const holds = (count) => player.page.waitForFunction((count) => window.locks.size === count, count);
  await holds(1);
  await player.page.evaluate(() => window.setHidden(true));
  await player.page.evaluate(() => window.setHidden(false));
  await holds(1);

  await other.button("Menu").tap();
  await player.playTurn();
  await uncovered(other);
  await other.playTurn();
  await player.hasTurn();
  const watch = () => {
    const note = () => (window.wasHidden ||= document.querySelector(".card h2") !== null);
    new window.MutationObserver(note).observe(document, { subtree: true, childList: true });
  };
  await player.page.evaluate(watch);
  await fromMenu(other, "Resign", "Confirm");
  await player.page.locator(".plate.near", { hasText: "2/3" }).waitFor();
  assert.equal(await player.page.evaluate(() => window.wasHidden), false);
  await player.button("Menu").tap();
  assert.equal(await player.button("Review").count(), 0);
  for (const name of ["Resign", "Give up the whole match"]) await player.button(name).tap();
  await player.button("Review").waitFor();
  await holds(0);

  const count = (type) => player.wire.types(type).length;
  await eventually("a ping for each state", () => count("ping") >= count("state"));
});

test("any game of a match can be reviewed, and the running one is left meanwhile", async () => {
  const [player, other] = await wiredTable("3");
  for (const one of [player, other]) await one.playTurn();
  await player.hasTurn();
  await fromMenu(other, "Resign", "Confirm");
  await player.sees("The next game has begun, and waits for you");
  for (const one of [player, other]) await one.button("Next game").tap();
  await fromMenu(player, "Review");
  await player.sees(/accuracy|real choice/);
  assert.equal(player.wire.types("open", "leave").at(-1), "leave");
  await player.page.goBack();
  for (const one of [player, other, player]) await one.playTurn();
  assert.equal(player.wire.types("open", "leave").at(-1), "open");

  await other.hasTurn();
  await fromMenu(other, "Resign", "Confirm");
  await other.button("Review").tap();
  assert.equal(await other.page.getByRole("slider").getAttribute("max"), "3");
  const better = { steps: [], words: { en: "" } };
  const mistake = (turn, cost) => ({ turn, cost, better, reason: { en: "" }, chances: [{ en: "" }, { en: "" }] });
  const withMistakes = (reply) => ({ ...reply, mistakes: [mistake(0, 0.1), mistake(2, 0.4)] });
  await other.page.getByLabel("The game to review").selectOption("1");
  assert.equal(await other.page.getByRole("slider").getAttribute("max"), "2");
  other.wire.change = (text) =>
    text.includes('"number":2,"ch') ? JSON.stringify(withMistakes(JSON.parse(text))) : text;
  await other.page.getByLabel("The game to review").selectOption("2");
  await other.sees("The worst was turn 3, which cost 0.40 points");
  for (const words of ["Worst mistake", "Mistake 2 of 2"]) {
    await other.button("Next mistake").tap();
    await other.sees(words);
  }
});

test("a clock that stands at night says when it ends on the device, and the list offers the device's zone", async () => {
  const [mover] = await wiredTable("12h", undefined, { timezoneId: "Asia/Kathmandu" });
  mover.wire.change = (text) => (text.includes('"type":"state"') ? '{"type":"pong"}' : text);
  const ends = Date.parse("2027-01-08T09:00Z");
  mover.wire.repeatState({ clock: { left: [61_900, null], delay: 0, running: null, stands: "night", ends } });
  await mover.sees(/🌙 Until .*Fri, Jan 8, 2:45/);
  await fromMenu(mover, "My games");
  const offer = mover.page.getByRole("button", { name: /time zone.*Asia\/Kat/ });
  await offer.tap();
  await offer.waitFor({ state: "hidden" });
});
