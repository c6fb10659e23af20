// Someone at the touch board, on a small phone. They go only by what the page shows.

/* global document, MutationObserver */

import assert from "node:assert/strict";
import { PATIENCE } from "../demo.js";

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true, reducedMotion: "reduce" };

/**
 * Runs in the page, and says where to touch next: `{ over }`, a place, or nothing yet. A `hasty` player leaves their
 * mother alone and goes for the other's, which ends a game in a third of the turns. Any other brings up the rear first,
 * as far as it goes in one gesture.
 */
function nextTouch(hasty) {
  const centre = (element, kind) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { kind, x: x + width / 2, y: y + height / 2, point: element.dataset.point };
  };
  // A new board is laid out a frame after it is made.
  if (!document.querySelector(".point[style]")) return null;
  if (document.querySelector(".card h2")) return { over: true };
  // Against Easy, a turn that leaves the mother in reach waits for Confirm.
  const button = [...document.querySelectorAll("button:enabled")].find((one) =>
    /^(Roll|رمي النرد|Confirm|تأكيد)$/.test(one.textContent),
  );
  if (button) return centre(button, "button");
  const at = (point) => document.querySelector(`[data-point="${point}"]`);
  const isLone = (point) => /: (1 \w+ checker|حجر \S+)(\.|$)/.test(at(point).ariaLabel);
  const landings = [...document.querySelectorAll(".point.landing")];
  if (landings.length > 0) return centre(hasty && landings.includes(at(1)) ? at(1) : landings.at(hasty ? 0 : -1), "to");
  const movable = [...document.querySelectorAll(".point.movable")].map((element) => Number(element.dataset.point));
  if (movable.length === 0) return null;
  if (!hasty) return centre(at(movable[0]), "from");
  // A hint takes the roll's place there.
  const [, high, low] = (document.querySelector(".status").textContent.match(/(\d)-\D?(\d)/) ?? []).map(Number);
  const shot = isLone(1) ? [high, low, high + low].map((die) => 1 + die).find((point) => movable.includes(point)) : 0;
  const leaving = movable[0] === 24 && !isLone(24) ? 24 : 0;
  const runner = movable.findLast((point) => point > 7 && point < 24);
  return centre(at(shot || leaving || runner || movable.at(-1)), "from");
}

/** Runs in the page. Playwright's own wait takes three calls, and a game has hundreds of these. */
function whenFound(find, patience) {
  return new Promise((resolve, reject) => {
    const look = () => {
      const found = find();
      if (!found) return;
      changes.disconnect();
      clearTimeout(timer);
      resolve(found);
    };
    const giveUp = () => reject(new Error(`nothing to touch on a page that says: ${document.body.innerText}`));
    const [changes, timer] = [new MutationObserver(look), setTimeout(giveUp, patience)];
    changes.observe(document, { subtree: true, childList: true, attributes: true });
    look();
  });
}

export class Player {
  /** Errors on the page, and what its content policy blocked. */
  faults = [];
  /** The steps that they have made, as a record writes them. */
  steps = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (line) => /Content Security|Trusted/.test(line.text()) && this.faults.push(line.text()));
  }

  /** On a device of their own. `prepare` is given the page before it loads. */
  static async open(browser, url, { prepare, ...device } = {}) {
    const player = new Player(await browser.newPage({ ...PHONE, ...device }));
    await prepare?.(player.page);
    await player.page.goto(url);
    return player;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  point(number) {
    return this.page.locator(`[data-point="${number}"]`);
  }

  sees(text, options) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor(options);
  }

  /** What stands on each point, from 24 down, without what can be done there. */
  async position() {
    const labels = await this.page.locator("[data-point]").evaluateAll((all) => all.map((one) => one.ariaLabel));
    return labels.slice(0, 24).map((label) => label.match(/: ([^.]*)/)[1]);
  }

  next(hasty = true) {
    return this.page.evaluate(`(${whenFound})(() => (${nextTouch})(${hasty}), ${PATIENCE})`);
  }

  hasTurn() {
    return this.button("Roll").and(this.page.locator(":enabled")).waitFor();
  }

  /** Whether the page offers anything to touch just now. */
  async canAct() {
    return (await this.page.evaluate(nextTouch, true)) !== null;
  }

  /** Rolls, confirms or plays one step. Returns false, having played nothing, once the game is over. */
  async act(hasty = true) {
    const first = await this.next(hasty);
    if (first.over) return false;
    await this.page.touchscreen.tap(first.x, first.y);
    if (first.kind === "button") return true;
    const second = await this.next(hasty);
    assert.equal(second.kind, "to");
    await this.page.touchscreen.tap(second.x, second.y);
    this.steps.push(`${first.point}/${second.point}`);
    return true;
  }

  /** Rolls and plays both dice. Only for the first turns, in which every step is a choice. */
  async playTurn() {
    await this.button("Roll").tap();
    const [high, low] = await this.dice();
    for (const die of high === low ? [high, high, high, high] : [high, low]) {
      await this.point(24).tap();
      await this.point(24 - die).tap();
    }
  }

  async playToTheEnd(hasty = true) {
    while (await this.act(hasty));
  }

  async drag(from, to) {
    const boxes = await Promise.all([from, to].map((point) => this.point(point).boundingBox()));
    await this.flick(...boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 })));
  }

  /** A finger's drag, which Playwright has no call for. It states its times, so it is quick on a busy machine too. */
  async flick(start, end) {
    const along = (share) => [{ x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share }];
    const moves = [0.4, 0.7, 1].map((share) => ["touchMove", along(share)]);
    const input = await this.page.context().newCDPSession(this.page);
    let timestamp = Date.now() / 1000;
    for (const [type, touchPoints] of [["touchStart", along(0)], ...moves, ["touchEnd", []]]) {
      await input.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      timestamp += 0.01;
    }
    await input.detach();
  }

  /** The dice that are to be played, the higher first. */
  async dice() {
    await this.page.locator(".point.movable").first().waitFor();
    return (await this.page.locator(".status").innerText())
      .match(/(\d)-\D?(\d)/)
      .slice(1)
      .map(Number);
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }
}

/** Both have seen the same end, from opposite sides. */
export async function assertSameEnd(one, other) {
  assert.deepEqual(await one.position(), (await other.position()).reverse());
  for (const player of [one, other]) await player.page.locator(".verdict.fair").waitFor();
}

/** The one whose turn it is, and the other. */
export async function moverFirst(one, other) {
  await Promise.all([one, other].map((player) => player.page.locator(".plate.on-turn").waitFor()));
  return (await one.page.locator(".plate.near.on-turn").count()) ? [one, other] : [other, one];
}
