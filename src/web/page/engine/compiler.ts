// The worker that unpacks the engine and compiles it, once.

import { type Packed, unpack } from "../bytes.ts";

addEventListener("message", async ({ data: engine }: MessageEvent<Packed>) => {
  try {
    postMessage(await WebAssembly.compileStreaming(unpack(engine, "application/wasm")));
  } catch (error) {
    postMessage(`${error}`);
  }
});
