// The thread on which the student's code runs, so that the page can always stop it. The first one
// also unpacks the engine and compiles it.

import { type Packed, unpack } from "../bytes.ts";
import { type Asked, type Call, folderOf, Halted, type Notice, Refused } from "./calls.ts";
import { Instance } from "./instance.ts";
import type { Content, Halt, Listing, Runs } from "./protocol.ts";

export type Job = { call: Call; asked: object } | "snapshot";
export type Order =
  | { engine: Packed }
  | { module: WebAssembly.Module; snapshot: ArrayBuffer | undefined }
  | { listing: Listing; changed: [string, Content][] }
  | { job: Job };
/** The answer to `engine`. A text says why the browser refused it. */
export type Compiled = WebAssembly.Module | string;
export type Report = "started" | Notice | { answer: unknown } | { refusal: Runs } | { halt: Halt };

let folder = folderOf(new Map());
let turn: Promise<unknown> = Promise.resolve();
const instance = new Instance(() => folder, notify);

function report(message: Report, transfer: ArrayBuffer[] = []): void {
  postMessage(message, { transfer });
}

function notify(notice: Notice): void {
  // The entry that writes a file may read it next, before the page has heard of it.
  if ("write" in notice) folder = { ...folder, files: new Map(folder.files).set(...notice.write) };
  report(notice);
}

async function obey(order: Order): Promise<void> {
  if ("engine" in order) {
    const compiling = WebAssembly.compileStreaming(unpack(order.engine, "application/wasm"));
    postMessage((await compiling.catch(String)) satisfies Compiled);
  } else if ("module" in order) {
    await instance.start(order.module, order.snapshot);
  } else if ("listing" in order) {
    const known = new Map([...folder.files, ...order.changed]);
    const files = new Map(order.listing.paths.map((path) => [path, known.get(path) ?? ""]));
    folder = { ...order.listing, files };
  } else if (order.job === "snapshot") {
    const answer = instance.snapshot();
    report({ answer }, [answer]);
  } else {
    const answer = instance.call(order.job.call, order.job.asked as Asked<Call>);
    const buffers = instance.attachments.map(({ buffer }) => buffer);
    report({ answer }, buffers);
  }
}

function complain(error: unknown): void {
  if (error instanceof Refused) report({ refusal: error.report });
  else report({ halt: error instanceof Halted ? error.halt : { panic: `${error}` } });
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  turn = turn.then(() => obey(order)).catch(complain);
});
report("started");
