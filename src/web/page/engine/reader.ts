// The copy of the engine that reads text as it is typed. It never runs the student's code.

import { Halted, Instance, Refused } from "./instance.ts";
import type { Answer, Ask, Files, Reading, Text } from "./protocol.ts";

export class Reader {
  private instance: Instance | undefined;
  private files: Files = new Map();

  constructor(private readonly module: WebAssembly.Module) {}

  call<C extends keyof Reading>(call: C, ask: Ask<C>, files = this.files): Answer<C> {
    this.files = files;
    this.instance ??= new Instance(
      this.module,
      () => this.files,
      () => {},
    );
    try {
      return this.instance.call(call, ask);
    } catch (error) {
      if (error instanceof Halted) this.instance = undefined;
      throw error;
    }
  }

  /** Why a call failed, in the words of the engine. */
  explain(error: unknown): Text {
    if (error instanceof Refused) return error.report;
    if (error instanceof Halted) return this.call("explain", error.halt);
    throw error;
  }
}
