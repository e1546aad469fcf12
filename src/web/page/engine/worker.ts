// The thread on which the student's code runs, so that the page can always stop it.

import { Halted, Instance, Refused } from "./instance.ts";
import type { Ask, Call, Files, Halt, Notice, Text } from "./protocol.ts";

export type Job = { call: Call; ask: Ask<Call> } | "snapshot";
export type Order =
  | { module: WebAssembly.Module; snapshot: ArrayBuffer | undefined }
  | { files: Files }
  | { job: Job };
export type Report = Notice | { answer: unknown } | { refusal: Text } | { halt: Halt };

let instance: Instance;
let files: Files = new Map();

function report(message: Report, transfer: ArrayBuffer[] = []): void {
  postMessage(message, { transfer });
}

function work(job: Job): void {
  if (job === "snapshot") {
    const answer = instance.snapshot();
    report({ answer }, [answer]);
  } else {
    const answer = instance.call(job.call, job.ask);
    report({ answer }, instance.attachments);
  }
}

function notify(notice: Notice): void {
  // The entry that writes a file may read it next, before the page has heard of it.
  if ("write" in notice) {
    files = new Map(files).set(notice.write.file, new Uint8Array(notice.write.bytes));
  }
  report(notice);
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  try {
    if ("files" in order) files = order.files;
    else if ("job" in order) work(order.job);
    else {
      instance = new Instance(order.module, () => files, notify);
      if (order.snapshot) instance.restore(order.snapshot);
    }
  } catch (error) {
    if (error instanceof Refused) return report({ refusal: error.report });
    report({ halt: error instanceof Halted ? error.halt : { why: "panic", detail: `${error}` } });
  }
});
