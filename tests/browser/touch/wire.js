// Stands between a page's socket and the bot.

export class Wire {
  /** While this is set, what the page sends never arrives. */
  isCut = false;
  #delay;
  #change;

  /** `delay` is in milliseconds, each way. `change` rewrites what the page is sent. */
  constructor({ delay = 0, change = (text) => text } = {}) {
    this.#delay = delay;
    this.#change = change;
  }

  attach(page) {
    return page.routeWebSocket(/socket$/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((text) => this.isCut || setTimeout(() => server.send(text), this.#delay));
      server.onMessage((text) => setTimeout(() => socket.send(this.#change(text)), this.#delay));
    });
  }
}
