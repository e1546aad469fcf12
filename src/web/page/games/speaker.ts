// Plays the samples that the engine makes.

import { marked, onClick } from "../dom.ts";
import { bundled } from "../engine/engine.ts";
import type { Bytes, Frame } from "../engine/protocol.ts";
import { state, watch } from "../store.ts";
import { remember } from "../work/storage.ts";

const MAX_VOICES = 16;
/** So many seconds of music wait their turn, and a slow frame leaves no gap. */
const MUSIC_AHEAD = 0.5;

export class Speaker {
  private context: AudioContext | undefined;
  private voices = new Set<AudioBufferSourceNode>();
  private pieces = new Set<AudioBufferSourceNode>();
  private volume: GainNode | undefined;
  /** When the last piece of music ends, by the context's clock. */
  private musicEnd = 0;

  constructor() {
    const button = onClick("sound", () => {
      remember({ hasSound: !this.isOn });
      this.hush();
    });
    watch(
      ({ settings }) => [settings.hasSound],
      () => marked(button, { "aria-pressed": this.isOn }),
    );
  }

  private get isOn(): boolean {
    return state.settings.hasSound;
  }

  /** A browser lets sound start only in answer to a click or a key. */
  wake(): void {
    if (!this.context) {
      // At another rate each piece of music would be converted alone, and click at its ends.
      this.context = new AudioContext({ sampleRate: bundled.sampleRate });
      this.volume = new GainNode(this.context);
      this.volume.connect(this.context.destination);
    }
    void this.context.resume();
  }

  pause(isPaused: boolean): void {
    void (isPaused ? this.context?.suspend() : this.context?.resume());
  }

  get wantsMusic(): boolean {
    return this.isOn && this.musicEnd < (this.context?.currentTime ?? 0) + MUSIC_AHEAD;
  }

  play({ sounds, music, isAnotherTrack, volume }: Frame): void {
    const { context, voices } = this;
    if (!context || !this.volume) return;
    for (const samples of context.state === "running" ? sounds : []) {
      if (voices.size < MAX_VOICES) this.start(samples, context.destination, 0, voices);
    }
    if (isAnotherTrack) this.stopMusic();
    this.volume.gain.value = volume;
    this.musicEnd = Math.max(this.musicEnd, context.currentTime);
    this.musicEnd += this.start(music, this.volume, this.musicEnd, this.pieces);
  }

  hush(): void {
    for (const voice of this.voices) voice.stop();
    this.stopMusic();
  }

  private stopMusic(): void {
    for (const piece of this.pieces) piece.stop();
    this.musicEnd = 0;
  }

  /** Answers how many seconds it lasts. It is in `playing` until then. */
  private start(
    samples: Bytes,
    output: AudioNode,
    when: number,
    playing: Set<AudioBufferSourceNode>,
  ): number {
    const floats = new Float32Array(samples.buffer);
    if (floats.length === 0 || !this.isOn) return 0;
    const buffer = new AudioBuffer({ length: floats.length, sampleRate: bundled.sampleRate });
    buffer.copyToChannel(floats, 0);
    const voice = new AudioBufferSourceNode(output.context, { buffer });
    voice.addEventListener("ended", () => playing.delete(voice));
    playing.add(voice);
    voice.connect(output);
    voice.start(when);
    return buffer.duration;
  }
}
