// The socket to the server. It opens again by itself, and is closed while the page is out of sight.

/** @typedef {import("./protocol.js").Request} Request */
/** @typedef {import("./protocol.js").Reply} Reply */

const PING_EVERY = 5000;
/** A socket that has owed an answer for this long is taken for dead, as after a tunnel. */
const PATIENCE = 8000;
const [FIRST_RETRY, LONGEST_RETRY] = [250, 5000];

export class Connection {
  #proof;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #welcomed = false;
  #wanted = false;
  #retry = FIRST_RETRY;
  #timers = { retry: 0, ping: 0, silence: 0 };

  /**
   * @param {import("./protocol.js").Proof} proof
   * @param {{ onReply: (reply: Reply) => void, onLost: () => void }} listener
   */
  constructor(proof, listener) {
    this.#proof = proof;
    this.#listener = listener;
    addEventListener("online", () => this.#wanted && !this.#welcomed && this.#connect());
    addEventListener("offline", () => this.#wanted && this.#lose());
  }

  start() {
    if (this.#wanted) return;
    this.#wanted = true;
    this.#connect();
  }

  stop() {
    this.#wanted = false;
    this.#drop();
  }

  /**
   * Does nothing while there is no socket: each screen asks again for what it needs once there is one.
   * @param {Request} request
   * @returns {boolean} Whether there was one.
   */
  send(request) {
    if (!this.#welcomed) return false;
    this.#socket?.send(JSON.stringify(request));
    if (request.type === "ping") this.#expectAnswer();
    return true;
  }

  #connect() {
    this.#drop();
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", proof: this.#proof }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#expectAnswer();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    this.#welcomed ||= reply.type === "welcome";
    if (reply.type !== "welcome" && reply.type !== "refused") this.#retry = FIRST_RETRY;
    if (reply.type === "welcome" || reply.type === "pong") {
      this.#clearTimers();
      this.#timers.ping = setTimeout(() => this.send({ type: "ping" }), PING_EVERY);
    }
    this.#listener.onReply(reply);
  }

  #expectAnswer() {
    this.#timers.silence ||= setTimeout(() => this.#lose(), PATIENCE);
  }

  #lose() {
    this.#drop();
    // At random, so that the pages of a restarted bot do not all come back at once.
    this.#timers.retry = setTimeout(() => this.#connect(), this.#retry * (0.5 + Math.random() / 2));
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY);
    this.#listener.onLost();
  }

  #clearTimers() {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#timers = { retry: 0, ping: 0, silence: 0 };
  }

  #drop() {
    this.#clearTimers();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#welcomed = false;
  }
}
