// WebKit, which is every iPhone's browser, driven through Debian's WebKitWebDriver on a virtual screen.

import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eventually, reservePort } from "./waiting.js";

export const isInstalled = spawnSync("sh", ["-c", "command -v WebKitWebDriver && command -v xvfb-run"]).status === 0;

export class WebKit {
  #home = mkdtempSync(join(tmpdir(), "mahbousa-webkit-"));
  #process;
  #url;

  async start() {
    const port = await reservePort();
    const env = { PATH: process.env.PATH, HOME: this.#home, TMPDIR: this.#home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    // In a group of its own, so that the screen and the browser end with it.
    const options = { env, detached: true, stdio: "ignore" };
    this.#process = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], options);
    this.#url = `http://127.0.0.1:${port}`;
    await eventually("WebKit's driver", () => fetch(`${this.#url}/status`).catch(() => null));
    const { sessionId } = await this.#call("session", { capabilities: {} });
    this.#url += `/session/${sessionId}`;
  }

  stop() {
    if (this.#process?.exitCode === null) process.kill(-this.#process.pid);
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
  }

  goto(url) {
    return this.#call("url", { url });
  }

  back() {
    return this.#call("back", {});
  }

  evaluate(run, ...args) {
    return this.#call("execute/sync", { script: `return (${run})(...arguments)`, args });
  }

  /** Waits for an element whose text or label matches, and returns its text and its middle. */
  find(selector, pattern = /(?:)/) {
    const look = (selector, source) => {
      const words = (one) => one.getAttribute("aria-label") ?? one.textContent;
      const found = [...globalThis.document.querySelectorAll(selector)].find((one) => RegExp(source).test(words(one)));
      const { x, y, width, height } = found?.getBoundingClientRect() ?? {};
      return width ? { text: words(found), x: Math.round(x + width / 2), y: Math.round(y + height / 2) } : null;
    };
    return eventually(`${selector} like ${pattern}`, () => this.evaluate(look, selector, pattern.source));
  }

  /** Presses at the first place and lets go at the last. */
  press(first, ...more) {
    const move = ({ x, y }) => ({ type: "pointerMove", x, y });
    const actions = [
      move(first),
      { type: "pointerDown", button: 0 },
      ...more.map(move),
      { type: "pointerUp", button: 0 },
    ];
    return this.#call("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async #call(path, body) {
    const response = await fetch(`${this.#url}/${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
}
