// One session: its offer, then its table, and the review of any of its games.

import { html } from "../elements.js";
import { notice } from "../notice.js";
import { ReviewPage } from "../review/page.js";
import { say } from "../words.js";
import { checkDice, noteSighting } from "./fairness.js";
import { isOver, merged } from "./model.js";
import { offerPage } from "./offer.js";
import { Table } from "./table.js";

/** A rematch is a session of its own, so it is looked for in the list: often at first, and then seldom. */
const LOOK_FOR_REMATCH = { first: 1500, longest: 20_000, slowing: 1.1 };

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
  #timer = 0;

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
    if (reply.type === "list") {
      const offered = reply.games.find(({ rematchOf, status }) => rematchOf === this.#game && status === "invited");
      this.#table?.showRematch(offered?.game ?? null);
    }
  }

  close() {
    clearTimeout(this.#timer);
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
    if (isOver(match) && state.seat !== null && this.#timer === 0) this.#lookForRematch(LOOK_FOR_REMATCH.first);
  }

  /** @param {import("../protocol.js").State} state @param {import("../protocol.js").Match} match */
  #layTable(state, match) {
    const table = new Table(this.#app, state, match, {
      rematch: () => this.#app.send({ type: "rematch" }),
      review: (game) => {
        this.#review = new ReviewPage(this.#app, state, game, () => {
          this.#review = undefined;
          this.element.replaceChildren(table.element);
        });
        this.element.replaceChildren(this.#review.element);
      },
    });
    this.element.replaceChildren(table.element);
    return table;
  }

  /** @param {number} pause */
  #lookForRematch(pause) {
    this.#app.send({ type: "list", offersOnly: true });
    const next = Math.min(pause * LOOK_FOR_REMATCH.slowing, LOOK_FOR_REMATCH.longest);
    this.#timer = setTimeout(() => this.#lookForRematch(next), pause);
  }
}
