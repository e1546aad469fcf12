// A game on the screen. The engine acts and draws, and this passes it the keys and the time.

import { draw, find, onClick } from "../dom.ts";
import type { Game } from "../engine/protocol.ts";
import type { Runner } from "../engine/runner.ts";
import { Keys } from "./keys.ts";
import type { Speaker } from "./speaker.ts";

/** After the window closes, an act that takes longer than this is taken never to end. */
const PATIENCE_MS = 1000;

const TITLES = { ocean: "Los peces", bot: "Juega un bot", stage: "Tu escenario" };

export class Player {
  private readonly dialog = find("dialog", "game");
  private readonly screen = find("canvas", "screen");
  private readonly keys = new Keys(this.screen);
  private isPaused = false;

  constructor(private readonly speaker: Speaker) {
    onClick("pause", () => this.pause(!this.isPaused));
    onClick("sound", () => this.screen.focus());
  }

  /** Ends when the player leaves, and fails if the game does. */
  async play(game: Game, runner: Runner): Promise<void> {
    this.speaker.wake();
    await runner.call("play", game);
    find("h2", "game-title").textContent = TITLES[game.kind];
    this.screen.width = 0;
    this.dialog.showModal();
    this.keys.take();
    this.pause(false);
    let watchdog: number | undefined;
    this.dialog.onclose = () => {
      watchdog = window.setTimeout(() => runner.stop(), PATIENCE_MS);
    };
    try {
      await this.loop(runner);
    } finally {
      clearTimeout(watchdog);
      this.dialog.onclose = null;
      this.dialog.close();
      this.speaker.hush();
      await runner.call("quit", {});
    }
  }

  private pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.speaker.pause(isPaused);
    find("button", "pause").ariaPressed = `${isPaused}`;
    this.screen.focus();
  }

  private async loop(runner: Runner): Promise<void> {
    const start = performance.now();
    while (this.dialog.open) {
      const now = await new Promise(requestAnimationFrame);
      if (this.isPaused) continue;
      const seconds = (now - start) / 1000;
      const music = this.speaker.wantsMusic;
      const frame = await runner.call("advance", { keys: this.keys.take(), seconds, music });
      if (!frame) return;
      draw(frame.picture, this.screen);
      for (const samples of frame.sounds) this.speaker.play(samples);
      this.speaker.playMusic(frame.music);
      find("p", "game-help").textContent = frame.help;
    }
  }
}
