// Keeps the screen from going dark, which would hide a turn whose clock is running.

import { isInSight, onSight } from "./sight.js";

let isWanted = false;
/** @type {WakeLockSentinel | undefined} */
let lock;
let changes = Promise.resolve();

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  review();
}

async function takeOrRelease() {
  const [held, isNeeded] = [lock?.released === false ? lock : undefined, isWanted && isInSight()];
  lock = isNeeded ? held : undefined;
  if (!isNeeded) await held?.release();
  else lock ??= await navigator.wakeLock?.request("screen");
}

/** A browser may refuse, as on a low battery. It is asked again at the next touch or turn. */
function review() {
  changes = changes.then(takeOrRelease).catch(() => {});
}

onSight(review);
addEventListener("pointerup", review);
