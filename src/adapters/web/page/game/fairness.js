// Checks the dice on this device, against what it noted before the secret was known. It trusts no verdict of the server's.

import { load, save } from "../storage.js";

/**
 * @typedef {import("../protocol.js").Match} Match
 * @typedef {object} Sighting
 * @property {string} commitment
 * @property {boolean} early Whether it was seen while the secret was still hidden.
 * @property {string} [salt]
 * @property {string[]} rolls Each game's dice as they were first shown.
 * @property {string[]} [renewals] The commitments of the dice that took over after a restored backup.
 * @typedef {import("../protocol.js").Renewal} Renewal
 * @typedef {{ verdict: "fair" | "late" | "wrong", rolls: number, renewals: Renewal[] }} Check
 */

/** @param {Match} match */
function rollsOf({ games, inHand }) {
  return games.map((game, index) => {
    const turns = inHand && index === games.length - 1 ? [...game.turns, inHand] : game.turns;
    return turns.map((turn) => turn.dice.join("")).join("");
  });
}

/**
 * The rolls that were seen from a renewal's turn on were lost with the restore.
 * @param {Sighting} sighting
 * @param {Renewal} renewal
 * @returns {Sighting}
 */
function renewed(sighting, { game, turn, commitment, secret }) {
  if (sighting.renewals?.includes(commitment)) return sighting;
  const rolls = sighting.rolls.slice(0, game).map((seen, index) => (index + 1 < game ? seen : seen.slice(0, 2 * turn)));
  return { ...sighting, rolls, early: sighting.early && !secret, renewals: [...(sighting.renewals ?? []), commitment] };
}

/**
 * Notes whatever is new. Nothing that has been noted is replaced, but by a restore that the player is told of.
 * @param {string} game
 * @param {Sighting | undefined} known What this page has noted so far, for a browser without storage.
 * @param {string} commitment
 * @param {Match | null} match
 * @returns {Sighting}
 */
export function noteSighting(game, known, commitment, match) {
  const name = `game:${game}:dice`;
  /** @type {Sighting} */
  const first = { commitment, early: !match?.secret, rolls: [] };
  // Until an offer is accepted its dice may be drawn anew, since there is no salt yet.
  const before = (match ? (known ?? load(name)) : undefined) ?? first;
  const standing = (match?.renewals ?? []).reduce(renewed, before);
  const rolls = [...standing.rolls];
  for (const [index, shown] of match ? rollsOf(match).entries() : []) {
    rolls[index] = (rolls[index] ?? "") + shown.slice(rolls[index]?.length ?? 0);
  }
  const sighting = { ...standing, salt: before.salt ?? match?.salt, rolls };
  if (JSON.stringify(sighting) !== JSON.stringify(known)) save(name, sighting);
  return sighting;
}

/**
 * Die `k` of game `g` is the first byte below 252 of HMAC-SHA256(secret, "salt:g:k"), modulo 6, plus 1.
 * @param {CryptoKey} key
 * @param {string} salt
 * @param {number} game
 * @param {number} pair
 */
function throwPair(key, salt, game, pair) {
  const die = async (/** @type {number} */ index) => {
    const bytes = await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(`${salt}:${game}:${index}`));
    return ((new Uint8Array(bytes).find((byte) => byte < 252) ?? 0) % 6) + 1;
  };
  return Promise.all([die(2 * pair), die(2 * pair + 1)]);
}

/**
 * Who should have started this game, and the dice of its first `count` turns.
 * @param {(pair: number, turn: number) => Promise<number[]>} pairAt The opening roll is of turn -1.
 * @param {number | null} lastWinner They start. Without one, the first pair that differs decides.
 * @param {number} count
 */
async function expected(pairAt, lastWinner, count) {
  let [starter, used] = [lastWinner, 0];
  while (starter === null) {
    const [white, black] = await pairAt(used++, -1);
    if (white !== black) starter = white > black ? 0 : 1;
  }
  const pairs = await Promise.all(Array.from({ length: count }, (_, turn) => pairAt(used + turn, turn)));
  return { starter, rolls: pairs.map((pair) => `${Math.max(...pair)}${Math.min(...pair)}`).join("") };
}

/** @param {Renewal} dice */
async function opened({ game, turn, commitment, secret }) {
  const bytes = Uint8Array.from(secret?.match(/../g) ?? ["00"], (pair) => parseInt(pair, 16));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const key = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const fits = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === commitment;
  return { game, turn, key, fits };
}

/**
 * @param {Sighting} sighting
 * @param {Match} match
 * @param {string} secret In hex.
 * @returns {Promise<Check>}
 */
export async function checkDice(sighting, match, secret) {
  const { renewals } = match;
  const dice = await Promise.all(
    [{ game: 0, turn: 0, commitment: sighting.commitment, secret }, ...renewals].map(opened),
  );
  let isRight = dice.every(({ fits }) => fits);
  for (const [index, told] of rollsOf(match).entries()) {
    const pairAt = (/** @type {number} */ pair, /** @type {number} */ turn) => {
      const begun = dice.filter((from) => from.game <= index || (from.game === index + 1 && from.turn <= turn));
      return throwPair(begun[begun.length - 1].key, sighting.salt ?? match.salt, index + 1, pair);
    };
    const seen = sighting.rolls[index];
    const { starter, rolls } = await expected(pairAt, match.games[index - 1]?.outcome?.winner ?? null, seen.length / 2);
    isRight &&= starter === match.games[index].starter && rolls === seen && seen.startsWith(told);
  }
  const verdict = !isRight ? "wrong" : sighting.early ? "fair" : "late";
  return { verdict, rolls: sighting.rolls.join("").length / 2, renewals };
}
