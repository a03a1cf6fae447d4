// Plays the samples that Python makes. Browsers allow it from the first tap or key; until then it is silent.

import { offer, toBytes } from "./bridge.js";

const FADE_SECONDS = 0.2;
const sounds = new Map();
let context = null, output = null, music = null, level = 0, musicEnds = 0;

function unlock() {
  if (!window.AudioContext) return;
  if (!context) {
    context = new AudioContext();
    // Sounds that pile up must not clip.
    output = new DynamicsCompressorNode(context, { threshold: -3, knee: 0, ratio: 20, attack: 0.001 });
    music = new GainNode(context, { gain: 0 });
    music.connect(output).connect(context.destination);
  }
  if (context.state !== "running") context.resume().catch(() => {});
}

for (const type of ["pointerup", "touchend", "click", "keydown"]) addEventListener(type, unlock, true);

function decode(base64, sampleRate) {
  const samples = new Int16Array(toBytes(base64).buffer);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate }), channel = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) channel[i] = samples[i] / 32768;
  return buffer;
}

function start(buffer, into, when) {
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(into);
  source.start(when);
}

offer("sound", {
  learn: (key, samples, rate) => void (window.AudioBuffer && sounds.set(key, decode(samples, rate))),
  play(key, gain) {
    // Right after the first tap it is still starting, and that tap should be heard. Later, sounds would pile up.
    if (!context || (context.state !== "running" && !navigator.userActivation?.isActive)) return;
    const volume = new GainNode(context, { gain });
    volume.connect(output);
    start(sounds.get(key), volume, 0);
  },
  /** The seconds of music that are queued, or null while none can play. */
  hum(volume) {
    if (context?.state !== "running") return null;
    if (volume !== level) music.gain.setTargetAtTime((level = volume), context.currentTime, FADE_SECONDS);
    return Math.max(0, musicEnds - context.currentTime);
  },
  queue(samples, rate) {
    const buffer = decode(samples, rate);
    if (musicEnds < context.currentTime) musicEnds = Math.ceil((context.currentTime + 0.05) * 100) / 100;
    start(buffer, music, musicEnds);
    musicEnds += buffer.duration;
  },
});
