// Plays the samples that the engine makes.

import { onClick } from "../dom.ts";
import type { Music } from "../engine/protocol.ts";
import * as storage from "../work/storage.ts";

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

  constructor(private readonly sampleRate: number) {
    const button = onClick("sound", () => {
      storage.write("sonido", this.isOn ? "no" : "sí");
      button.ariaPressed = `${this.isOn}`;
      this.hush();
    });
    button.ariaPressed = `${this.isOn}`;
  }

  private get isOn(): boolean {
    return storage.read("sonido") !== "no";
  }

  /** A browser lets sound start only in answer to a click or a key. */
  wake(): void {
    if (!this.context) {
      // At another rate each piece of music would be converted alone, and click at its ends.
      this.context = new AudioContext({ sampleRate: this.sampleRate });
      this.volume = new GainNode(this.context);
      this.volume.connect(this.context.destination);
    }
    void this.context.resume();
  }

  pause(isPaused: boolean): void {
    void (isPaused ? this.context?.suspend() : this.context?.resume());
  }

  play(samples: ArrayBuffer): void {
    const { context, voices } = this;
    if (context?.state !== "running" || voices.size >= MAX_VOICES) return;
    this.start(samples, context.destination, 0, voices);
  }

  get wantsMusic(): boolean {
    return this.isOn && this.musicEnd < (this.context?.currentTime ?? 0) + MUSIC_AHEAD;
  }

  playMusic({ isAnother, piece, volume }: Music): void {
    if (!this.volume) return;
    if (isAnother) this.stopMusic();
    this.volume.gain.value = volume;
    this.musicEnd = Math.max(this.musicEnd, this.volume.context.currentTime);
    this.musicEnd += this.start(piece, this.volume, this.musicEnd, this.pieces);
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
    samples: ArrayBuffer,
    output: AudioNode,
    when: number,
    playing: Set<AudioBufferSourceNode>,
  ): number {
    const floats = new Float32Array(samples);
    if (floats.length === 0 || !this.isOn) return 0;
    const buffer = new AudioBuffer({ length: floats.length, sampleRate: this.sampleRate });
    buffer.copyToChannel(floats, 0);
    const voice = new AudioBufferSourceNode(output.context, { buffer });
    voice.addEventListener("ended", () => playing.delete(voice));
    playing.add(voice);
    voice.connect(output);
    voice.start(when);
    return buffer.duration;
  }
}
