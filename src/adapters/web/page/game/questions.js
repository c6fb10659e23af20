// What a player is asked before they give a game up. A question belongs to the turn that it was asked on.

import { button, html, unhurried } from "../elements.js";
import { named } from "../players.js";
import { Sheet } from "../sheet.js";
import { say } from "../words.js";

/**
 * @typedef {import("../protocol.js").Action} Action
 * @typedef {import("../protocol.js").Match} Match
 * @typedef {"resign" | "offerPoint" | "cancel"} Asked
 */

/** The wording of each question, and of the other ways out that it offers if they are allowed. */
const QUESTIONS = /** @type {const} */ ({
  resign: {
    key: "resign",
    others: [
      ["offerPoint", "offer-point"],
      ["resignMatch", "resign-match"],
    ],
  },
  offerPoint: { key: "offer-point", others: [] },
  cancel: { key: "cancel", others: [] },
});

/** All that a question's words and answers depend on. @param {Match} match @param {Asked} asked */
function grounds({ key, resignCost, allowed }, asked) {
  const answers = [asked, ...QUESTIONS[asked].others.map(([action]) => action)];
  return String([key.game, key.turn, resignCost, answers.filter((action) => allowed.includes(action))]);
}

export class Question {
  #sheet;
  #asked;
  #grounds;

  /**
   * @param {HTMLElement} parent
   * @param {{ asked: Asked, opener: DOMRect, match: Match, opponent: import("../protocol.js").Player }} about
   * @param {(action: Action) => void} act
   */
  constructor(parent, { asked, opener, match, opponent }, act) {
    const { key, others } = QUESTIONS[asked];
    /** @type {(action: Action, label: string, style?: string) => HTMLElement} */
    const answer = (action, label, style = "") => {
      const press = () => {
        this.close();
        act(action);
      };
      return unhurried(button(style, press, say(label)));
    };
    const no = button("", () => this.close(), say("no"));
    const offered = others.filter(([action]) => match.allowed.includes(action));
    const points = say("points-n", { n: match.resignCost });
    // It opens at the far end of the screen, so that no answer is under the finger that asked.
    const end = opener.top + opener.height / 2 > innerHeight / 2 ? "top" : "bottom";
    this.#sheet = new Sheet(parent, { "aria-label": say(key), class: `question ${end}` }, [
      html("p", {}, say(`${key}-question`, { name: named(opponent), points })),
      html("div", { class: "row" }, answer(asked, "confirm", "danger"), no),
      html("div", { class: "row" }, ...offered.map(([action, label]) => answer(action, label))),
    ]);
    no.focus();
    this.#asked = asked;
    this.#grounds = grounds(match, asked);
  }

  /** @param {Match} match */
  update(match) {
    if (grounds(match, this.#asked) !== this.#grounds) this.close();
  }

  close() {
    this.#sheet.close();
  }
}
