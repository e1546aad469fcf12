// One running copy of the engine. `browser.rs` declares the functions that it imports from here.

import type { Answered, Asked, Call, Folder, Notice } from "./calls.ts";
import { Halted, Refused } from "./calls.ts";
import type { Bytes, Content, Listing, Message } from "./protocol.ts";
import { withRoom } from "./stack.ts";

interface Exports {
  memory: WebAssembly.Memory;
  /** The stack lies below this address. Between two calls it holds nothing. */
  __global_base: WebAssembly.Global;
  call(length: number): void;
  resume(job: number, stride: number): void;
}

const PAGE_BYTES = 65536;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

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
  /** The bytes that the last answer holds, which a worker can hand over without a copy. */
  attachments: Bytes[] = [];
  private exports!: Exports;
  private incoming: Uint8Array = new Uint8Array();
  private listed: Folder | undefined;
  private reply: Exclude<Message, Notice> | undefined;

  constructor(
    private readonly folder: () => Folder,
    private readonly notify: (notice: Notice) => void,
  ) {}

  /** From nothing, or from where another instance was. */
  async start(module: WebAssembly.Module, snapshot?: ArrayBuffer): Promise<this> {
    const browser = {
      receive: (at: number) => this.bytes(at, this.incoming.length).set(this.incoming),
      send: (at: number, length: number) => this.take(this.text(at, length)),
      attach: (at: number, length: number) =>
        this.attachments.push(this.bytes(at, length).slice()) - 1,
      open: (at: number, length: number) =>
        this.offer(this.folder().files.get(this.text(at, length))),
      list: () => this.list(),
      seconds: () => performance.now() / 1000,
      today: () => Math.floor((Date.now() / 60_000 - new Date().getTimezoneOffset()) / (24 * 60)),
      random: Math.random,
      deeper: (job: number) => resume(job),
    };
    // Chrome 109 lets the page's own thread do this only without waiting.
    const made = await WebAssembly.instantiate(module, { browser, ...unusedImports(module) });
    this.exports = made.exports as unknown as Exports;
    const resume = withRoom(this.exports.resume);
    if (snapshot) {
      const { memory, __global_base: start } = this.exports;
      memory.grow((start.value + snapshot.byteLength - memory.buffer.byteLength) / PAGE_BYTES);
      this.bytes(start.value, snapshot.byteLength).set(new Uint8Array(snapshot));
    }
    return this;
  }

  call<C extends Call>(call: C, asked: Asked<C>): Answered<C> {
    this.attachments = [];
    const reply = this.run(this.json({ [call]: asked }));
    if ("panic" in reply) throw new Halted(reply);
    if ("refusal" in reply) throw new Refused(reply.refusal);
    return (reply.answer as unknown as Record<C, Answered<C>>)[call];
  }

  /** Everything that the engine remembers. */
  snapshot(): ArrayBuffer {
    return this.exports.memory.buffer.slice(this.exports.__global_base.value);
  }

  private run(request: string): Exclude<Message, Notice> {
    this.reply = undefined;
    try {
      this.exports.call(this.offer(request));
    } catch (error) {
      if (!this.reply && !(error instanceof WebAssembly.RuntimeError)) throw new Halted("overflow");
      this.reply ??= { panic: `${error}` };
    }
    return this.reply ?? { panic: "no answer" };
  }

  /** Half of a surrogate pair is not Unicode, and the engine would refuse it. */
  private json(value: unknown): string {
    return JSON.stringify(value, (_, part) =>
      typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "\ufffd") : part,
    );
  }

  private list(): number {
    if (this.listed === this.folder()) return -1;
    this.listed = this.folder();
    const { statement, isLesson, files } = this.listed;
    const listing: Listing = { statement, isLesson, paths: [...files.keys()] };
    return this.offer(this.json(listing));
  }

  /** Sets these aside for the engine to `receive`, and answers their length, or -1. */
  private offer(content: Content | undefined): number {
    if (content === undefined) return -1;
    this.incoming = typeof content === "string" ? encoder.encode(content) : content;
    return this.incoming.length;
  }

  private take(json: string): void {
    const attached = (_: string, value: { attachment?: number } | null) =>
      value?.attachment === undefined ? value : this.attachments[value.attachment];
    const message: Message = JSON.parse(json, this.attachments.length > 0 ? attached : undefined);
    if ("print" in message || "write" in message) this.notify(message);
    else this.reply = message;
  }

  private bytes(at: number, length: number): Bytes {
    return new Uint8Array(this.exports.memory.buffer, at, length);
  }

  private text(at: number, length: number): string {
    return decoder.decode(this.bytes(at, length));
  }
}
