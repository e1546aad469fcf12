// The student's work. A project is a folder of files, and its statement is the one named as it is.

import { fromBase64, toBase64 } from "../bytes.ts";
import type { Exercise, Files } from "../engine/protocol.ts";
import * as storage from "./storage.ts";

type Content = string | Uint8Array<ArrayBuffer>;

export function encode(content: Content): string {
  return typeof content === "string" ? `t${content}` : `b${toBase64(content)}`;
}

export function decode(stored: string): Content {
  return stored.startsWith("t") ? stored.slice(1) : fromBase64(stored.slice(1));
}

export function isScript(file: string): boolean {
  return /\.rhai(\.txt)?$/i.test(file);
}

/** `name`, or else `name-2` and so on, with the number before the extension. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let copy = 2; isTaken(free); copy++) free = name.replace(/(\.\w+)?$/, `-${copy}$&`);
  return free;
}

export class Projects {
  current: string;
  private cached: Files | undefined;
  private readonly listeners: (() => void)[] = [];

  /** The first of the `bundled` ones is where a first visit begins. */
  constructor(private readonly bundled: [Exercise, ...Exercise[]]) {
    // The tab's own memory comes first, so that reloading it does not follow another tab.
    const last: string | undefined = history.state?.project ?? storage.read("proyecto");
    this.current = last !== undefined && this.exists(last) ? last : bundled[0].name;
    this.open(this.current);
    storage.whenChangedElsewhere(() => this.changed());
  }

  /** It is told now, and after each change to the project or its files. */
  watch(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  get statement(): string {
    return `${this.current}.md`;
  }

  get isLesson(): boolean {
    return this.exercise(this.current)?.isLesson ?? false;
  }

  /** With the statement. A bundled one is not stored, so it always is this version's. */
  get files(): Files {
    this.cached ??= this.filesOf(this.current);
    return this.cached;
  }

  /** Those that the student can change. */
  get ownFiles(): string[] {
    return [...this.files.keys()].filter((file) => file !== this.statement);
  }

  /** Those that came from a file or a link. */
  get brought(): string[] {
    const names = storage.keysAfter("archivo/").map((path) => path.slice(0, path.indexOf("/")));
    return [...new Set(names)].filter((name) => !this.exercise(name));
  }

  exists(project: string): boolean {
    return this.exercise(project) !== undefined || this.brought.includes(project);
  }

  filesOf(project: string): Files {
    const files: Files = new Map(this.exercise(project)?.files);
    for (const file of storage.keysAfter(`archivo/${project}/`)) {
      files.set(file, decode(storage.read(`archivo/${project}/${file}`) ?? "t"));
    }
    return files;
  }

  open(project: string): void {
    this.current = project;
    history.replaceState({ project }, "");
    storage.write("proyecto", project);
    this.changed();
  }

  /** Opens these files as a project of their own, so that they replace nothing. */
  create(wanted: string, files: Files): void {
    const project = freeName(wanted.replace(/[/.]/g, "-"), (name) => this.exists(name));
    for (const [file, content] of files) {
      const name = file === `${wanted}.md` ? `${project}.md` : file;
      storage.write(`archivo/${project}/${name}`, encode(content));
    }
    this.open(project);
  }

  discard(project: string): void {
    for (const file of storage.keysAfter(`archivo/${project}/`)) {
      storage.remove(`archivo/${project}/${file}`);
    }
    storage.remove(`avance/${project}`);
    this.open(this.exists(this.current) ? this.current : this.bundled[0].name);
  }

  write(file: string, content: Content): void {
    storage.write(`archivo/${this.current}/${file}`, encode(content));
    this.changed();
  }

  /** A file that an exercise comes with goes back to how it came. */
  remove(file: string): void {
    storage.remove(`archivo/${this.current}/${file}`);
    this.changed();
  }

  /** False for an exercise's file that the student has not touched. */
  isStored(file: string): boolean {
    return storage.read(`archivo/${this.current}/${file}`) !== undefined;
  }

  isBundled(file: string): boolean {
    return this.exercise(this.current)?.files.some(([name]) => name === file) ?? false;
  }

  private exercise(project: string): Exercise | undefined {
    return this.bundled.find(({ name }) => name === project);
  }

  private changed(): void {
    this.cached = undefined;
    for (const listener of this.listeners) listener();
  }
}
