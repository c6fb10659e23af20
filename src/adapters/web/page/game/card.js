// The card that lies over the board with a result or a question.

import { Controls } from "../controls.js";
import { html } from "../elements.js";
import { icon } from "../icons.js";
import { named } from "../players.js";
import { say, worded } from "../words.js";

/**
 * @typedef {import("../protocol.js").State} State
 * @typedef {import("../protocol.js").Match} Match
 * @typedef {import("../protocol.js").Action} Action
 *
 * @typedef {object} Content
 * @property {string} [title]
 * @property {string[]} lines
 * @property {import("./fairness.js").Check} [dice]
 * @property {import("../controls.js").Control[]} [answers]
 */

export class Card {
  #text = html("div", { role: "status" });
  #answers = new Controls();
  #shown = "";
  element = html("section", { class: "card", hidden: "" }, this.#text, this.#answers.element);

  /** @param {Content | null} content */
  show(content) {
    this.element.hidden = content === null;
    this.#answers.show(content?.answers ?? []);
    if (JSON.stringify(content) === this.#shown) return;
    this.#shown = JSON.stringify(content);
    const { title, lines = [], dice } = content ?? {};
    this.#text.replaceChildren(...(title ? [html("h2", {}, title)] : []), ...lines.map((line) => html("p", {}, line)));
    if (!dice) return;
    const sentence = html("span", {}, say(`dice-${dice.verdict}`, { count: dice.rolls }));
    const picture = icon(dice.verdict === "wrong" ? "warning" : "checked");
    this.#text.append(html("p", { class: `verdict ${dice.verdict}` }, picture, sentence));
    for (const { game, turn } of dice.renewals) {
      this.#text.append(html("p", { class: "small-print" }, say("dice-renewed", { turn: turn + 1, game })));
    }
  }
}

/**
 * What the player is being asked, if anything.
 * @param {State} state
 * @param {Match} match
 * @param {(action: Action) => void} act
 * @param {(opener: DOMRect) => void} askToCancel
 * @returns {Content | null}
 */
export function question({ players, seat }, { allowed, warning }, act, askToCancel) {
  const name = named(players[1 - (seat ?? 0)]);
  /** @type {(key: string, action: Action, primary: boolean) => import("../controls.js").Control} */
  const answer = (key, action, primary) => ({ label: say(key), press: () => act(action), primary, final: true });
  if (allowed.includes("claim")) {
    // Time cannot be given to someone who has left the group.
    const isLate = allowed.includes("moreTime");
    const mercy = isLate ? answer("more-time", "moreTime", false) : { label: say("cancel"), press: askToCancel };
    return { lines: [say(isLate ? "overdue" : "left", { name })], answers: [answer("claim", "claim", true), mercy] };
  }
  if (allowed.includes("takePoint")) {
    const answers = [answer("take-point", "takePoint", true), answer("refuse-point", "refusePoint", false)];
    return { lines: [say("point-offered", { name })], answers };
  }
  return warning && allowed.includes("confirm") ? { lines: [worded(warning)] } : null;
}
