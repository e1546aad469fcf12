// The engine and the worker's script, taken out of the page.

import { unpack } from "../bytes.ts";
import { find } from "../dom.ts";

export interface Program {
  module: WebAssembly.Module;
  newWorker(): Worker;
}

export async function loadProgram(): Promise<Program> {
  // From disk, a worker can start only from a blob.
  const script = new Blob([find("script", "worker").text], { type: "text/javascript" });
  const address = URL.createObjectURL(script);
  // The first one starts up while the engine is being compiled.
  const early = [new Worker(address)];
  const module = await WebAssembly.compileStreaming(unpack("engine", "application/wasm"));
  return { module, newWorker: () => early.pop() ?? new Worker(address) };
}
