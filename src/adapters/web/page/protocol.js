// What the page and the server say to each other. `protocol/` is the other half.

/**
 * @typedef {import("./board/position.js").Color} Color
 * @typedef {import("./board/position.js").Step} Step
 * @typedef {import("./board/moves.js").Moves} Moves
 *
 * @typedef {{ link: string } | { telegram: string } | { watch: string }} Proof
 * @typedef {{ game: number, turn: number, undos: number, steps: number }} Key Which board an action was chosen on.
 * @typedef {Record<string, string>} Wording A text by the code of each language.
 * @typedef {{ autoRoll: boolean, confirm: boolean }} Preferences
 *
 * @typedef {"roll" | "move" | "undo" | "confirm" | "resign" | "resignMatch" | "cancel" | "claim" | "moreTime" | "resume"
 *   | "finish" | "takeOver" | "offerPoint" | "takePoint" | "refusePoint" | "restart" | "showAnswer" | "next"} Action
 * @typedef {{ type: "act", id: string, action: Action, key: Key, steps: Step[], played: Step[] }} Act `played`
 *   is what its board showed of the turn in hand, and is for the page alone.
 *
 * @typedef {Act
 *   | { type: "ping" | "leave" | "list" | "hint" | "rematch" | "decline" | "learn" | "puzzle" }
 *   | { type: "solo", level?: string }
 *   | { type: "tryAgain", number: number, turn: number }
 *   | { type: "exercise", exercise: string, shown?: Key }
 *   | Omit<Act, "type"> & { type: "exerciseAct", exercise: string }
 *   | { type: "open", game: string }
 *   | { type: "review", number: number }
 *   | { type: "accept", id: string, level: string | null }
 *   | { type: "prefer", preferences: Preferences }} Request
 */

/**
 * @typedef {{ dice: number[], steps: Step[], forced: boolean }} Turn Its steps are in its mover's numbers.
 * @typedef {{ winner: Color | null, points: number, reason: string }} Outcome
 * @typedef {{ name: string } | { level: string }} Player
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {Color} starter
 * @property {number} kept How many turns that were sent before still stand. `turns` follow them.
 * @property {Turn[]} turns
 * @property {Outcome | null} outcome
 *
 * @typedef {object} Clock In milliseconds, as they stood when they were sent.
 * @property {(number | null)[]} left
 * @property {number} delay What passes before the running clock starts to fall.
 * @property {Color | null} running
 * @property {"unseen" | "outage" | null} stands Why none is running: the turn has yet to reach its player, or the bot or
 *   their platform is out of reach.
 *
 * @typedef {{ game: number, turn: number, commitment: string, secret: string | null }} Renewal The dice that took over
 *   when a backup was restored, from this turn on, which counts from 0.
 *
 * @typedef {object} Match
 * @property {"waiting" | "running" | "shelved" | "finished" | "decided" | "cancelled"} status
 * @property {string} salt
 * @property {string | null} secret
 * @property {Renewal[]} renewals
 * @property {Game[]} games Those that may have changed since the last state on this socket.
 * @property {Turn | null} inHand
 * @property {Key} key
 * @property {Moves | null} moves For the viewer's turn in hand, from its start. Sent once a turn.
 * @property {(Action | "hint" | "rematch")[]} allowed
 * @property {boolean} hasHints Whether a hint is allowed on any turn.
 * @property {boolean[]} autopilot
 * @property {Color | null} conceding Who has offered a point.
 * @property {number} resignCost
 * @property {Clock | null} clock
 * @property {boolean} rematchOffered By the opponent.
 * @property {Wording | null} warning Why the turn in hand is waiting to be confirmed, against Easy.
 *
 * @typedef {{ points: number, plakoto: boolean, hints: boolean, live: boolean, turn: number | null,
 *   bank: string | null }} Terms
 * @typedef {{ open: boolean, mayAccept: boolean }} Offer
 *
 * @typedef {object} State
 * @property {"state"} type
 * @property {string} game
 * @property {string} lang
 * @property {string} theme
 * @property {Color | null} seat
 * @property {Player[]} players
 * @property {Terms} terms
 * @property {string} commitment
 * @property {Preferences} preferences
 * @property {Offer | null} offer
 * @property {Match | null} match
 *
 * @typedef {object} Exercise A lesson or a puzzle.
 * @property {"exercise"} type
 * @property {string} exercise
 * @property {string} lang
 * @property {string} theme
 * @property {Color} color
 * @property {Wording} heading
 * @property {Wording} text
 * @property {string} position Before the turn.
 * @property {Turn} turn
 * @property {Key} key
 * @property {Moves} moves
 * @property {Step[]} answer Empty unless the player has asked to see it.
 * @property {boolean | null} solved
 * @property {Action[]} allowed
 * @property {"next-lesson" | "next-puzzle" | "play-easy" | "games"} onward The button that leads on.
 * @property {[number[], number] | null} score White's and Black's points, and the match's length.
 *
 * @typedef {object} Listed
 * @property {string} game
 * @property {Player | null} opponent Null for a challenge that anyone may accept.
 * @property {string} group The title of the group that it is played in, or empty.
 * @property {number} began In milliseconds since 1970.
 * @property {"yours" | "invited" | "theirs" | "offered" | "shelved" | "won" | "lost" | "over"} status
 * @property {number[] | null} score The viewer's first, in a match.
 *
 * @typedef {{ turn: number, better: Step[], cost: number, reason: Wording, playable: boolean }} Mistake Its turn
 *   counts from 0.
 * @typedef {{ type: "review", number: number, chances: number[], accuracy: (number | null)[], mistakes: Mistake[] }} Review
 * @typedef {{ type: "hint", key: Key, plays: { steps: Step[], chance: number }[], reason: Wording }} Hint
 * @typedef {{ type: "done", id: string | null, refusal: string | null, game: string | null }} Done
 *
 * @typedef {State | Exercise | Review | Hint | Done
 *   | { type: "welcome", version: string, game: string | null }
 *   | { type: "pong" }
 *   | { type: "list", games: Listed[] }
 *   | { type: "refused", why: "proof" | "game" | "exercise" | "full" }} Reply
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
