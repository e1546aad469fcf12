// The only script of the page's own thread that is not compressed. It unpacks the main one and
// runs it, while a worker does the same with the engine.

import { packed, unpack } from "./bytes.ts";
import type { Compiled, Order } from "./engine/worker.ts";

declare global {
  /** Of the workers' script. From disk, a worker can start only from a blob. */
  var workerAddress: string;
  /** It compiles the engine, and is then free for any job. */
  var firstWorker: Worker;
  /** Nothing, if the browser refused that worker. */
  var compiledEngine: Promise<Compiled | undefined>;
}

/** Drawing the empty panes would delay the full ones, so only a page that is slow shows them. */
const MAX_BLANK_MS = 700;

/** This script comes before the parts, so that the worker starts while they are being read. */
const loaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

function nextMessage<Data>(worker: Worker): Promise<Data | undefined> {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(undefined);
  });
}

async function boot(): Promise<void> {
  const { classList } = document.documentElement;
  classList.add("has-scripts", "blank");
  setTimeout(() => classList.remove("blank"), MAX_BLANK_MS);

  const script = document.getElementById("worker")?.textContent ?? "";
  window.workerAddress = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  window.firstWorker = new Worker(workerAddress);
  const greeting = nextMessage<"started">(firstWorker);
  await loaded;
  firstWorker.postMessage({ engine: packed("engine") } satisfies Order);
  // A worker needs this thread in order to start, and the main script would keep it waiting.
  window.compiledEngine = (await greeting) ? nextMessage(firstWorker) : Promise.resolve(undefined);
  const text = await unpack(packed("main"), "text/javascript").text();
  document.body.append(Object.assign(document.createElement("script"), { text }));
}

boot().catch(async () => {
  await loaded;
  document.body.textContent = "pepita necesita Chrome 109, Firefox 115 o un navegador más nuevo.";
});
