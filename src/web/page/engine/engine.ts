// The engine, taken out of the page, and the copy of it that reads text as it is typed.

import { fail } from "../dom.ts";
import { type Answered, type Asked, type Call, folderOf, Halted, Refused } from "./calls.ts";
import { Instance } from "./instance.ts";
import type { Bundled, Runs } from "./protocol.ts";

const NO_WORKERS =
  "este sitio no le deja crear sus workers (su política necesita worker-src blob:)";

export let module: WebAssembly.Module;
export let bundled: Bundled;
let reader: Instance;
let folder = folderOf(new Map());

const earlyWorkers = [firstWorker];

export function newWorker(): Worker {
  const worker = earlyWorkers.pop() ?? new Worker(workerAddress);
  worker.onerror = () => fail(NO_WORKERS);
  return worker;
}

export async function startEngine(): Promise<void> {
  const compiled = await compiledEngine;
  if (!compiled) throw new Error(NO_WORKERS);
  if (typeof compiled === "string") {
    throw new Error(`este sitio o este navegador no permite WebAssembly (${compiled})`);
  }
  module = compiled;
  await replaceReader();
  bundled = read("bundled", {});
}

async function replaceReader(): Promise<void> {
  const ignore = () => {};
  reader = await new Instance(() => folder, ignore).start(module);
}

/** Only for the calls that never run the student's code. */
export function read<C extends Call>(call: C, asked: Asked<C>, about = folder): Answered<C> {
  folder = about;
  try {
    return reader.call(call, asked);
  } catch (error) {
    if (error instanceof Halted) void replaceReader();
    throw error;
  }
}

/** Why a call failed, in the words of the engine. */
export function explain(error: unknown): Runs {
  if (error instanceof Refused) return error.report;
  return read("explain", { halt: error instanceof Halted ? error.halt : { panic: `${error}` } });
}
