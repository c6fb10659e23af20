// A throwaway PostgreSQL server on loopback.

import { execFile } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { reservePort } from "./waiting.js";

const DEBIAN = "/usr/lib/postgresql";
const NOBODY = 65534;

const folders = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
export const programs = [...folders, ...process.env.PATH.split(delimiter)].find((at) => existsSync(join(at, "initdb")));

export class Postgres {
  #folder = mkdtempSync(join(tmpdir(), "mahbousa-postgres-"));
  /** PostgreSQL refuses to run as root. */
  #user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

  async start() {
    if (this.#user.uid) chownSync(this.#folder, NOBODY, NOBODY);
    const port = await reservePort();
    await this.#run("initdb", "--username=mahbousa", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync");
    const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off`;
    await this.#run("pg_ctl", "start", "--wait", "--log=log", "-o", options);
    this.url = `postgres://mahbousa@127.0.0.1:${port}/postgres`;
  }

  async remove() {
    if (this.url) await this.#run("pg_ctl", "stop", "--mode=immediate");
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #run(program, ...words) {
    const env = { PGDATA: join(this.#folder, "data") };
    return promisify(execFile)(join(programs, program), words, { cwd: this.#folder, env, ...this.#user });
  }
}
