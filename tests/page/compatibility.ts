// Finds what the oldest supported browsers lack, by MDN's data. It goes by names and not by types,
// so a name counts only if nothing that is called so works in both.

import { readFileSync } from "node:fs";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";

const OLDEST = { chrome: 109, firefox: 115 };
const data: CompatData = JSON.parse(
  readFileSync(require.resolve("@mdn/browser-compat-data"), "utf8"),
);

/** The first only changes a look. The rest are ours or a library's, and namesakes of something new. */
const OURS = new Set(
  "scrollbar-width bytes changed destroy draw element entry grow maxWidth minWidth phrases remote subject take to zip".split(
    " ",
  ),
);

function works({ __compat }: Identifier, browsers = OLDEST): boolean {
  return Object.entries(browsers).every(([browser, oldest]) =>
    [__compat?.support[browser as keyof typeof OLDEST] ?? []].flat().some((it) => {
      const since = Number.parseFloat(`${it.version_added}`.replace("≤", ""));
      return since <= oldest && !it.flags && !it.prefix && !it.version_removed;
    }),
  );
}

function children(...groups: (Identifier | undefined)[]): [string, Identifier][] {
  const entries = groups.flatMap((group) => Object.entries(group ?? {}));
  return entries.filter(([name]) => name !== "__compat") as [string, Identifier][];
}

/** With the members of each. */
function missing(...groups: (Identifier | undefined)[]): Set<string> {
  const all = children(...groups).flatMap((entry) => [entry, ...children(entry[1])]);
  // What is not yet in both browsers is not in TypeScript's types either.
  const common = all.filter(([, it]) => works(it, { chrome: Infinity, firefox: Infinity }));
  const named = common.map(([name, it]) => [name.replace(/_static$/, ""), works(it)] as const);
  const working = new Set(named.filter(([, itWorks]) => itWorks).map(([name]) => name));
  return new Set(
    named.map(([name]) => name).filter((name) => !working.has(name) && !OURS.has(name)),
  );
}

const { api, javascript, css, html } = data;
const LANGUAGES: Record<string, [RegExp, Set<string>]> = {
  ts: [/(?<=\.|new )\w+/g, missing(api, javascript.builtins)],
  css: [
    /[a-z-]+(?=[:(])|(?<=[:@])[a-z-]+/g,
    missing(css.properties, css.selectors, css.types, css["at-rules"]),
  ],
  html: [/(?<=[< ])[a-z]+(?=[=>]| [a-z-]+=)/g, missing(html.elements, html.global_attributes)],
};

export function tooNew(file: string, code: string): string[] {
  const [pattern, names] = LANGUAGES[file.replace(/.*\./, "")] ?? [];
  const used = new Set(pattern && code.match(pattern));
  return [...used].filter((name) => names?.has(name)).map((name) => `${file}: ${name}`);
}
