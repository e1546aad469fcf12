// Paso a paso runs an entry again in a worker of its own, so it disturbs no world, and closing its
// window ends whatever runs away. Nothing hears that worker, so no file gets written.

import type { Step, Subject, Walk } from "../engine/protocol.ts";
import { Runner } from "../engine/runner.ts";
import { type Moment, state } from "../store.ts";
import { withScripts } from "../world.ts";

export type Origin = { entry: string; moment: Moment } | { subject: Subject };

export class Walker {
  private folder = state.project as Moment["folder"];
  private readonly runner = new Runner(() => this.folder);

  /** `entry` chooses among those of a case. */
  start(origin: Origin, entry: number | null): Promise<Walk> {
    if ("moment" in origin) return this.replay(origin.entry, origin.moment);
    return this.runner.call("walkCase", { subject: origin.subject, entry });
  }

  step(number: number, width: number): Promise<Step | null> {
    return this.runner.call("step", { number, width });
  }

  close(): void {
    this.runner.close();
  }

  private async replay(entry: string, { session, folder }: Moment): Promise<Walk> {
    const { seed, isForAGame: game = false, wasPlayed } = session;
    const { columns } = state;
    this.folder = session.scripts ? withScripts(folder, session.scripts) : folder;
    await this.runner.call("start", { seed, game, steps: true, columns });
    for (const { entry, scripts } of session.steps) {
      if (scripts) this.folder = withScripts(folder, scripts);
      await this.runner.call("enter", { entry, columns });
    }
    this.folder = folder;
    const walk = await this.runner.call("walkEntry", { entry });
    if (wasPlayed) walk.notes.push("lo que pasó al jugar con el teclado no se repite");
    return walk;
  }
}
