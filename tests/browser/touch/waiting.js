import { once } from "node:events";
import { createServer } from "node:net";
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

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
