// Every transcript in the project passes in the page's engine. Some read files in other folders,
// which a project on the page does not have, so they go straight to the page's worker.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Verdicts } from "../../src/web/page/engine/protocol.ts";
import { expect, fromProject, ROOT, test } from "./student.ts";

function filesIn(folder: string): string[] {
  const paths = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return paths.map((path) => join(folder, path)).filter((it) => statSync(join(ROOT, it)).isFile());
}

const DOCUMENTS = ["README.md", ...["docs", "tests/transcripts", "src/web/start"].flatMap(filesIn)];
const FILES = [...DOCUMENTS, ...filesIn("scripts")].map((path): [string, string] => [
  path,
  readFileSync(join(ROOT, path), "base64"),
]);

/** Runs in the page. */
async function check(given: { files: typeof FILES; statement: string; withWork: boolean }) {
  const bytes = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const text = (id: string) => document.getElementById(id)?.textContent ?? "";
  const wasm = new Blob([bytes(text("engine"))])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(wasm).arrayBuffer());
  const worker = new Worker(
    URL.createObjectURL(new Blob([text("worker")], { type: "text/javascript" })),
  );
  const { files, ...ask } = given;
  worker.postMessage({ module });
  worker.postMessage({ files: new Map(files.map(([path, content]) => [path, bytes(content)])) });
  worker.postMessage({ job: { call: "check", ask } });
  const report = await new Promise<{ answer?: Verdicts }>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
  });
  worker.terminate();
  return report.answer?.failures ?? [JSON.stringify(report)];
}

test("the documents' transcripts hold", async ({ student: { page } }) => {
  let cases = 0;
  for (const statement of DOCUMENTS.filter((path) => path.endsWith(".md"))) {
    const failures = await page.evaluate(check, { files: FILES, statement, withWork: false });
    expect.soft(failures.filter(Boolean), statement).toEqual([]);
    cases += failures.length;
  }
  expect(cases).toBeGreaterThan(60);
  console.log(`${cases} cases`);
});

const SOLUTIONS: Record<string, string> = {
  "pepita-2": "soluciones/pepita",
  "pepita-3": "soluciones/pepita",
  nido: "nido",
  bot: "gloton",
};

for (const statement of filesIn("scripts/ejercicios").filter((path) => path.endsWith(".md"))) {
  const name = statement.replace(/.*\/|\.md$/g, "");
  test(`the starter of ${name} fails, and its solution passes`, async ({ student, page }) => {
    await student.choose(name);
    await student.press("Probar");
    await expect(page.locator("#summary")).toHaveText(/^Pasan/);
    await student.write(fromProject(`scripts/${SOLUTIONS[name] ?? `soluciones/${name}`}.rhai`));
    await student.press("Probar");
    await expect(page.locator("#summary")).toHaveText(/^¡Muy bien!/);
  });
}
