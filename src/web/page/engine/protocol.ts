// What the page can ask the engine, and what comes back. `requests.rs` is the other side.
// Positions count UTF-16 units, as JavaScript's texts do.

/** Runs of text, each with the name of its style. */
export type Text = [style: string, run: string][];

export function plain(text: Text): string {
  return text.map(([, run]) => run).join("");
}

export type Files = Map<string, string | Uint8Array<ArrayBuffer>>;

export interface Finding {
  from: number;
  to: number;
  severity: "error" | "warning";
  message: string;
}

export interface Picture {
  width: number;
  height: number;
  rgba: ArrayBuffer;
}

/** A piece of a statement. Only the engine chooses tags: what the author wrote is in strings. */
export type Piece =
  | string
  | { tag: keyof HTMLElementTagNameMap; children: Piece[]; href?: string; start?: number }
  | { code: Text; entries: string[] };

export interface Statement {
  /** Each begins at a heading. */
  sections: Piece[][];
  /** The number of the section that holds each case. */
  cases: number[];
  /** The file that the statement says to check. */
  solution: string | null;
  /** Why its cases cannot be checked. */
  problem: Text | null;
}

export interface Exercise {
  name: string;
  title: string;
  picture: string;
  files: [name: string, text: string][];
  /** Its examples are there to be tried, and are not checked. */
  isLesson: boolean;
}

export interface Outcome {
  shown: Text[];
  failed: boolean;
  /** It ran out of memory, which only a new instance gives back. */
  exhausted: boolean;
  /** It asks to play the stage. */
  plays: boolean;
}

export interface Verdicts {
  /** For each case, what went wrong, or null if it passed. */
  failures: (string | null)[];
  /** False if the program did not load or has no mark, so that every case has the same failure. */
  ran: boolean;
  /** What was left out, and what is still to be marked by hand. It may be empty. */
  note: string;
}

export type Game = { kind: "ocean" } | { kind: "stage" } | { kind: "bot"; name: string };

export interface Music {
  /** The earlier pieces were of a track that is no longer playing. */
  isAnother: boolean;
  /** The samples that follow the last piece. It is empty if none were asked for. */
  piece: ArrayBuffer;
  volume: number;
}

export interface Frame {
  picture: Picture;
  /** Each is mono, as 32-bit floats. */
  sounds: ArrayBuffer[];
  music: Music;
  help: string;
}

export interface Key {
  key: string;
  isDown: boolean;
}

export type Halt = { why: "stop" } | { why: "overflow" } | { why: "panic"; detail: string };

/** These never run the student's code, so the page's own thread can wait for them. */
export interface Reading {
  highlight(ask: { text: string }): Text;
  /** What Enter does at the prompt, and how far the line after `before` is indented. */
  newLine(ask: { before: string; after: string }): { runs: boolean; indent: number };
  entries(ask: { text: string }): string[];
  review(ask: { file: string; statement: string }): Finding[];
  statement(ask: { file: string }): Statement;
  decode(ask: { file: string }): string;
  unzip(ask: { file: string }): [path: string, bytes: ArrayBuffer][];
  /** Every file, with a label that says whose work it is. */
  zip(ask: { statement: string; student: string | null }): ArrayBuffer;
  explain(ask: Halt): Text;
  /** `side` is its longer one, in pixels. */
  picture(ask: { name: string; side: number }): Picture;
  bundled(ask: object): {
    version: string;
    exercises: [Exercise, ...Exercise[]];
    bots: string[];
    sampleRate: number;
  };
}

/** These need the student's world, or may never end, so a worker answers them. */
export interface Running {
  /** `columns` is how many letters fit in a line of the console. */
  enter(ask: { entry: string; columns: number }): Outcome;
  /** Runs a file in a fresh world, which is set up as the statement says. */
  load(ask: { file: string; statement: string; columns: number }): Outcome;
  diagram(ask: { width: number }): { svg: string; note: string | null };
  complete(ask: { before: string }): { from: number; choices: { label: string; text: string }[] };
  parameters(ask: { before: string }): string | null;
  check(ask: { statement: string; withWork: boolean }): Verdicts;
  play(ask: Game): null;
  /** Null when the player has left. `music` asks for its next piece. */
  advance(ask: { keys: Key[]; seconds: number; music: boolean }): Frame | null;
  quit(ask: object): null;
}

type Calls = Reading & Running;
export type Call = keyof Calls;
export type Ask<C extends Call> = Parameters<Calls[C]>[0];
export type Answer<C extends Call> = ReturnType<Calls[C]>;

/** What the engine says while it works. */
export type Notice = { print: Text } | { write: { file: string; bytes: ArrayBuffer } };
