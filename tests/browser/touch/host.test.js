// The page inside what shows it: Telegram's apps, and a browser.

/* global window, document, innerHeight */

import assert from "node:assert/strict";
import { test } from "node:test";
import { sign } from "@tma.js/init-data-node";
import { beginGame, linkFor } from "./bot.js";
import { bot, fromMenu, open, telegram, uncovered } from "./fixture.js";
import { TOKEN, newGroup, newPerson } from "./telegram.js";
import { eventually } from "./waiting.js";

/** Its `told` gives the data of the last such event that the page sent. `event` sends one as iOS does. */
async function miniApp(user, startParameter, script = "") {
  const [told, sockets] = [new Map(), new Set()];
  const prepare = async (page) => {
    page.on("websocket", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
    await page.exposeFunction("tellTest", (event, data) => void told.set(event, JSON.parse(data)));
    await page.addInitScript(
      `window.TelegramWebviewProxy = { postEvent: (...event) => tellTest(...event) }; ${script}`,
    );
  };
  const data = sign({ user, start_param: startParameter, signature: "c2lnbmF0dXJl" }, TOKEN, new Date());
  const player = await open(`${bot.url}/play/#${new URLSearchParams({ tgWebAppData: data })}`, { prepare });
  const event = (...sent) => player.page.evaluate((sent) => window.TelegramGameProxy.receiveEvent(...sent), sent);
  return { player, told, sockets, event };
}

test("a newcomer's Mini App opens on the list, which learns of their first game, and Back leads out step by step", async () => {
  const [group, newcomer] = [newGroup(), newPerson("سلمى")];
  const { player, told, event } = await miniApp(newcomer, "");
  const showsBack = (shown) => eventually("Back", () => told.get("web_app_setup_back_button")?.is_visible === shown);
  await player.sees("No games yet");
  await showsBack(false);
  await telegram.say(group, newcomer, "/newgame");
  const [challenge, accept] = await telegram.button(group, /Accept/);
  await telegram.tap(challenge, newPerson("Omar"), accept);
  await player.page.getByRole("button", { name: /Omar/ }).tap();
  await fromMenu(player, "Resign");
  await event("back_button_pressed", null);
  await uncovered(player);
  await player.point(24).waitFor();
  await showsBack(true);
  await event("back_button_pressed");
  await player.sees("My games");
  await showsBack(false);
});

test("Play a friend opens Telegram's chat picker on a challenge, and challenges the last opponent in one tap", async () => {
  const { group, host, friend } = await beginGame(telegram);
  await telegram.say(group, friend, "/resign");
  const [question, confirm] = await telegram.button(group, /Confirm/);
  await telegram.tap(question, friend, confirm);
  const { player, told } = await miniApp(host, "");
  await player.button("Play a friend").tap();
  await player.button("Choose a chat").tap();
  const prepared = JSON.parse((await eventually("the picker", () => told.get("web_app_send_prepared_message"))).id);
  assert.equal(prepared.user_id, host.id);
  assert.match(prepared.result.input_message_content.message_text, /Commitment/);

  await player.button("Play a friend").tap();
  await player.page.getByRole("dialog").getByRole("button", { name: "Omar" }).tap();
  await telegram.button(friend.id, /Accept/);
});

test("a Mini App keeps clear of the insets, colours the header, and is in sight only while both say so", async () => {
  const { host, game } = await beginGame(telegram);
  const { player, told, sockets, event } = await miniApp(host, game);
  await player.point(24).waitFor();
  await event("safe_area_changed", { top: 40, bottom: 60, left: 0, right: 0 });
  await event("content_safe_area_changed", { top: 46 });
  await player.button("Menu").tap();
  await player.page.waitForFunction(() => {
    const boxes = [...document.querySelectorAll("button, .plate, code")].map((one) => one.getBoundingClientRect());
    return boxes.every(({ top, bottom, width }) => width === 0 || (top >= 86 && bottom <= innerHeight - 60));
  });
  await player.page.getByLabel("Night").tap();
  await eventually("the colour", () => told.get("web_app_set_header_color")?.color === "#090d18");
  told.clear();
  await event("theme_changed", {});
  await eventually("the colour again", () => told.get("web_app_set_header_color")?.color === "#090d18");

  await event("visibility_changed", { is_visible: false });
  await eventually("the socket to close", () => sockets.size === 0);
  const reconnects = await player.page.evaluate(() => {
    let opened = false;
    const Real = window.WebSocket;
    window.WebSocket = new Proxy(Real, { construct: (_, [url]) => ((opened = true), new Real(url)) });
    document.dispatchEvent(new Event("visibilitychange"));
    return opened;
  });
  assert.equal(reconnects, false);
  await event("visibility_changed", { is_visible: true });
  await eventually("a new socket", () => sockets.size === 1);
});

test("a browser that is too old says so in both languages, and leads back to the chat", async () => {
  const { player, told, sockets } = await miniApp(newPerson("Omar"), "", "delete window.HTMLDialogElement");
  await player.sees("too old for the touch board");
  await player.sees("هذا المتصفح قديم");
  await player.button("Back to the chat").tap();
  await eventually("the app to close", () => told.has("web_app_ready") && told.has("web_app_close"));
  assert.equal(sockets.size, 0);

  const unreadable = (page) =>
    page.route("**/list.js", (route) => route.fulfill({ contentType: "text/javascript", body: "@" }));
  const other = await open(`${bot.url}/play/`, { prepare: unreadable });
  await other.sees("too old for the touch board");
  other.faults.length = 0;
});

test("a browser's Back closes a sheet, then the game, and a closed sheet leaves nothing in the history", async () => {
  const { host } = await beginGame(telegram);
  const player = await open(await linkFor(telegram, host));
  const atDepth = (depth) => player.page.waitForFunction((depth) => window.history.state.depth === depth, depth);
  await fromMenu(player, "My games");
  await atDepth(0);
  await player.page.getByRole("button", { name: /Omar/ }).tap();
  await fromMenu(player, "Resign");
  await player.page.goBack();
  await uncovered(player);
  await fromMenu(player, "Close");
  await atDepth(1);
  await player.page.reload();
  await player.point(24).waitFor();
  await player.page.goBack();
  await player.sees("My games");
  assert.doesNotMatch(player.page.url(), /game=/);
});
