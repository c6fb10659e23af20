// What the page's screens are given, and what they are.

/**
 * @typedef {import("./protocol.js").Request} Request
 * @typedef {import("./protocol.js").Reply} Reply
 * @typedef {Extract<Request, { type: "act" }> & { played: import("./board/position.js").Step[] }} Act `played` is what
 *   its board showed of the turn in hand, and is for the page alone.
 */

/**
 * What every screen is given.
 * @typedef {object} App
 * @property {(request: Request) => boolean} send Says whether there was a connection. Nothing is kept for a later one.
 * @property {(request: Request) => boolean} ask The same for what the player has tapped, who is told if there was none.
 * @property {(game: string) => void} openGame
 * @property {() => void} openList
 * @property {(lang: string) => void} changeLanguage
 *
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} connected Asks for what it needs, on each new socket.
 * @property {() => void} disconnected
 * @property {(reply: Reply) => void} receive
 * @property {() => void} close
 */

/** An id for a request, by which the server knows a repeat. That of an acceptance is also the dice's salt. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString();
