// The page's side of a worker. A busy worker hears nothing, so the only way to stop one is to end
// it. The objects survive because a new worker starts from a copy of the old one's memory.

import type { Answered, Asked, Call, Folder, Notice } from "./calls.ts";
import { Halted, Refused } from "./calls.ts";
import { module, newWorker } from "./engine.ts";
import type { Halt } from "./protocol.ts";
import type { Job, Order, Report } from "./worker.ts";

interface Waiting {
  job: Job;
  /** The jobs behind it have been told to stop. */
  isLast?: boolean;
  resolve(answer: unknown): void;
  reject(error: Halted | Refused): void;
}

export class Runner {
  private worker: Worker | undefined;
  private snapshot: ArrayBuffer | undefined;
  private sent: Folder | undefined;
  /** In order. The worker is on the first. */
  private waiting: Waiting[] = [];
  private isClosed = false;

  constructor(
    private readonly folder: () => Folder,
    private readonly notify: (notice: Notice) => void = () => {},
  ) {}

  /** For a job that needs much memory, which only the end of a worker gives back. */
  static once<C extends Call>(call: C, asked: Asked<C>, folder: Folder): Promise<Answered<C>> {
    const runner = new Runner(() => folder);
    return runner.call(call, asked).finally(() => runner.close());
  }

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  /** Fails with `Refused`, or with `Halted` if it is stopped or the engine breaks. */
  call<C extends Call>(call: C, asked: Asked<C>): Promise<Answered<C>> {
    return new Promise((resolve, reject) =>
      this.post({ job: { call, asked: asked as object }, resolve, reject }),
    );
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
    const copy = this.waiting.findLast(({ job }) => job === "snapshot");
    if (!copy) this.halt("stop");
    else if (copy !== this.waiting.at(-1)) copy.isLast = true;
  }

  close(): void {
    this.isClosed = true;
    this.halt("stop");
  }

  private answer(answer: unknown): void {
    const done = this.waiting.shift();
    done?.resolve(answer);
    if (done?.isLast) this.halt("stop");
  }

  private halt(halt: Halt): void {
    this.worker?.terminate();
    this.worker = this.sent = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(new Halted(halt));
  }

  private post(waiting: Waiting): void {
    this.waiting.push(waiting);
    if (this.isClosed) {
      this.halt("stop");
      return;
    }
    this.worker ??= this.start();
    const folder = this.folder();
    if (folder !== this.sent) {
      const { statement, isLesson, files } = folder;
      // Pictures and sounds are large, so each is sent only once.
      const changed = [...files].filter(([path, it]) => this.sent?.files.get(path) !== it);
      const listing = { statement, isLesson, paths: [...files.keys()] };
      this.worker.postMessage({ listing, changed } satisfies Order);
      this.sent = folder;
    }
    this.worker.postMessage({ job: waiting.job } satisfies Order);
  }

  private start(): Worker {
    const worker = newWorker();
    worker.addEventListener("message", ({ data: report }: MessageEvent<Report>) => {
      if (worker !== this.worker || report === "started") return;
      if ("answer" in report) this.answer(report.answer);
      else if ("refusal" in report) this.waiting.shift()?.reject(new Refused(report.refusal));
      else if ("halt" in report) this.halt(report.halt);
      else this.notify(report);
    });
    worker.postMessage({ module, snapshot: this.snapshot } satisfies Order);
    return worker;
  }
}
