// The page's side of a worker. A busy worker hears nothing, so the only way to stop one is to end
// it. The objects survive because a new worker starts from a copy of the old one's memory.

import { Halted, Refused } from "./instance.ts";
import type { Program } from "./program.ts";
import type { Answer, Ask, Files, Halt, Notice, Running } from "./protocol.ts";
import type { Job, Order, Report } from "./worker.ts";

interface Waiting {
  job: Job;
  resolve(answer: unknown): void;
  reject(error: Halted | Refused): void;
}

export class Runner {
  private worker: Worker | undefined;
  private snapshot: ArrayBuffer | undefined;
  private sentFiles: Files | undefined;
  /** In order. The worker is on the first. */
  private waiting: Waiting[] = [];

  /** `files` answers the same map until a file changes. */
  constructor(
    private readonly program: Program,
    private readonly files: () => Files,
    private readonly notify: (notice: Notice) => void,
  ) {}

  /** Fails with `Refused`, or with `Halted` if it is stopped or the engine breaks. */
  call<C extends keyof Running>(call: C, ask: Ask<C>): Promise<Answer<C>> {
    return new Promise((resolve, reject) => this.post({ job: { call, ask }, resolve, reject }));
  }

  /** Makes the world as it is now the one to come back to. */
  keep(): void {
    const resolve = (snapshot: ArrayBuffer) => {
      this.snapshot = snapshot;
    };
    this.post({ job: "snapshot", resolve, reject() {} });
  }

  /** Drops whatever is running, and goes back to the world that was last kept. */
  stop(): void {
    // A copy that is being made is of an entry that has already been answered.
    if (this.waiting.some(({ job }) => job === "snapshot")) setTimeout(() => this.stop(), 10);
    else this.halt({ why: "stop" });
  }

  private halt(halt: Halt): void {
    this.worker?.terminate();
    this.worker = this.sentFiles = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(new Halted(halt));
  }

  private post(waiting: Waiting): void {
    this.worker ??= this.start();
    const files = this.files();
    if (files !== this.sentFiles) this.worker.postMessage({ files } satisfies Order);
    this.sentFiles = files;
    this.waiting.push(waiting);
    this.worker.postMessage({ job: waiting.job } satisfies Order);
  }

  private start(): Worker {
    const worker = this.program.newWorker();
    worker.addEventListener("message", ({ data: report }: MessageEvent<Report>) => {
      if (worker !== this.worker) return;
      if ("answer" in report) this.waiting.shift()?.resolve(report.answer);
      else if ("refusal" in report) this.waiting.shift()?.reject(new Refused(report.refusal));
      else if ("halt" in report) this.halt(report.halt);
      else this.notify(report);
    });
    worker.postMessage({ module: this.program.module, snapshot: this.snapshot } satisfies Order);
    return worker;
  }
}
