import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { PATIENCE } from "../demo.js";

/** Polls until there is something to return. */
export async function eventually(what, found) {
  for (const began = Date.now(); Date.now() - began < PATIENCE; await setTimeout(15)) {
    const result = await found();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A port that has just closed a connection is given to no other test for a minute, but a server can ask for it. */
export async function reservePort() {
  const server = createServer((caller) => caller.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(connect(port, "127.0.0.1").resume(), "close");
  await once(server.close(), "close");
  return port;
}
