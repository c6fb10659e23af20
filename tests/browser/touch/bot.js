// The real binary, serving a Telegram on loopback and the touch board.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY } from "../demo.js";
import { TOKEN, WEBHOOK_SECRET, WEBHOOK_URL, newGroup, newPerson } from "./telegram.js";
import { eventually, reservePort } from "./waiting.js";

export class Bot {
  #folder = mkdtempSync(join(tmpdir(), "mahbousa-touch-"));
  #process;
  #telegram;
  #settings;

  constructor(telegram, settings = {}) {
    this.#telegram = telegram;
    this.#settings = settings;
  }

  /** Takes a free port the first time, and the same one after that. */
  async start() {
    this.url ??= `http://127.0.0.1:${await reservePort()}`;
    const env = {
      TELEGRAM_TOKEN: TOKEN,
      TELEGRAM_API_URL: this.#telegram.url,
      TELEGRAM_WEBHOOK_URL: WEBHOOK_URL,
      TELEGRAM_WEBHOOK_SECRET: WEBHOOK_SECRET,
      MAHBOUSA_LISTEN: new URL(this.url).host,
      MAHBOUSA_PUBLIC_URL: this.url,
      MAHBOUSA_LANG: "en",
      MAHBOUSA_PACING: "off",
      MAHBOUSA_LOG: "error",
      ...this.#settings,
    };
    this.#process = spawn(BINARY, ["serve"], { cwd: this.#folder, env, stdio: ["ignore", "inherit", "inherit"] });
    await eventually("the bot to be ready", () =>
      fetch(`${this.url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
    this.#telegram.webhook = `${this.url}/telegram`;
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Two people who have begun a game in a group of their own. The host is White. */
export async function beginGame(telegram, options = "", hostName = "سلمى") {
  const [group, host, friend] = [newGroup(), newPerson(hostName), newPerson("Omar")];
  await telegram.say(group, host, `/newgame ${options}`);
  const [challenge, accept] = await telegram.button(group, /Accept/);
  await telegram.tap(challenge, friend, accept);
  const [board, more] = await telegram.button(group, /More/);
  await telegram.tap(board, host, more);
  const [, open] = await telegram.button(group, /Open board/);
  return { group, host, friend, game: new URL(open.url).searchParams.get("startapp") };
}

/** The personal link that `/open` gives in a private chat, when the board's address is not one for a Mini App. */
export async function linkFor(telegram, person) {
  await telegram.say(person.id, person, "/open");
  const links = () => telegram.posts.flatMap(({ chat, buttons }) => (chat === person.id ? buttons : []));
  return (await eventually("a personal link", () => links().findLast(({ url }) => url?.includes("#key=")))).url;
}
