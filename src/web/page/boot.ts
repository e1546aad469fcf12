// The only script of the page's own thread that is not compressed. It unpacks the main one and
// runs it, while a worker does the same with the engine.

import { packed, unpack } from "./bytes.ts";

declare global {
  /** A text says why the browser refused it. */
  var compiledEngine: Promise<WebAssembly.Module | string>;
}

/** This script comes before the parts, so that the worker starts while they are being read. */
const loaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

async function compileEngine(): Promise<WebAssembly.Module | string> {
  const script = new Blob([packed("compiler").text], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script));
  await loaded;
  worker.postMessage(packed("engine"));
  return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
}

async function boot(): Promise<void> {
  document.getElementById("no-scripts")?.remove();
  window.compiledEngine = compileEngine();
  await loaded;
  const text = await unpack(packed("main"), "text/javascript").text();
  document.body.append(Object.assign(document.createElement("script"), { text }));
}

boot().catch(() => {
  document.body.textContent = "pepita necesita Chrome 109, Firefox 115 o un navegador más nuevo.";
});
