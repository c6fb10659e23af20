// A game that has not begun: its terms and the dice's commitment, to accept or decline.

import { button, html, unhurried } from "../elements.js";
import { notice } from "../notice.js";
import { named } from "../players.js";
import { newId } from "../app.js";
import { say } from "../words.js";
import { commitmentLine } from "./menu.js";
import { termsWords } from "./narration.js";

const LEVELS = ["easy", "medium", "expert"];

/**
 * @param {import("../app.js").App} app
 * @param {import("../protocol.js").State} state
 * @param {import("../protocol.js").Offer} offer
 */
export function offerPage(app, { players, seat, terms, commitment }, { open, mayAccept }) {
  const back = seat === null ? [] : [button("", app.openList, say("games"))];
  if (!open) return notice(say("offer-closed"), ...back);
  const [guest, id] = [players[1], newId()];
  const accept = (/** @type {string | null} */ level) => () => app.ask({ type: "accept", id, level });
  const decline = button("", () => app.ask({ type: "decline" }), say(seat === 0 ? "withdraw" : "decline"));
  const page = (/** @type {string} */ text, /** @type {HTMLButtonElement[]} */ choices) => {
    [...choices, decline].forEach(unhurried);
    const rows = [choices, seat === null ? [] : [decline, ...back]].map((row) => html("div", { class: "row" }, ...row));
    return notice(text, html("p", { class: "terms" }, termsWords(terms)), ...rows, commitmentLine(commitment));
  };
  if (!mayAccept) return page(say("offer-waiting"), []);
  if (!("level" in guest))
    return page(say("offer-from", { name: named(players[0]) }), [button("primary", accept(null), say("accept"))]);
  return page(
    say("offer-solo"),
    LEVELS.map((level) => button(level === guest.level ? "primary" : "", accept(level), say(`level-${level}`))),
  );
}
