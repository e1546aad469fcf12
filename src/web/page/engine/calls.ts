// Asking the engine, in the types of `protocol.ts`.

import type { Answer, Content, Halt, Listing, Message, Request, Runs } from "./protocol.ts";

type Keys<Union> = Union extends unknown ? keyof Union : never;
export type Call = Keys<Request>;
export type Asked<C extends Call> = Extract<Request, Record<C, unknown>>[C];
export type Answered<C extends Call> = Extract<Answer, Record<C, unknown>>[C];

/** What the engine says while it works. */
export type Notice = Extract<Message, { print: unknown } | { write: unknown }>;

export type Files = ReadonlyMap<string, Content>;

/** A project, as far as the engine cares. It is never changed, only replaced. */
export type Folder = Omit<Listing, "paths"> & { files: Files };

export function folderOf(files: Files): Folder {
  return { statement: "", isLesson: false, files };
}

export function plain(text: Runs): string {
  return text.map(([, run]) => run).join("");
}

/** The call did not end by itself, and its instance can no longer be trusted. */
export class Halted extends Error {
  constructor(readonly halt: Halt) {
    super(JSON.stringify(halt));
  }
}

/** The engine could not do what was asked, and says why. */
export class Refused extends Error {
  constructor(readonly report: Runs) {
    super(plain(report));
  }
}
