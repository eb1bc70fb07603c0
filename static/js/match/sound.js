/** A few small sounds, made on the spot. A phone that can also buzzes with the heaviest. */

import { recall, remember } from "./storage.js";

// Each note is [waveform, first pitch, last pitch, start, length, loudness], in hertz and seconds.
const SOUNDS = {
  step: [["triangle", 240, 110, 0, 0.07, 0.25]],
  dice: [0, 0.06, 0.15, 0.21].map((start, n) => ["square", 900 - 130 * n, 300, start, 0.025, 0.04]),
  shot: [["sawtooth", 950, 120, 0, 0.16, 0.06]],
  hit: [["triangle", 150, 45, 0, 0.22, 0.35]],
  kill: [
    ["triangle", 110, 32, 0, 0.45, 0.4],
    ["sawtooth", 320, 60, 0.03, 0.25, 0.05],
  ],
  capture: [523, 659, 1047].map((pitch, n) => ["triangle", pitch, pitch, 0.07 * n, 0.28, 0.14]),
  chat: [["sine", 880, 880, 0, 0.1, 0.08]],
  turn: [587, 880].map((pitch, n) => ["sine", pitch, pitch, 0.12 * n, 0.3, 0.16]),
  defeat: [392, 349, 294].map((pitch, n) => ["triangle", pitch, pitch, 0.22 * n, 0.5, 0.13]),
  end: [392, 494, 587, 784].map((pitch, n) => ["triangle", pitch, pitch, 0.13 * n, 0.45, 0.16]),
};

// Milliseconds on, off and on again.
const BUZZES = { hit: [15], kill: [35, 40, 70], capture: [25, 50, 25, 50, 90] };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {AudioContext | undefined} */
let context;

export const soundIsOn = () => recall("sound", true);

/** @param {boolean} on */
export const setSound = (on) => remember("sound", on);

/** @param {keyof SOUNDS} name */
export function playSound(name) {
  // Browsers keep a page silent until it has been touched, and warn if it tries.
  // eslint-disable-next-line no-restricted-properties -- a browser that cannot say is left to try
  if (!soundIsOn() || navigator.userActivation?.hasBeenActive === false) return;
  // eslint-disable-next-line no-restricted-properties -- Safari has no vibration, and goes without
  if (name in BUZZES && !reducedMotion.matches) navigator.vibrate?.(BUZZES[name]);
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  for (const [type, first, last, delay, length, loudness] of SOUNDS[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type });
    const volume = new GainNode(context);
    tone.frequency.setValueAtTime(first, start).exponentialRampToValueAtTime(last, start + length);
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
