// Stands between a page's socket and the bot.

export class Wire {
  /** While this is set, nothing that the page sends arrives, but for the pings that keep its socket open. */
  isCut = false;
  /** Rewrites what the page is sent. */
  change;
  /** What has passed either way, in order. */
  log = [];
  #delay;
  #socket;

  /** `delay` is in milliseconds, each way. */
  constructor({ delay = 0, change = (text) => text } = {}) {
    this.#delay = delay;
    this.change = change;
  }

  attach(page) {
    return page.routeWebSocket(/socket$/, (socket) => {
      const server = socket.connectToServer();
      this.#socket = socket;
      socket.onMessage((text) => {
        this.log.push(JSON.parse(text));
        if (!this.isCut || this.log.at(-1).type === "ping") setTimeout(() => server.send(text), this.#delay);
      });
      server.onMessage((text) => {
        this.log.push(JSON.parse(text));
        setTimeout(() => socket.send(this.change(text)), this.#delay);
      });
    });
  }

  /** The types of what has passed, among these. */
  types(...wanted) {
    return this.log.map(({ type }) => type).filter((type) => wanted.includes(type));
  }

  /** Sends the page its last state again, with these in its match. */
  repeatState(changes) {
    const state = this.log.findLast(({ type }) => type === "state");
    this.#socket.send(JSON.stringify({ ...state, match: { ...state.match, ...changes } }));
  }

  /** Closes the page's socket, as a tunnel does. */
  break() {
    return this.#socket.close();
  }
}
