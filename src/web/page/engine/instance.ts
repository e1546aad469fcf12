// One running copy of the engine. `browser.rs` declares the functions that it imports from here.

import {
  type Answer,
  type Ask,
  type Call,
  type Files,
  type Halt,
  type Notice,
  plain,
  type Text,
} from "./protocol.ts";
import { withRoom } from "./stack.ts";

interface Exports {
  memory: WebAssembly.Memory;
  /** The stack lies below this address. Between two calls it holds nothing. */
  __global_base: WebAssembly.Global;
  call(length: number): void;
  resume(job: number, stride: number): void;
}

type Message = Notice | { answer: unknown } | { refusal: Text } | { panic: string };

const PAGE_BYTES = 65536;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The call did not end by itself, and its instance can no longer be trusted. */
export class Halted extends Error {
  constructor(readonly halt: Halt) {
    super(halt.why === "panic" ? halt.detail : halt.why);
  }
}

/** The engine could not do what was asked, and says why. */
export class Refused extends Error {
  constructor(readonly report: Text) {
    super(plain(report));
  }
}

/** The zip library links wasm-bindgen, whose own hooks have to be there but are never called. */
function unusedImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const refuse = () => {
      throw new WebAssembly.RuntimeError(`${name} is not available`);
    };
    if (from.startsWith("__wbindgen")) imports[from] = { ...imports[from], [name]: refuse };
  }
  return imports;
}

export class Instance {
  /** The buffers that the last answer holds, which a worker can hand over without a copy. */
  attachments: ArrayBuffer[] = [];
  private readonly exports: Exports;
  private incoming: Uint8Array = new Uint8Array();
  private listed: Files | undefined;
  private reply: { answer: unknown } | { refusal: Text } = { answer: null };
  private panic: string | undefined;

  constructor(
    module: WebAssembly.Module,
    private readonly files: () => Files,
    private readonly notify: (notice: Notice) => void,
  ) {
    const browser = {
      receive: (at: number) => this.bytes(at, this.incoming.length).set(this.incoming),
      send: (at: number, length: number) => this.take(this.text(at, length)),
      attach: (at: number, length: number) =>
        this.attachments.push(this.bytes(at, length).slice().buffer) - 1,
      open: (at: number, length: number) => this.offer(this.files().get(this.text(at, length))),
      list: () => this.list(),
      seconds: () => performance.now() / 1000,
      today: () => Math.floor((Date.now() / 60_000 - new Date().getTimezoneOffset()) / (24 * 60)),
      random: Math.random,
      deeper: (job: number) => resume(job),
    };
    const imports = { browser, ...unusedImports(module) };
    this.exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    const resume = withRoom(this.exports.resume);
  }

  call<C extends Call>(call: C, ask: Ask<C>): Answer<C> {
    this.attachments = [];
    try {
      // Half of a surrogate pair is not Unicode, and the engine would refuse it.
      const request = JSON.stringify({ [call]: ask }, (_, value) =>
        typeof value === "string" ? value.toWellFormed() : value,
      );
      this.exports.call(this.offer(request));
    } catch (error) {
      const trapped = error instanceof WebAssembly.RuntimeError;
      const detail = this.panic ?? (trapped ? error.message : undefined);
      throw new Halted(detail === undefined ? { why: "overflow" } : { why: "panic", detail });
    }
    if ("refusal" in this.reply) throw new Refused(this.reply.refusal);
    return this.reply.answer as Answer<C>;
  }

  /** Everything that the engine remembers. */
  snapshot(): ArrayBuffer {
    return this.exports.memory.buffer.slice(this.exports.__global_base.value);
  }

  restore(snapshot: ArrayBuffer): void {
    const { memory, __global_base: start } = this.exports;
    memory.grow((start.value + snapshot.byteLength - memory.buffer.byteLength) / PAGE_BYTES);
    this.bytes(start.value, snapshot.byteLength).set(new Uint8Array(snapshot));
  }

  private list(): number {
    if (this.listed === this.files()) return -1;
    this.listed = this.files();
    return this.offer(JSON.stringify([...this.listed.keys()]));
  }

  /** Sets these aside for the engine to `receive`, and answers their length, or -1. */
  private offer(content: string | Uint8Array | undefined): number {
    if (content === undefined) return -1;
    this.incoming = typeof content === "string" ? encoder.encode(content) : content;
    return this.incoming.length;
  }

  private take(json: string): void {
    const attached = (_: string, value: { attachment?: number } | null) =>
      value?.attachment === undefined ? value : this.attachments[value.attachment];
    const message: Message = JSON.parse(json, this.attachments.length > 0 ? attached : undefined);
    if ("answer" in message || "refusal" in message) this.reply = message;
    else if ("panic" in message) this.panic = message.panic;
    else this.notify(message);
  }

  private bytes(at: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.exports.memory.buffer, at, length);
  }

  private text(at: number, length: number): string {
    return decoder.decode(this.bytes(at, length));
  }
}
