// One session: its offer, then its table, and the review of any of its games.

import { html } from "../elements.js";
import { notice } from "../notice.js";
import { ReviewPage } from "../review/page.js";
import { say } from "../words.js";
import { checkDice, noteSighting } from "./fairness.js";
import { merged } from "./model.js";
import { offerPage } from "./offer.js";
import { Table } from "./table.js";

/** For a review that the bot was too busy to start. */
const ASK_AGAIN_AFTER = 5000;

export class GameScreen {
  element = html("div", {}, notice(say("connecting")));
  #app;
  #game;
  /** @type {import("../protocol.js").Match | null} */
  #match = null;
  /** @type {import("./fairness.js").Sighting | undefined} */
  #sighting;
  /** @type {Table | undefined} */
  #table;
  /** @type {ReviewPage | undefined} */
  #review;

  /** @param {import("../protocol.js").App} app @param {string} game */
  constructor(app, game) {
    this.#app = app;
    this.#game = game;
  }

  connected() {
    this.#app.send({ type: "open", game: this.#game });
    this.#table?.connected();
    this.#review?.connected();
  }

  /** @param {import("../protocol.js").Reply} reply */
  receive(reply) {
    if (reply.type === "state" && reply.game === this.#game) this.#update(reply);
    if (reply.type === "done") this.#table?.answered(reply.id);
    if (reply.type === "done" && reply.refusal === "busy") setTimeout(() => this.#review?.connected(), ASK_AGAIN_AFTER);
    if (reply.type === "hint") this.#table?.showHint(reply);
    if (reply.type === "review") this.#review?.show(reply);
  }

  close() {
    this.#review = undefined;
    this.#table?.close();
  }

  /** @param {import("../protocol.js").State} state */
  #update(state) {
    const match = (this.#match = state.match && merged(this.#match, state.match));
    const sighting = (this.#sighting = noteSighting(this.#game, this.#sighting, state.commitment, match));
    if (state.offer) this.element.replaceChildren(offerPage(this.#app, state, state.offer));
    if (!match) return;
    const table = (this.#table ??= this.#layTable(state, match));
    table.update(state, match);
    if (match.secret) checkDice(sighting, match, match.secret).then((check) => table.showDiceCheck(check));
  }

  /** @param {import("../protocol.js").State} state @param {import("../protocol.js").Match} match */
  #layTable(state, match) {
    const table = new Table(this.#app, state, match, (game) => {
      this.#review = new ReviewPage(this.#app, state, game, () => {
        this.#review = undefined;
        this.element.replaceChildren(table.element);
      });
      this.element.replaceChildren(this.#review.element);
    });
    this.element.replaceChildren(table.element);
    return table;
  }
}
