// Short synthesised tones, which play only if the player has turned sound on.

import { preference } from "./preferences.js";

const TUNES = { move: [520], count: [660], go: [880, 880], refusal: [180, 150], win: [523, 659, 784, 1047] };
const NOTE_SECONDS = 0.09;

let audio;

export function sound(name) {
  if (!preference("sound")) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start, NOTE_SECONDS / 2);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}
