// A tap does what the player meant, and the page shows only what is true.

/* global document */

import assert from "node:assert/strict";
import { test } from "node:test";
import { beginGame, linkFor } from "./bot.js";
import { fromMenu, open, stands, table, telegram, uncovered, wiredTable } from "./fixture.js";
import { newGroup, newPerson } from "./telegram.js";
import { eventually } from "./waiting.js";

const SCREENS = [
  { width: 320, height: 568 },
  { width: 568, height: 320 },
  { width: 1280, height: 720 },
];

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

async function goOffline(player) {
  await player.page.context().setOffline(true);
  await player.sees("Offline");
}

test("giving up is asked about away from the finger, and an answer takes no tap in its first moment", async () => {
  const [player, other] = await wiredTable("5");
  const staysOpen = async (name) => {
    await player.button("Menu").tap();
    await player.button(name).scrollIntoViewIfNeeded();
    const finger = await player.button(name).boundingBox();
    await player.button(name).evaluate((opener) => {
      opener.click();
      document.querySelector("dialog").click();
      document.querySelector("dialog .danger").click();
    });
    for (const answer of await player.page.getByRole("dialog").getByRole("button").all()) {
      assert.ok(!overlap(finger, await answer.boundingBox()), `${await answer.innerText()} is under ${name}`);
    }
    await player.button("No").tap();
  };
  await staysOpen("Cancel the game");
  for (const one of [player, other]) await one.playTurn();
  await player.hasTurn();
  for (const screen of SCREENS) {
    await player.page.setViewportSize(screen);
    for (const name of ["Resign", "Offer 1 point"]) await staysOpen(name);
  }
  const actions = new Set(player.wire.log.filter(({ type }) => type === "act").map(({ action }) => action));
  assert.deepEqual([...actions], ["roll", "move"]);
});

test("a question goes with its board, and a withdrawn rematch is no longer shown", async () => {
  const [player, other] = await table("3");
  for (const one of [player, other]) await one.playTurn();
  await player.hasTurn();
  await fromMenu(player, "Resign");
  await fromMenu(other, "Resign", "Confirm");
  await player.sees("You win!");
  await uncovered(player);

  await other.button("Next game").tap();
  await fromMenu(other, "Resign", "Confirm");
  await other.button("Rematch").tap();
  await player.button("Next game").tap();
  await player.sees("offers a rematch");
  await other.button("Withdraw").tap();
  await player.page.getByText("offers a rematch").waitFor({ state: "hidden" });
});

test("a step made offline is not played after another in the chat, and nothing else can be done offline", async () => {
  const [mover] = await table();
  await mover.button("Roll").tap();
  const [high, low] = await mover.dice();
  await fromMenu(mover, "Resign");
  await goOffline(mover);
  await uncovered(mover);
  await mover.button("Menu").tap();
  for (const control of [mover.button("Resign"), mover.page.getByLabel("Check my turn")]) {
    assert.ok(await control.isDisabled());
  }
  await mover.button("Close").tap();

  await mover.point(24).tap();
  await mover.point(24 - high).tap();
  // A double's first step can only be the same one, so the chat adds another that was not made here.
  await mover.say(high === low ? `/move 24/${24 - high}/${24 - 2 * high}` : `/move 24/${24 - low}`);
  await mover.page.context().setOffline(false);
  await mover.sees("The board had changed");
  await stands(mover, 24 - high, /empty/);
  await stands(mover, 24, /: 14 /);
});

test("a resignation and a switch that were lost on the way do not come back", async () => {
  const [player] = await wiredTable();
  await player.button("Menu").tap();
  player.wire.isCut = true;
  await player.page.getByLabel("Check my turn").tap();
  for (const name of ["Resign", "Confirm"]) await player.button(name).tap();
  await player.button("Menu").tap();
  player.wire.isCut = false;
  await player.wire.break();
  await player.sees("the connection was lost");
  assert.ok(await player.button("Resign").isEnabled());
  assert.ok(!(await player.page.getByLabel("Check my turn").isChecked()));
});

test("a hint's arrow goes with its step", async () => {
  const [mover] = await table("hints");
  await mover.button("Roll").tap();
  await mover.button("Hint").tap();
  await mover.sees(/win \d+%/);
  const arrows = () =>
    mover.page.locator(".arrow.better .line").evaluateAll((all) => all.map((one) => one.getAttribute("d")));
  const [, to] = (await mover.page.locator(".status").innerText()).match(/24\/(\d+)/);
  const whole = await arrows();
  await mover.point(24).tap();
  await mover.point(to).tap();
  assert.ok(whole.length > 0);
  assert.notDeepEqual(await arrows(), whole);
  await mover.button("Undo").tap();
  assert.deepEqual(await arrows(), whole);
});

test("after a step that wins, nothing is offered while the bot has yet to answer", async () => {
  const [mover] = await wiredTable();
  const winsAtOnce = (state) => {
    if (state.match?.moves) state.match.moves = state.match.moves.map((steps, stage) => (stage === 0 ? steps : null));
    return { ...state, preferences: { confirm: true } };
  };
  mover.wire.change = (text) => JSON.stringify(winsAtOnce(JSON.parse(text)));
  await mover.act();
  await mover.dice();
  mover.wire.isCut = true;
  await mover.act();
  await stands(mover, 24, /: 14 /);
  assert.ok(!(await mover.canAct()));
  assert.ok(await mover.button("Undo").isDisabled());
});

test("the list names an open challenge, and tells two games with one opponent apart", async () => {
  const { host, friend } = await beginGame(telegram);
  const again = newGroup();
  await telegram.say(again, host, "/newgame");
  const [challenge, accept] = await telegram.button(again, /Accept/);
  await telegram.tap(challenge, friend, accept);
  await telegram.say(newGroup(), host, "/newgame");
  const player = await open((await linkFor(telegram, host)).replace(/\?game=\w+/, ""));
  await player.page.getByRole("button", { name: /Open challenge.*The café/ }).waitFor();
  const rows = player.page.getByRole("button", { name: /Omar/ }).locator(".about");
  await eventually("two games", async () => (await rows.count()) === 2);
  assert.equal(new Set(await rows.allInnerTexts()).size, 2);
});

test("in a lesson, a step made offline is not played after another in the chat", async () => {
  const salma = newPerson("سلمى");
  await telegram.say(salma.id, salma, "/learn");
  const player = await open(await linkFor(telegram, salma));
  await player.point(24).waitFor();
  await goOffline(player);
  assert.ok(await player.button("Show me").isDisabled());
  await player.point(24).tap();
  await player.point(21).tap();
  await telegram.say(salma.id, salma, "/move 24 18");
  await player.page.context().setOffline(false);
  await player.sees("The board had changed");
  await stands(player, 21, /empty/);
});
