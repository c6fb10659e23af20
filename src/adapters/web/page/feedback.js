// What is heard and felt. The sounds are made here, so there is none to download.

import { settings } from "./settings.js";
import { isMiniApp, tellTelegram } from "./telegram.js";

/** Each knock's start in seconds, pitch in hertz, length in seconds and loudness. */
const SOUNDS = {
  step: [[0.14, 900, 0.05, 0.5]],
  pin: [
    [0.14, 520, 0.08, 0.8],
    [0.22, 190, 0.22, 0.9],
  ],
  roll: [
    [0, 1900, 0.03, 0.25],
    [0.07, 1500, 0.03, 0.3],
    [0.16, 2100, 0.03, 0.2],
    [0.27, 1650, 0.04, 0.15],
  ],
  notice: [
    [0, 660, 0.2, 0.3],
    [0.12, 880, 0.3, 0.3],
  ],
  alarm: [
    [0, 880, 0.25, 0.3],
    [0.2, 880, 0.25, 0.3],
  ],
  end: [
    [0, 587, 0.5, 0.3],
    [0.14, 740, 0.5, 0.3],
    [0.28, 880, 0.8, 0.3],
  ],
};

/** Telegram's name for each touch, and its pattern in milliseconds elsewhere. */
const HAPTICS = {
  step: { style: "light", pattern: [8] },
  pin: { style: "heavy", pattern: [30, 40, 60] },
  roll: { style: "soft", pattern: [6] },
  notice: { style: "medium", pattern: [20, 60, 20] },
  alarm: { style: "rigid", pattern: [60, 80, 60] },
  end: { style: "medium", pattern: [40] },
};

/** @type {AudioContext | undefined} */
let audio;
let touched = false;

// Browsers allow sound and vibration only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    touched = true;
    // Opening the sound device can take longer than a frame, which the gesture's own move must not wait for.
    if (!settings.muted && audio?.state !== "running") setTimeout(() => (audio ??= new AudioContext()).resume(), 50);
  });
}

/** @param {AudioContext} audio @param {number[]} knock */
function play(audio, [delay, pitch, length, loudness]) {
  const start = audio.currentTime + delay;
  const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency: pitch }), new GainNode(audio)];
  volume.gain.setValueAtTime(loudness / 2, start).exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}

/** @param {keyof typeof SOUNDS} what */
export function feedback(what) {
  const { style, pattern } = HAPTICS[what];
  if (isMiniApp) tellTelegram("web_app_trigger_haptic_feedback", { type: "impact", impact_style: style });
  else if (touched) navigator.vibrate?.(pattern);
  if (settings.muted || audio?.state !== "running") return;
  for (const knock of SOUNDS[what]) play(audio, knock);
}
