// What the browser keeps between visits, and shares between tabs. Each file has a key of its own
// and is written at every change, so one tab never overwrites what another did to a different file.

import { tell } from "../dom.ts";

const PREFIX = "pepita/";

/** What the browser would not keep. It lasts until the tab closes. */
const unsaved = new Map<string, string>();

/** Even naming `localStorage` fails where the browser is set to keep nothing. */
function kept(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function read(key: string): string | undefined {
  return unsaved.get(key) ?? kept()?.getItem(PREFIX + key) ?? undefined;
}

export function write(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0) {
      tell("Este navegador no puede guardar más. Descarga tu trabajo antes de cerrar la página.");
    }
    unsaved.set(key, value);
  }
}

export function remove(key: string): void {
  unsaved.delete(key);
  kept()?.removeItem(PREFIX + key);
}

/** What follows `start` in each key that begins with it. */
export function keysAfter(start: string): string[] {
  const keys = [...Object.keys(kept() ?? {}), ...[...unsaved.keys()].map((key) => PREFIX + key)];
  const found = keys.filter((key) => key.startsWith(PREFIX + start));
  return [...new Set(found)].map((key) => key.slice(PREFIX.length + start.length)).sort();
}

export function readList(key: string): string[] {
  return JSON.parse(read(key) ?? "[]");
}

/** Keeps the newest items that fit in this many characters. */
export function writeList(key: string, items: string[], room: number): void {
  let used = 0;
  const lastDropped = items.findLastIndex((item) => {
    used += item.length;
    return used > room;
  });
  write(key, JSON.stringify(items.slice(lastDropped + 1)));
}

export function whenChangedElsewhere(listener: () => void): void {
  addEventListener("storage", listener);
  // A tab that was frozen, or left with the Back button, has missed those events.
  document.addEventListener("visibilitychange", listener);
}

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});
