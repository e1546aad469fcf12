// What the browser keeps between visits, and shares between tabs. Each file has a key of its own
// and is written at every change, so one tab never overwrites what another did to a different file.

import { openDB } from "idb";
import { type Settings, state, update } from "../store.ts";

/** `undefined` removes a key. */
export type Changes = Iterable<readonly [key: string, value: unknown]>;

const STORE = "work";
const RETRY_MS = 2000;

/** What the browser has not confirmed yet. Reading sees it all the same. */
const pending = new Map<string, { value: unknown }>();
/** The groups of keys that the browser has refused, each as JSON. */
const refused = new Set<string>();
const otherTabs = new BroadcastChannel("pepita");
let database = connect();
/** A tab that could not see what is stored must not write over it. */
export let isBlind = false;

async function connect() {
  return openDB("pepita", 1, { upgrade: (created) => created.createObjectStore(STORE) });
}

/** Safari may drop the connection of a tab that is out of sight, and say nothing. */
async function begin<Mode extends IDBTransactionMode>(mode: Mode) {
  const tried = database;
  try {
    return (await tried).transaction(STORE, mode);
  } catch {
    if (database === tried) database = connect();
    return (await database).transaction(STORE, mode);
  }
}

/** Every value whose key begins so, by the rest of its key. */
export async function read<Value>(start: string): Promise<Map<string, Value>> {
  const found = new Map<string, Value>();
  try {
    const { store } = await begin("readonly");
    const range = IDBKeyRange.bound(start, `${start}\uffff`);
    const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    for (const [at, key] of keys.entries()) found.set(`${key}`.slice(start.length), values[at]);
  } catch {
    isBlind = true;
  }
  for (const [key, { value }] of pending) {
    if (!key.startsWith(start)) continue;
    if (value === undefined) found.delete(key.slice(start.length));
    else found.set(key.slice(start.length), value as Value);
  }
  return found;
}

/** All of the changes are kept, or none is. What is refused is tried again and again. */
export function write(changes: Changes): Promise<void> {
  const all = [...changes];
  for (const [key, value] of all) pending.set(key, { value });
  return save(all.map(([key]) => key));
}

export async function removeAll(...starts: string[]): Promise<void> {
  const keys = async (start: string) => [...(await read(start)).keys()].map((key) => start + key);
  const all = (await Promise.all(starts.map(keys))).flat();
  await write(all.map((key) => [key, undefined]));
}

async function save(keys: string[]): Promise<void> {
  const group = JSON.stringify(keys);
  try {
    if (isBlind) throw new Error("the storage cannot be read");
    const { store, done } = await begin("readwrite");
    const writing = keys.map((key) => [key, pending.get(key)] as const);
    const requests = writing.map(async ([key, it]) => {
      if (it) await (it.value === undefined ? store.delete(key) : store.put(it.value, key));
    });
    // Then it goes through even if the tab closes right now.
    const commit = async () => store.transaction.commit();
    await Promise.all([done, ...requests, commit()]);
    for (const [key, it] of writing) if (pending.get(key) === it) pending.delete(key);
    refused.delete(group);
    otherTabs.postMessage(keys);
  } catch {
    refused.add(group);
  }
  update({ isUnsaved: refused.size > 0 });
}

export async function loadSettings(): Promise<void> {
  const stored = Object.fromEntries(await read("setting/"));
  update({ settings: { ...state.settings, ...stored } });
}

export function remember(settings: Partial<Settings>): void {
  update({ settings: { ...state.settings, ...settings } });
  void write(Object.entries(settings).map(([name, value]) => [`setting/${name}`, value]));
}

/** With no keys, anything may have changed. */
export function whenChangedElsewhere(listener: (keys?: string[]) => void): void {
  otherTabs.addEventListener("message", ({ data }) => listener(data));
  // A tab that was frozen, or left with the Back button, has missed those messages.
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

setInterval(() => {
  for (const group of refused) void save(JSON.parse(group));
}, RETRY_MS);

addEventListener("beforeunload", (event) => {
  // Chrome 109 does not heed `preventDefault` here.
  if ([...pending.keys()].some((key) => key.startsWith("file/"))) event.returnValue = "sin guardar";
});
