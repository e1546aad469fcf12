// The student's world: the one session that the prompt, the editor and the games all act on.

import { Refused } from "./engine/instance.ts";
import type { Program } from "./engine/program.ts";
import type { Answer, Ask, Outcome, Text } from "./engine/protocol.ts";
import type { Reader } from "./engine/reader.ts";
import { Runner } from "./engine/runner.ts";
import type { Projects } from "./work/projects.ts";

const UNDONE: Text = [["dim", "los objetos quedaron como estaban antes"]];

export interface Onlooker {
  print(text: Text): void;
  draw(runner: Runner): Promise<void>;
  setBusy(isBusy: boolean): void;
}

export class World {
  readonly runner: Runner;
  private isBusy = false;
  private turn: Promise<unknown> = Promise.resolve();
  /** How many times it has been stopped. What was waiting for its turn then is dropped. */
  private stops = 0;

  constructor(
    program: Program,
    private readonly reader: Reader,
    projects: Projects,
    private readonly onlooker: Onlooker,
  ) {
    this.runner = new Runner(
      program,
      () => projects.files,
      (notice) => {
        if ("print" in notice) return onlooker.print(notice.print);
        const { file, bytes } = notice.write;
        projects.write(
          file,
          /\.(png|gif)$/i.test(file) ? new Uint8Array(bytes) : new TextDecoder().decode(bytes),
        );
      },
    );
  }

  /** Does some work once the earlier ones are done. If it is halted, it leaves no trace. */
  change(work: (runner: Runner) => Promise<void>): Promise<void> {
    const { stops } = this;
    const done = this.turn.then(() => (stops === this.stops ? this.attempt(work) : undefined));
    this.turn = done.catch(reportError);
    return done;
  }

  show(outcome: Outcome): void {
    for (const text of outcome.shown) this.onlooker.print(text);
    if (!outcome.exhausted) return;
    this.runner.stop();
    this.onlooker.print(UNDONE);
  }

  /** For help while typing, which is of no use late. */
  async peek<C extends "complete" | "parameters">(call: C, ask: Ask<C>): Promise<Answer<C> | null> {
    return this.isBusy ? null : this.runner.call(call, ask).catch(() => null);
  }

  /** Answers whether anything was running. */
  stop(): boolean {
    if (!this.isBusy) return false;
    this.stops++;
    this.runner.stop();
    return true;
  }

  private async attempt(work: (runner: Runner) => Promise<void>): Promise<void> {
    this.setBusy(true);
    try {
      await work(this.runner).catch((error) => {
        if (!(error instanceof Refused)) throw error;
        this.onlooker.print(error.report);
      });
      await this.onlooker.draw(this.runner);
      this.runner.keep();
    } catch (error) {
      this.onlooker.print(this.reader.explain(error));
      this.onlooker.print(UNDONE);
    } finally {
      this.setBusy(false);
    }
  }

  private setBusy(isBusy: boolean): void {
    this.isBusy = isBusy;
    this.onlooker.setBusy(isBusy);
  }
}
