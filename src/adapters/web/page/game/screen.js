// One session: its offer, then its table, and the review of any of its games.

import { onBack } from "../back.js";
import { html } from "../elements.js";
import { notice } from "../notice.js";
import { ReviewPage } from "../review/page.js";
import { toast } from "../toast.js";
import { say } from "../words.js";
import { reviewable } from "./ending.js";
import { checkDice, noteSighting } from "./fairness.js";
import { isOver, merged } from "./model.js";
import { offerPage } from "./offer.js";
import { Table } from "./table.js";

/**
 * @typedef {import("../protocol.js").State} State
 * @typedef {import("../protocol.js").Match} Match
 */

/** For a review that the bot was too busy to start. */
const ASK_AGAIN_AFTER = 5000;

export class GameScreen {
  element = html("div", {}, notice(say("connecting")));
  #app;
  #game;
  /** @type {{ state: State, match: Match } | undefined} */
  #known;
  /** @type {import("./fairness.js").Sighting | undefined} */
  #sighting;
  #shownOffer = "";
  /** @type {Table | undefined} There is either a table or a review. */
  #table;
  /** @type {ReviewPage | undefined} */
  #review;
  #forgetBack = () => {};

  /** @param {import("../app.js").App} app @param {string} game */
  constructor(app, game) {
    this.#app = app;
    this.#game = game;
  }

  connected() {
    if (this.#review) this.#review.connected();
    else this.#app.send({ type: "open", game: this.#game });
  }

  disconnected() {
    this.#table?.disconnected();
  }

  /** @param {import("../protocol.js").Reply} reply */
  receive(reply) {
    if (reply.type === "state" && reply.game === this.#game) this.#update(reply);
    if (reply.type === "done") this.#answered(reply);
    if (reply.type === "hint") this.#table?.showHint(reply);
    if (reply.type === "review") this.#review?.show(reply);
  }

  close() {
    this.#forgetBack();
    this.#table?.close();
    this.#table = this.#review = undefined;
  }

  /** @param {import("../protocol.js").Done} done */
  #answered(done) {
    this.#table?.answered(done);
    if (done.refusal === "busy") setTimeout(() => this.#review?.connected(), ASK_AGAIN_AFTER);
    if (done.refusal === "closed" && this.#known && isOver(this.#known.match)) toast(say("rematch-closed"));
  }

  /** @param {State} state */
  #update(state) {
    const match = state.match && merged(this.#known?.match ?? null, state.match);
    const sighting = (this.#sighting = noteSighting(this.#game, this.#sighting, state.commitment, match));
    if (state.offer) this.#showOffer(state, state.offer);
    if (!match) return;
    this.#known = { state, match };
    if (this.#review) return;
    const table = this.#table ?? this.#layTable(this.#known);
    table.update(state, match);
    // By this the server knows that the turn was seen.
    this.#app.send({ type: "ping" });
    if (match.secret) checkDice(sighting, match, match.secret).then((check) => table.showDiceCheck(check));
  }

  /** @param {State} state @param {import("../protocol.js").Offer} offer */
  #showOffer(state, offer) {
    if (JSON.stringify(state) === this.#shownOffer) return;
    this.#shownOffer = JSON.stringify(state);
    this.element.replaceChildren(offerPage(this.#app, state, offer));
  }

  /** @param {{ state: State, match: Match }} known */
  #layTable({ state, match }) {
    this.#table = new Table(this.#app, state, match, (number) => this.#openReview(number));
    this.element.replaceChildren(this.#table.element);
    return this.#table;
  }

  /** @param {number} number Of the game on the board. If that has no review, the last that has one is shown. */
  #openReview(number) {
    if (!this.#known) return;
    const [{ state, match }, onPick] = [this.#known, this.#openReview.bind(this)];
    const games = reviewable(state, match);
    const game = games.find((game) => game.number === number) ?? games[games.length - 1];
    const onClose = () => this.#closeReview();
    this.close();
    this.#forgetBack = onBack(onClose);
    this.#review = new ReviewPage((request) => this.#askAway(request), state, { game, games, onPick, onClose });
    this.element.replaceChildren(this.#review.element);
  }

  #closeReview() {
    this.close();
    if (this.#known) this.#layTable(this.#known);
    this.connected();
  }

  /**
   * Asks about the game without keeping it open, so that a turn which the review hides is called in the chat.
   * @param {import("../protocol.js").Request} request
   */
  #askAway(request) {
    this.#app.send({ type: "open", game: this.#game });
    const wasSent = this.#app.send(request);
    this.#app.send({ type: "leave" });
    return wasSent;
  }
}
