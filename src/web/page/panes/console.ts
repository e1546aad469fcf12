// The console: entries and files go to the world, and what it says goes to the log.

import { find, make, onClick, reveal } from "../dom.ts";
import type { Reader } from "../engine/reader.ts";
import type { Player } from "../games/player.ts";
import type { Projects } from "../work/projects.ts";
import type { World } from "../world.ts";
import { History, Trail } from "./history.ts";
import * as log from "./log.ts";
import { setUpPrompt } from "./prompt.ts";

export class Console {
  private readonly history = new History();
  private readonly trail = new Trail();

  constructor(
    private readonly reader: Reader,
    private readonly projects: Projects,
    private readonly world: World,
    private readonly player: Player,
  ) {
    const prompt = setUpPrompt(reader, world, this.history, (text) => this.submit(text));
    // On a phone, the keyboard would come up and hide what there is to read.
    if (!matchMedia("(pointer: coarse)").matches) prompt.focus();
    onClick("stop", () => {
      world.stop();
      prompt.focus();
    });
    onClick("clear", log.clear);
    onClick("undo", () => this.enter(":deshacer"));
    onClick("restart", () => this.enter(":reiniciar"));
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !find("dialog", "game").open) world.stop();
    });
    this.offerToResume();
  }

  /** Typed or pasted text, which may hold several entries and their answers. */
  submit(text: string): void {
    this.type(this.reader.call("entries", { text }));
  }

  type(entries: string[]): void {
    reveal("console");
    for (const entry of entries) {
      this.history.add(entry);
      this.enter(entry);
    }
  }

  enter(entry: string): void {
    void this.world.change(async (runner) => {
      log.echo(this.reader.call("highlight", { text: entry }));
      const outcome = await runner.call("enter", { entry, columns: log.columns() });
      this.world.show(outcome);
      if (outcome.plays) await this.player.play({ kind: "stage" }, runner);
      else if (!outcome.exhausted) this.trail.add(entry);
    });
  }

  /** Runs a file in a fresh world, and answers whether it worked. */
  async load(file: string): Promise<boolean> {
    const { current, statement } = this.projects;
    let worked = false;
    await this.world.change(async (runner) => {
      log.divide(`mundo nuevo, con ${file}`);
      const outcome = await runner.call("load", { file, statement, columns: log.columns() });
      this.world.show(outcome);
      if (!outcome.exhausted) this.trail.begin(current, file);
      worked = !outcome.failed;
    });
    return worked;
  }

  /** The objects do not outlive the page, but what made them does. It runs only if asked to. */
  private offerToResume(): void {
    const last = Trail.last();
    if (!last || last.entries.length === 0) return;
    const button = make("button", { className: "resume" }, "Retomar la sesión anterior");
    button.addEventListener("click", () => {
      button.remove();
      if (this.projects.exists(last.project)) {
        this.projects.open(last.project);
        void this.load(last.file);
      }
      for (const entry of last.entries) this.enter(entry);
    });
    log.add(button);
  }
}
