// Plays the samples that the engine makes.

import { onClick } from "../dom.ts";
import * as storage from "../work/storage.ts";

const MAX_VOICES = 16;

export class Speaker {
  private context: AudioContext | undefined;
  private voices = new Set<AudioBufferSourceNode>();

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
    this.context ??= new AudioContext();
    void this.context.resume();
  }

  play(samples: ArrayBuffer): void {
    const { context, sampleRate } = this;
    if (context?.state !== "running" || !this.isOn || this.voices.size >= MAX_VOICES) return;
    const floats = new Float32Array(samples);
    if (floats.length === 0) return;
    const buffer = new AudioBuffer({ length: floats.length, sampleRate });
    buffer.copyToChannel(floats, 0);
    const voice = new AudioBufferSourceNode(context, { buffer });
    voice.addEventListener("ended", () => this.voices.delete(voice));
    this.voices.add(voice);
    voice.connect(context.destination);
    voice.start();
  }

  hush(): void {
    for (const voice of this.voices) voice.stop();
  }
}
