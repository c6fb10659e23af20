// What the page was opened with: the proof of who is playing, and the game to show.

import { load, save } from "./storage.js";

/** @typedef {import("./protocol.js").Proof} Proof */

const fragment = new URLSearchParams(location.hash.slice(1));

/** @returns {Proof | undefined} */
function proofInAddress() {
  const [watch, link, telegram] = ["watch", "key", "tgWebAppData"].map((name) => fragment.get(name));
  if (watch) return { watch };
  if (link) return { link };
  return telegram ? { telegram } : undefined;
}

const given = proofInAddress();

/** @type {Proof | undefined} */
export const proof = given ?? load("proof", "sessionStorage");

/** Of Telegram's app, as in `8.0`. A reload loses it. */
export const appVersion = Number.parseFloat(fragment.get("tgWebAppVersion") ?? "");

const startParameter = proof && "telegram" in proof ? new URLSearchParams(proof.telegram).get("start_param") : null;

/** The game that the page opens on, if any. An empty name is none. */
export const firstGame = new URLSearchParams(location.search).get("game") || (given && startParameter) || null;

// A personal secret leaves the address bar, so that someone who copies the address does not give their seat away.
if (given && !("watch" in given) && save("proof", given, "sessionStorage")) {
  history.replaceState(null, "", location.pathname + location.search);
}

// A new link opened in the same tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
