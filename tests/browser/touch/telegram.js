// As much of Telegram as the touch board's tests need, on loopback. It hands updates to the bot's webhook.

import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { eventually } from "./waiting.js";

export const TOKEN = "4242:telegram-token-for-the-loopback-server";
/** Every process registers this address, as behind a load balancer. Nothing is sent to it. */
export const WEBHOOK_URL = "https://bot.test/telegram";
export const WEBHOOK_SECRET = "loopback";
const BOT = { id: 4242, is_bot: true, first_name: "Mahbousa", username: "mahbousa_bot" };
const ABILITIES = { can_join_groups: true, can_read_all_group_messages: true, supports_inline_queries: true };

let lastId = 1000;
export const newPerson = (name) => ({ id: ++lastId, is_bot: false, first_name: name, username: `player${lastId}` });
export const newGroup = () => -1_000_000_000_000 - ++lastId;

const envelope = (chat, id, from) => ({
  message_id: id,
  date: Math.floor(Date.now() / 1000),
  chat: chat > 0 ? { id: chat, type: "private" } : { id: chat, type: "supergroup", title: "The café" },
  from,
});

async function fieldsOf(request) {
  const body = new Response(await buffer(request), { headers: { "content-type": request.headers["content-type"] } });
  if (!request.headers["content-type"].startsWith("multipart")) return body.json();
  const fields = Object.fromEntries(await body.formData());
  for (const name of ["chat_id", "message_id", "reply_markup", "media", "disable_notification"]) {
    if (name in fields) fields[name] = JSON.parse(fields[name]);
  }
  return fields;
}

export class Telegram {
  #server = createServer(async (request, response) => {
    // A bot that is killed leaves its call unfinished.
    const fields = await fieldsOf(request).catch(() => null);
    const result = fields && this.#answer(request.url.split("/").at(-1).toLowerCase(), fields);
    response.setHeader("content-type", "application/json").end(JSON.stringify({ ok: true, result }));
  });
  /** The bot's messages, oldest first. */
  posts = [];
  /** The address of the process that takes updates. */
  webhook;

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  say(chat, from, text) {
    const entities = [{ type: "bot_command", offset: 0, length: text.split(" ")[0].length }];
    return this.#deliver({ message: { ...envelope(chat, ++lastId, from), text, entities } });
  }

  tap(post, from, { callback_data: data }) {
    const message = { ...envelope(post.chat, post.id, BOT), text: "…" };
    return this.#deliver({ callback_query: { id: String(++lastId), from, chat_instance: "1", message, data } });
  }

  /** Waits for a message with such a button, and returns both. */
  button(chat, label) {
    return eventually(`a button like ${label}`, () => {
      const fits = (button) => label.test(button.text);
      const post = this.posts.findLast((post) => post.chat === chat && post.buttons.some(fits));
      return post && [post, post.buttons.find(fits)];
    });
  }

  async #deliver(update) {
    const headers = { "content-type": "application/json", "x-telegram-bot-api-secret-token": WEBHOOK_SECRET };
    const body = JSON.stringify({ update_id: ++lastId, ...update });
    await eventually("the webhook", async () => (await fetch(this.webhook, { method: "POST", headers, body })).ok);
  }

  #answer(method, fields) {
    if (method === "getme") return { ...BOT, ...ABILITIES, has_main_web_app: true };
    // Without an answer to this the bot takes Telegram to be out of reach, and stops the clocks.
    if (method === "getwebhookinfo") return { url: WEBHOOK_URL, pending_update_count: 0 };
    if (method === "savepreparedinlinemessage") return { id: JSON.stringify(fields) };
    if (method === "getchatadministrators") return [];
    if (method === "getchatmember") return { status: "member", user: { ...newPerson("Member"), id: fields.user_id } };
    if (method === "deletemessage") this.posts = this.posts.filter(({ id }) => id !== fields.message_id);
    if (!/^(send|edit)/.test(method) || method === "sendchataction") return true;
    const post = this.posts.find(({ id }) => id === fields.message_id) ?? { id: ++lastId, chat: fields.chat_id };
    if (!this.posts.includes(post)) this.posts.push(Object.assign(post, { notified: !fields.disable_notification }));
    post.text = fields.text ?? fields.caption ?? fields.media?.caption ?? post.text;
    post.buttons = fields.reply_markup?.inline_keyboard.flat() ?? [];
    return { ...envelope(post.chat, post.id, BOT), text: "…" };
  }
}
