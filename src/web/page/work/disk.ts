// Reads the files that were chosen or dropped, and all that is in the folders among them.

import type { Content } from "../engine/protocol.ts";
import { freeName } from "./projects.ts";

const MAX_MIB = 256;
const MAX_FILES = 10_000;

export type Chosen = File | FileSystemEntry | FileSystemHandle;

declare global {
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle>;
  }
}

/** A browser lets them be taken only while the drop is being handled. */
export function dropped({ items }: DataTransfer): Promise<Chosen[]> {
  const take = (item: DataTransferItem) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return item.getAsFile();
    // Every browser has entries, but Chromium cannot read them in a page that is opened from disk.
    return (location.protocol === "file:" && item.getAsFileSystemHandle?.()) || entry;
  };
  return Promise.all([...items].map(take).filter((it) => it !== null));
}

async function fileOf(thing: Chosen): Promise<File | undefined> {
  if (thing instanceof File) return thing;
  if ("getFile" in thing && "kind" in thing) return (thing as FileSystemFileHandle).getFile();
  if ("file" in thing)
    return new Promise((...then) => (thing as FileSystemFileEntry).file(...then));
}

async function* inside(folder: Chosen): AsyncGenerator<Chosen> {
  if ("kind" in folder) return yield* (folder as FileSystemDirectoryHandle).values();
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((...then) => reader.readEntries(...then));
  for (let some = await next(); some.length > 0; some = await next()) yield* some;
}

async function* walk(thing: Chosen, path: string): AsyncGenerator<[path: string, file: File]> {
  const file = await fileOf(thing);
  if (file) return yield [path, file];
  for await (const it of inside(thing)) {
    // A `.git` may be huge, and the engine would leave it out anyway.
    if (!it.name.startsWith(".")) yield* walk(it, `${path}/${it.name}`);
  }
}

/** A folder comes whole or not at all. */
export async function readAll(chosen: Chosen[]) {
  const files = new Map<string, Content>();
  const problems: string[] = [];
  for (const thing of chosen) {
    try {
      const found: [string, File][] = [];
      let size = 0;
      for await (const [path, file] of walk(thing, freeName(thing.name.normalize(), files))) {
        size += file.size;
        if (found.push([path.normalize(), file]) > MAX_FILES) break;
      }
      if (found.length === 0) problems.push(`${thing.name} está vacío`);
      else if (found.length > MAX_FILES) {
        problems.push(`no se abrió ${thing.name}: tiene más de ${MAX_FILES} archivos`);
      } else if (size > MAX_MIB << 20) {
        problems.push(`no se abrió ${thing.name}: ocupa más de ${MAX_MIB} MiB`);
      } else {
        const read = async ([path, file]: [string, File]) =>
          [path, new Uint8Array(await file.arrayBuffer())] as const;
        for (const [path, bytes] of await Promise.all(found.map(read))) files.set(path, bytes);
      }
    } catch {
      problems.push(`no se puede leer ${thing.name}; si es una carpeta, comprímela en un zip`);
    }
  }
  return { files, problems };
}
