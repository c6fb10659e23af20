// The real binary's demo in a folder of its own, and a browser the size of a phone.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** The limit on any one wait. It is generous, since only a failing test ever uses it up. */
export const PATIENCE = 30_000;
export const BINARY = resolve(process.env.MAHBOUSA_BIN ?? join(import.meta.dirname, "../../target/debug/mahbousa"));

export class Demo {
  #folder = mkdtempSync(join(tmpdir(), "mahbousa-demo-"));
  #process;
  url;

  /** Takes any free port the first time, and the same one after that. */
  async start() {
    const env = { MAHBOUSA_LISTEN: this.url?.host ?? "127.0.0.1:0", MAHBOUSA_LANG: "ar", MAHBOUSA_LOG: "error" };
    this.#process = spawn(BINARY, ["demo"], { cwd: this.#folder, env, stdio: ["ignore", "pipe", "inherit"] });
    await once(this.#process, "spawn");
    const lines = createInterface(this.#process.stdout);
    const [line] = await once(lines, "line", { signal: AbortSignal.timeout(PATIENCE) });
    this.url = new URL(line.match(/http:\S+/)[0]);
  }

  /** Returns the exit code. */
  async stop() {
    if (this.#process.exitCode === null && this.#process.kill()) {
      await once(this.#process, "exit", { signal: AbortSignal.timeout(PATIENCE) });
    }
    return this.#process.exitCode;
  }

  remove() {
    this.#process?.kill("SIGKILL");
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function launchBrowser() {
  // The headless shell comes first, since a whole browser spends more on each window than a test does in it.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  const args = ["--disable-gpu", "--disable-quic", "--disable-audio-output", "--audio-buffer-size=8192"];
  return chromium.launch({ executablePath, args, timeout: PATIENCE });
}

export async function openPhone(browser, url) {
  const page = await browser.newPage({
    viewport: { width: 360, height: 640 },
    isMobile: true,
    hasTouch: true,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page.setDefaultTimeout(PATIENCE);
  await page.goto(url.href);
  return page;
}
