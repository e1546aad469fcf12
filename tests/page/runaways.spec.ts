// Each way of running away ends in a message, with the objects as they were.

import { expect, type Student, test } from "./student.ts";

test.beforeEach(({ student }) => student.ask("pepita.comer(manzana)"));
test.afterEach(async ({ student }) => expect(await student.ask("pepita.energia()")).toBe("80"));

/** Runs some code in each worker before the page's own, and feeds the new world. */
async function prepareWorkers(student: Student, code: string): Promise<void> {
  await student.page.addInitScript((code) => {
    const Original = Blob;
    window.Blob = class extends Original {
      constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
        super(options?.type === "text/javascript" ? [code, ...parts] : parts, options);
      }
    };
  }, code);
  await student.reload();
  await student.ask("pepita.comer(manzana)");
}

test("the stop button ends a loop, and gives back what was waiting", async ({ student }) => {
  await student.send(">>> loop { pepita.comer(mijo) }\n>>> pepita.volar(1)");
  await student.send("pepita.volar(2)");
  await student.press("Detener");
  await expect(student.log).toContainText("detenido antes de terminar");
  await expect(student.prompt).toHaveText("pepita.volar(1)pepita.volar(2)");
});

test("Esc ends a loop that prints without end", async ({ student, page }) => {
  await student.send('loop { print("otra vez") }');
  await expect(student.log).toContainText("solo se muestran 2000");
  await page.keyboard.press("Escape");
  await expect(student.log).toContainText("detenido antes de terminar");
});

test("a file that never ends leaves the earlier world", async ({ student }) => {
  await student.write("loop {}");
  await student.press("Ejecutar");
  await student.press("Detener");
});

test("memory has a limit", async ({ student }) => {
  for (const entry of [
    'let t = "x"; loop { t += t }',
    "let l = []; loop { l.push([l.len()]) }",
    "let l = []; l.pad(5000000000, 0)",
  ]) {
    expect(await student.ask(entry)).toContain("MiB de memoria");
  }
});

test("recursion goes deep, and then fails in its place", async ({ student }) => {
  await student.ask("fn suma(n) { if n == 0 { 0 } else { n + suma(n - 1) } }");
  const hasNewStacks = await student.page.evaluate(() => "promising" in WebAssembly);
  expect(await student.ask(hasNewStacks ? "suma(5000)" : "suma(50)")).toMatch(/^\d+$/);
  expect(await student.ask("suma(-1)")).toMatch(/demasiados mensajes anidados.*dentro de suma/s);
});

test("so it does in a browser that cannot move to a new stack", async ({ student }) => {
  await prepareWorkers(student, "delete WebAssembly.promising;");
  await student.ask("objeto eco { fn decir(n) { if n == 0 { 0 } else { this.decir(n - 1) } } }");
  expect(await student.ask("eco.decir(50)")).toBe("0");
  expect(await student.ask("eco.decir(-1)")).toMatch(/demasiados mensajes anidados.*dentro de/s);
});

test("deep expressions and long chains of objects break nothing", async ({ student }) => {
  const nested = (levels: number) => `${"[".repeat(levels)}1${"]".repeat(levels)}.len()`;
  expect(await student.ask(nested(400))).toBe("1");
  expect(await student.ask(nested(3000))).toContain("demasiados niveles");
  const sum = `0${" + 1".repeat(3000)}`;
  expect(await student.ask(sum)).toBe("3000");
  await student.write(`fn f() { ${sum} + ${nested(400)} == true }`);
  await expect(student.page.locator("#findings")).not.toBeEmpty();
  await student.ask("let c = (); for i in 0..50000 { let a = c; c = objeto { let otro = a } }");
  expect(await student.ask("c = 1; c")).toBe("1");
});

test("a trap inside the engine undoes only its entry", async ({ student }) => {
  // No program is known to cause one, so it is thrown from under a `print`.
  await prepareWorkers(
    student,
    `const post = postMessage;
     self.postMessage = (...all) => {
       if (all[0].print) throw new WebAssembly.RuntimeError("unreachable");
       post(...all);
     };`,
  );
  expect(await student.ask("pepita.volar(1); print(1)")).toContain("pepita falló por dentro");
});
