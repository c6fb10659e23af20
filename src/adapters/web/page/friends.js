// The sheet with the ways to play a friend: Telegram's chat picker, and the last opponents.

import { button, html, unhurried } from "./elements.js";
import { Sheet } from "./sheet.js";
import { canSendPrepared } from "./telegram.js";
import { leftToRight, say } from "./words.js";

/**
 * @param {HTMLElement} parent
 * @param {import("./app.js").App} app
 * @param {{ friends: import("./protocol.js").Friend[], inlineBot: string | null, canPrepare: boolean }} ways
 */
export function friendsSheet(parent, app, { friends, inlineBot, canPrepare }) {
  /** @param {string} style @param {import("./protocol.js").Request} request @param {string | HTMLElement} label */
  const choice = (style, request, label) => {
    const choose = () => {
      sheet.close();
      app.ask(request);
    };
    return unhurried(button(style, choose, label));
  };
  const picker = canPrepare && canSendPrepared ? [choice("primary", { type: "prepare" }, say("pick-chat"))] : [];
  const opponents = friends.map(({ id, name }) => choice("", { type: "challenge", friend: id }, html("bdi", {}, name)));
  const how = inlineBot
    ? say("type-the-bot", { bot: leftToRight(`@${inlineBot}`) })
    : say("invite-in-chat", { command: leftToRight("/invite") });
  const sheet = new Sheet(parent, { "aria-label": say("play-a-friend"), class: "friends" }, [
    html("header", {}, html("h2", {}, say("play-a-friend"))),
    ...picker,
    ...(opponents.length > 0 ? [html("p", {}, say("challenge-again")), html("div", { class: "row" }, ...opponents)] : []),
    html("p", {}, how),
    unhurried(button("", () => sheet.close(), say("close"))),
  ]);
  return sheet;
}
