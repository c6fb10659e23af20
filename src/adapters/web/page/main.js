// Starts the page, and passes what the server says to the screen that is showing.

import { depthBeforeReload, onBack, rememberGame } from "./back.js";
import { drawings } from "./board/drawings.js";
import { Connection } from "./connection.js";
import { button, setText } from "./elements.js";
import { ExerciseScreen } from "./exercise/screen.js";
import { GameScreen } from "./game/screen.js";
import { firstGame, proof } from "./launch.js";
import { ListScreen } from "./list.js";
import { notice } from "./notice.js";
import { applyTheme, changeSettings, setMirrored, settings } from "./settings.js";
import { isInSight, onSight } from "./sight.js";
import { forgetOldGames, load, save } from "./storage.js";
import { isMiniApp, startMiniApp } from "./telegram.js";
import { toast } from "./toast.js";
import { loadWords, say } from "./words.js";

/** @typedef {import("./protocol.js").Reply} Reply */

const root = document.documentElement;
const [stage, offline, tooOld] = ["screen", "offline", "too-old"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const isWatching = proof !== undefined && "watch" in proof;
const connection = proof && new Connection(proof, { onReply, onLost });

/** @type {import("./app.js").Screen | null} */
let screen = null;
/** The game or exercise that is showing, or null for the list. */
let game = firstGame;
/** @type {(() => void)[]} For each screen that Back would return to, what makes it forget that one. */
const trail = [];
let turnedAway = false;
let isFull = false;

/** @type {import("./app.js").App} */
const app = {
  send: (request) => connection?.send(request) ?? false,
  ask(request) {
    const wasSent = app.send(request);
    if (!wasSent) toast(say("not-sent"));
    return wasSent;
  },
  openGame(next) {
    if (next !== game) leadBackTo(game);
    open(next);
  },
  openList() {
    trail.splice(0).forEach((forget) => forget());
    open(null);
  },
  changeLanguage(lang) {
    changeSettings({ lang });
    useLanguage(lang);
  },
};

/** @param {string | null} earlier */
function leadBackTo(earlier) {
  trail.push(
    onBack(() => {
      trail.pop();
      open(earlier);
    }),
  );
}

/** @param {string | null} next */
function open(next) {
  if (turnedAway) return;
  game = next;
  if (!isWatching) rememberGame(game);
  screen?.close();
  if (game === null) screen = new ListScreen(app);
  else screen = game.startsWith("exercise_") ? new ExerciseScreen(app, game) : new GameScreen(app, game);
  stage.replaceChildren(screen.element);
  screen.connected();
}

/** @param {string} lang */
async function useLanguage(lang) {
  await loadWords(lang).catch(() => toast(say("offline")));
  if (screen && root.lang === lang) open(game);
}

/** @param {Reply} reply */
function onReply(reply) {
  if (reply.type === "welcome") return onWelcome(reply);
  if (reply.type === "refused") return onRefused(reply.why);
  if (reply.type === "done" && reply.refusal) toast(say(`refused-${reply.refusal}`));
  if (reply.type === "done" && reply.game && reply.game !== game) return app.openGame(reply.game);
  if (reply.type === "state" || reply.type === "exercise") {
    applyTheme(reply.theme);
    setMirrored(reply.type === "state" ? reply.preferences.mirrored : reply.mirrored);
    if (!settings.lang && reply.lang !== root.lang) useLanguage(reply.lang);
  }
  screen?.receive(reply);
}

/** @param {{ version: string, game: string | null }} welcome */
function onWelcome({ version, game: watched }) {
  // The bot was upgraded under this page. Once for each version, since processes may differ during an upgrade.
  const isOutdated = version !== root.dataset.version && load("reloaded", "sessionStorage") !== version;
  if (isOutdated && save("reloaded", version, "sessionStorage")) return location.reload();
  isFull = false;
  setText(offline, "");
  if (screen) screen.connected();
  else open(watched ?? game);
}

/** @param {string} why */
function onRefused(why) {
  isFull = why === "full";
  if (isFull) return;
  turnedAway = why === "proof";
  if (turnedAway) connection?.stop();
  screen?.close();
  screen = null;
  const expired = isWatching ? "no-watching" : isMiniApp ? "no-launch" : "no-link";
  const wayOut = turnedAway || isWatching ? [] : [button("primary", app.openList, say("games"))];
  stage.replaceChildren(notice(say(turnedAway || isWatching ? expired : `no-${why}`), ...wayOut));
}

function onLost() {
  setText(offline, say(isFull ? "full" : "offline"));
  screen?.disconnected();
}

function followSight() {
  if (isInSight() && !turnedAway) return connection?.start();
  // Closing the socket is how the server learns that the player has left, and pings them in the chat again.
  connection?.stop();
  screen?.disconnected();
}

async function start() {
  tooOld.remove();
  if (isMiniApp) startMiniApp();
  applyTheme("damascus");
  document.body.append(drawings());
  if (depthBeforeReload > 0 && game !== null && !isWatching) leadBackTo(null);
  await loadWords(settings.lang ?? root.lang);
  stage.replaceChildren(notice(say(proof ? "connecting" : "no-link")));
  onSight(followSight);
  followSight();
  forgetOldGames();
}

if (tooOld.hidden) start();
