// Short synthesised sounds, which play only if the player has turned sound on.

import { preference } from "./preferences.js";

const START_WITHIN_MS = 500;

let audio;

/** Play `source` from `delay` seconds on, fading over `seconds`. It is heard through `output`. */
function play(source, output, { delay, seconds, gain }) {
  const start = audio.currentTime + delay;
  const volume = new GainNode(audio, { gain });
  volume.gain.setTargetAtTime(0, start, seconds / 5);
  output.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function tone(frequency, delay = 0, seconds = 0.3, gain = 0.16) {
  const oscillator = new OscillatorNode(audio, { type: "triangle", frequency });
  play(oscillator, oscillator, { delay, seconds, gain });
}

const tune = (frequencies, beat, seconds) => frequencies.forEach((each, index) => tone(each, index * beat, seconds));

/** One card against another is a burst of filtered noise. */
function flick(delay = 0, frequency = 2200) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  play(noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), { delay, seconds: 0.08, gain: 0.4 });
}

function riffle(cards, seconds, delay = 0) {
  for (let card = 0; card < cards; card++) flick(delay + (seconds * card) / cards, 1600 + 90 * card);
}

const SOUNDS = {
  move: () => [flick(), tone(170, 0, 0.08)],
  deal: () => riffle(10, 0.4),
  redeal: () => [riffle(16, 0.25), riffle(8, 0.3, 0.35)],
  run: () => [flick(), tune([784, 988, 1175], 0.07, 0.5)],
  win: () => [tune([523, 659, 784, 1047], 0.11, 0.6), [659, 784, 1319].map((each) => tone(each, 0.5, 1.6, 0.1))],
  loss: () => tune([392, 330, 262], 0.18, 0.7),
  refusal: () => tune([180, 150], 0.09, 0.25),
  count: () => tone(660),
  go: () => tune([880, 880], 0.09, 0.3),
};

export function sound(name) {
  if (!preference("sound")) return;
  const context = (audio ??= new AudioContext());
  SOUNDS[name]();
  // A browser holds sounds back until the page is touched. Drop them, or they would all play then.
  setTimeout(() => {
    if (context !== audio || context.state === "running") return;
    context.close();
    audio = null;
  }, START_WITHIN_MS);
}
