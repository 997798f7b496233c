// The game's sounds, made with Web Audio, and the button that turns them on and off.

import { find } from "./dom.js";
import { recall, remember } from "./storage.js";

/** Each tune's notes, in hertz. */
const TUNES = {
  X: [587],
  O: [440],
  win: [523, 659, 784, 1047],
  loss: [392, 330, 262],
  tie: [440, 440],
  joined: [523, 784],
};
const NOTE_GAP_SECONDS = 0.11;
const NOTE_SECONDS = 0.25;

const button = find("#sound");
let enabled = recall("sound") !== "off";
/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} tune */
export function play(tune) {
  // Browsers refuse sound until the visitor has touched the page.
  if (!enabled || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [nth, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + nth * NOTE_GAP_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  }
}

button.setAttribute("aria-pressed", String(enabled));
button.addEventListener("click", () => {
  enabled = !enabled;
  button.setAttribute("aria-pressed", String(enabled));
  remember("sound", enabled ? "on" : "off");
  play("X");
});
