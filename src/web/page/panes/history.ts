// What was typed before: for the arrow keys, and to pick up a session that a reload cut short.

import * as storage from "../work/storage.ts";

const ROOM = 100_000;

export class History {
  /** How many entries back the prompt is showing, and what it held before it went there. */
  private back = 0;
  private typed = "";

  add(entry: string): void {
    // Read each time, since another tab may have added its own.
    const entries = storage.readList("historial");
    if (entry.length < ROOM / 4 && entries.at(-1) !== entry) {
      storage.writeList("historial", [...entries, entry], ROOM);
    }
    this.back = 0;
  }

  /** Goes 1 back or -1, and answers what to show. */
  step(by: number, shown: string): string | undefined {
    const entries = storage.readList("historial");
    if (this.back + by < 0 || this.back + by > entries.length) return undefined;
    if (this.back === 0) this.typed = shown;
    this.back += by;
    return this.back === 0 ? this.typed : entries.at(-this.back);
  }
}

/** What made the present world: the file that was run, if any, and the entries since. */
export class Trail {
  private entries: string[] = [];
  private origin = { project: "", file: "" };

  static last(): { project: string; file: string; entries: string[] } | undefined {
    return JSON.parse(storage.read("sesion") ?? "null") ?? undefined;
  }

  begin(project: string, file: string): void {
    this.origin = { project, file };
    this.entries = [];
    this.save();
  }

  add(entry: string): void {
    this.entries.push(entry);
    this.save();
  }

  private save(): void {
    const saved = JSON.stringify({ ...this.origin, entries: this.entries });
    // Half of a session would make a different world.
    if (saved.length > ROOM) storage.remove("sesion");
    else storage.write("sesion", saved);
  }
}
