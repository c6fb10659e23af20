// The calls to the demo's server, and the shapes of its answers.

/**
 * @typedef {{ id: number, name: string, handle: string }} Person
 * @typedef {{ name: string, description: string, needsWords: boolean }} Command
 * @typedef {{ style: "plain" | "bold" | "code" | "mention" | "link", text: string, url: string | null }} Piece
 * @typedef {{ label: string, data: string | null, url: string | null, tone: string | null, player: number | null }} Key
 *
 * @typedef {object} Entry
 * @property {number} id
 * @property {number} revision
 * @property {number} chat A private chat has the id of its player.
 * @property {number} author
 * @property {number | null} replyTo
 * @property {number | null} calls The player whom it mentions.
 * @property {Piece[]} text
 * @property {Piece[]} smallPrint
 * @property {Key[][]} rows
 * @property {{ name: string, description: string, mediaType: string } | null} file
 *
 * @typedef {{ revision: number, kept: number[], changed: Entry[], langs: Record<number, string> }} Update
 *
 * @typedef {object} Setup
 * @property {string} lang
 * @property {Record<string, string>} words
 * @property {{ id: number, name: string }} group
 * @property {number} friends The players' own chat, which the bot is not in.
 * @property {[Person, Person]} players
 * @property {Person} bot
 * @property {Command[]} commands
 * @property {number} longestMessage
 */

const RETRY_MILLISECONDS = 1000;

/** @param {string} path @param {object} [body] */
async function call(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body ? post : {});
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** By language. @type {Record<string, Setup>} */
const setups = await call("/setup");

/** In the language of the open chat. */
export let setup = setups.ar;

/** @param {string} lang */
export function setLang(lang) {
  setup = setups[lang];
}

/** @param {number} id */
export const nameOf = (id) => (setup.players.find((player) => player.id === id) ?? setup.bot).name;

/** Whether both players are in the chat. @param {number} chat */
export const isShared = (chat) => chat === setup.group.id || chat === setup.friends;

/** @type {Promise<unknown>} */
let lastInput = Promise.resolve();

/**
 * Sends a message or a tap after those before it, since two quick moves may be legal in one order only.
 * @param {"/send" | "/tap"} path
 * @param {object} input
 * @returns {Promise<{ toast: string, link: string | null, chat: number | null }>} What to show for a moment, and a
 *   personal link or another chat to open.
 */
export function handIn(path, input) {
  const answer = lastInput.then(() => call(path, input));
  lastInput = answer.catch(() => {});
  return answer;
}

/**
 * Polls for ever, through any restart of the server.
 * @param {(update: Update) => void} onUpdate
 * @param {(online: boolean) => void} onLink
 */
export async function watch(onUpdate, onLink) {
  for (let after = 0; ; ) {
    /** @type {Update | null} */
    const update = await call(`/updates?after=${after}`).catch(() => null);
    onLink(update !== null);
    if (!update) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    } else if (update.revision !== after) {
      after = update.revision;
      onUpdate(update);
    }
  }
}
