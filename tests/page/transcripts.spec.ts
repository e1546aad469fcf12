// The transcripts in the project pass in the page's engine. They go straight to its worker, with no
// script beside them, so that they check the built-in objects.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "../../src/web/page/engine/protocol.ts";
import { expect, fromProject, ROOT, test } from "./student.ts";

function filesIn(folder: string): string[] {
  const paths = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return paths.map((path) => join(folder, path)).filter((it) => statSync(join(ROOT, it)).isFile());
}

const DOCUMENTS = ["README.md", ...["docs", "tests/transcripts", "src/web/start"].flatMap(filesIn)];
const FILES = DOCUMENTS.filter((path) => !path.endsWith(".rhai")).map((path): [string, string] => [
  path,
  readFileSync(join(ROOT, path), "base64"),
]);

/** Runs in the page. */
async function check(given: { files: typeof FILES; statement: string }) {
  const bytes = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const text = (id: string) => document.getElementById(id)?.textContent ?? "";
  const module = await Reflect.get(window, "compiledEngine");
  const worker = new Worker(
    URL.createObjectURL(new Blob([text("worker")], { type: "text/javascript" })),
  );
  const { files, statement } = given;
  const listing = { statement, isLesson: false, paths: files.map(([path]) => path) };
  worker.postMessage({ module });
  worker.postMessage({ listing, changed: files.map(([path, it]) => [path, bytes(it)]) });
  worker.postMessage({ job: { call: "check", asked: {} } });
  const report = await new Promise<{ answer?: Verdict }>((resolve) => {
    worker.onmessage = ({ data }) => data !== "started" && resolve(data);
  });
  worker.terminate();
  return report.answer?.failures ?? [JSON.stringify(report)];
}

test("the documents' transcripts hold", async ({ student }) => {
  let cases = 0;
  for (const statement of DOCUMENTS.filter((path) => path.endsWith(".md"))) {
    const failures = await student.page.evaluate(check, { files: FILES, statement });
    const needsNoScript = (failure: string | null) => !failure?.includes("entre tus archivos");
    expect.soft(failures.filter(needsNoScript).filter(Boolean), statement).toEqual([]);
    cases += failures.filter(needsNoScript).length;
  }
  expect(cases).toBeGreaterThan(60);
});

const SOLUTIONS: Record<string, string> = {
  "pepita-2": "soluciones/pepita",
  "pepita-3": "soluciones/pepita",
  nido: "nido",
  bot: "gloton",
};

for (const statement of filesIn("scripts/ejercicios").filter((path) => path.endsWith(".md"))) {
  const name = statement.replace(/.*\/|\.md$/g, "");
  if (name === "mis-pruebas") continue;
  test(`the starter of ${name} fails, and its solution passes`, async ({ student }) => {
    await student.choose(name);
    await expect(student.summary).toHaveText(/^Pasan/);
    await student.write(fromProject(`scripts/${SOLUTIONS[name] ?? `soluciones/${name}`}.rhai`));
    if (name === "pruebas") {
      await student.press("mis-pruebas.md");
      await student.write(fromProject("scripts/soluciones/mis-pruebas.md"));
    }
    await expect(student.summary).toHaveText(/^¡Muy bien!/);
  });
}
