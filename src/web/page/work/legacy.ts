// What release 0.2.0 left in `localStorage`. It stays there, since that page may still be in use,
// and a key is taken in again only if that page has changed it.

import { fromBase64 } from "../bytes.ts";
import type { Content } from "../engine/protocol.ts";
import type { Card, Session } from "../store.ts";
import { bundledCards, type Earlier, isSame, newId } from "./projects.ts";
import * as storage from "./storage.ts";

const PREFIX = "pepita/";

/** A file as a link spells it, and as that storage did. */
export function decode(text: string): Content {
  return text.startsWith("t") ? text.slice(1) : fromBase64(text.slice(1));
}

export function titleOf(statement: Content | null | undefined, otherwise: string): string {
  return /^# (.{1,100})/m.exec(typeof statement === "string" ? statement : "")?.[1] ?? otherwise;
}

/** Even naming `localStorage` fails where the browser is set to keep nothing. */
function stored(): Map<string, string> {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return new Map(ours.map(([key, value]) => [key.slice(PREFIX.length), value]));
  } catch {
    return new Map();
  }
}

export function forgetLegacy(): void {
  for (const key of stored().keys()) localStorage.removeItem(PREFIX + key);
}

export async function migrate(engine: Promise<void>): Promise<void> {
  const old = stored();
  if (old.size === 0) return;
  // It knows which exercises are bundled.
  await engine;
  const taken = await storage.read<string>("legacy/");
  for (const [key, value] of old) {
    if (taken.get(key) === value) continue;
    // A damaged value must not keep the rest from opening.
    const changes = await translated(key, value, old).catch(() => []);
    void storage.write([...changes, [`legacy/${key}`, value]]);
  }
}

async function translated(
  key: string,
  value: string,
  old: Map<string, string>,
): Promise<storage.Changes> {
  // A bundled statement was never stored.
  const isBundled = (name: string) =>
    !old.has(`archivo/${name}/${name}.md`) && bundledCards().some(({ id }) => id === name);
  const idOf = (name: string) => (isBundled(name) ? name : `0.2.0-${name}.`);
  const [kind, name = "", ...rest] = key.split("/");
  const [id, path] = [idOf(name), rest.join("/")];
  switch (kind) {
    case "archivo": {
      const content = decode(value);
      const earlier = (content: Content) =>
        [
          `earlier/${id}/${newId()}`,
          { path, content, time: Date.now() } satisfies Earlier,
        ] as const;
      // The teacher's copy is the one that counts now.
      if (id === "peces" && path === "corrector.rhai") return [earlier(content)];
      const present = (await storage.read<Content | null>(`file/${id}/${path}`)).get("");
      const statement = `${name}.md`;
      const title = titleOf(decode(old.get(`archivo/${name}/${statement}`) ?? "t"), name);
      const card: Card = { id, title, statement, given: new Map(), isLegacy: true };
      return [
        [`file/${id}/${path}`, content],
        ...(present && !isSame(present, content) ? [earlier(present)] : []),
        ...(isBundled(name) ? [] : [[`project/${id}`, card] as const]),
      ];
    }
    case "sesion": {
      const { project, entries }: { project: string; entries: string[] } = JSON.parse(value);
      const key = `session/${idOf(project || "inicio")}/${newId()}`;
      const steps = entries.map((entry) => ({ entry }));
      return [[key, { key, time: Date.now(), seed: 1, steps } satisfies Session]];
    }
    case "avance":
      return [[`score/${id}`, value]];
    case "enlace":
      return [[`link/${name}`, idOf(value)]];
    case "proyecto":
      return [["setting/lastProject", idOf(value)]];
    case "historial":
      return [["setting/history", JSON.parse(value)]];
    case "sonido":
      return [["setting/hasSound", value !== "no"]];
    default:
      return [];
  }
}
