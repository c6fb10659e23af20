// The card that lies over the board with a result or a question.

import { Controls } from "../controls.js";
import { html } from "../elements.js";
import { icon } from "../icons.js";
import { named } from "../players.js";
import { isolated, say, worded } from "../words.js";
import { isOver, scoreAfter } from "./model.js";
import { outcomeWords } from "./narration.js";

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
  }
}

/**
 * @param {State} state
 * @param {Match} match
 * @param {import("../protocol.js").Game} game
 * @returns {Content}
 */
export function result(state, match, { number, outcome }) {
  if (!outcome && match.status === "decided") return { title: say("decided"), lines: [say("decided-see-chat")] };
  if (!outcome) return { title: say("cancelled"), lines: [say("not-scored")] };
  const { title, detail } = outcomeWords(state, outcome);
  const [score, lines] = [scoreAfter(match, number), [detail]];
  if (state.terms.points > 1) {
    const [white, black] = state.players.map(
      (player, color) => `${named(player)}\u00a0${isolated(String(score[color]))}`,
    );
    lines.push(say("match-score", { white, black }));
    const decided = isOver(match) && number === match.games.length && outcome.winner !== null;
    if (decided) lines.push(say("match-won", { name: named(state.players[outcome.winner ?? 0]) }));
  }
  return { title, lines };
}

/**
 * What the player is being asked, if anything.
 * @param {State} state
 * @param {Match} match
 * @param {(action: Action) => void} act
 * @returns {Content | null}
 */
export function question({ players, seat }, { allowed, warning }, act) {
  const name = named(players[1 - (seat ?? 0)]);
  /** @type {(key: string, action: Action, primary: boolean) => import("../controls.js").Control} */
  const answer = (key, action, primary) => ({ label: say(key), press: () => act(action), primary });
  if (allowed.includes("claim")) {
    // Time cannot be given to someone who has left the group.
    const isLate = allowed.includes("moreTime");
    const mercy = isLate ? answer("more-time", "moreTime", false) : answer("cancel", "cancel", false);
    return { lines: [say(isLate ? "overdue" : "left", { name })], answers: [answer("claim", "claim", true), mercy] };
  }
  if (allowed.includes("takePoint")) {
    const answers = [answer("take-point", "takePoint", true), answer("refuse-point", "refusePoint", false)];
    return { lines: [say("point-offered", { name })], answers };
  }
  return warning && allowed.includes("confirm") ? { lines: [worded(warning)] } : null;
}
