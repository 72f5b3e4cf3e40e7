// The sounds, all made of plain tones.

import { part, set } from "./dom.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Tone
 * @property {number} pitch In hertz.
 * @property {number} [slide] The pitch at its end.
 * @property {number} [at] Seconds until it begins.
 * @property {number} length
 * @property {number} volume
 * @property {OscillatorType} [wave]
 */

/** @satisfies {Record<string, Tone[]>} */
const SOUNDS = {
  pop: [
    { pitch: 620, slide: 90, length: 0.11, volume: 0.5 },
    ...[0.13, 0.21, 0.27, 0.31].map((at) => ({
      pitch: 2600 - 3000 * at,
      at,
      length: 0.025,
      volume: 0.07,
    })),
  ],
  click: [{ pitch: 1500, slide: 500, length: 0.035, volume: 0.3, wave: "triangle" }],
  capture: [{ pitch: 440, slide: 110, length: 0.35, volume: 0.2, wave: "triangle" }],
  warp: [{ pitch: 200, slide: 1400, length: 0.6, volume: 0.15 }],
  ding: [
    { pitch: 988, length: 0.7, volume: 0.22 },
    { pitch: 2727, length: 0.3, volume: 0.05 },
  ],
  tune: [523, 659, 784, 659, 880, 784, 1047].map((pitch, index) => ({
    pitch,
    at: index * 0.14,
    length: index === 6 ? 1 : 0.25,
    volume: 0.22,
    wave: /** @type {const} */ ("triangle"),
  })),
};

const button = part("mute");
let isMuted = recall("muted") === "true";
set(button, { "aria-pressed": String(isMuted) });
button.onclick = () => {
  isMuted = !isMuted;
  remember("muted", String(isMuted));
  set(button, { "aria-pressed": String(isMuted) });
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // A browser holds sounds back until the first click, and would then play them all at once.
  if (isMuted || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") void audio.resume();
  for (const tone of SOUNDS[name]) play(audio, tone);
}

/**
 * @param {AudioContext} audio
 * @param {Tone} tone
 */
function play(audio, { pitch, slide, at = 0, length, volume, wave = "sine" }) {
  const [start, end] = [audio.currentTime + at, audio.currentTime + at + length];
  const oscillator = new OscillatorNode(audio, { type: wave, frequency: pitch });
  const envelope = new GainNode(audio, { gain: 0 });
  if (slide)
    oscillator.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(slide, end);
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.004);
  envelope.gain.exponentialRampToValueAtTime(0.001, end);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(end);
}
