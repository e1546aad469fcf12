// Paso a paso, for an entry of the console and for a case.

import type { Page } from "@playwright/test";
import { expect, type Student, test } from "./student.ts";

const CATS = `clase Gato {
  let propiedad energia = 30
  fn correr(m) {
    if m > this.energia { throw "no puede" }
    this.energia -= m
  }
}
clase Callejero hereda Gato {}
objeto rengo hereda Callejero {}
`;

class Steps {
  constructor(private readonly page: Page) {}

  part(selector: string) {
    return this.page.locator(`dialog.steps ${selector}`);
  }

  /** What the step says, its line, and the depth of its stack. */
  async read(): Promise<string> {
    const [told, line] = [this.part(".happens"), this.part(".source h3")];
    const depth = await this.part(".stack li").count();
    return `${(await told.allTextContents()).join()} @ ${await line.textContent()} # ${depth}`;
  }

  async press(key: string, number: number): Promise<string> {
    await this.page.keyboard.press(key);
    await expect(this.part(".counter")).toHaveText(new RegExp(`^${number} de`));
    return this.read();
  }

  /** Every step, which has to look the same on the way back. */
  async bothWays(): Promise<string[]> {
    await expect(this.part(".counter")).toHaveText(/^1 de/);
    const count = Number(await this.part("input").getAttribute("max")) + 1;
    const [all, pictures] = [[await this.read()], [await this.part(".diagram").innerHTML()]];
    while (all.length < count) {
      all.push(await this.press("ArrowRight", all.length + 1));
      pictures.push(await this.part(".diagram").innerHTML());
    }
    for (let number = count - 1; number > 0; number--) {
      expect(await this.press("ArrowLeft", number)).toBe(all[number - 1]);
      expect(await this.part(".diagram").innerHTML()).toBe(pictures[number - 1]);
    }
    return all;
  }
}

async function stepThrough(student: Student, ...entries: string[]): Promise<Steps> {
  await student.write(CATS);
  await student.run();
  for (const entry of entries) await student.ask(entry);
  await student.log.getByTitle("Paso a paso").click();
  return new Steps(student.page);
}

test("an inherited method is found up the classes", async ({ student }) => {
  const steps = await stepThrough(student, "rengo.correr(5)", "rengo.correr(20)");
  const all = await steps.bothWays();
  expect(all).toContain("rengo.correr(20) @ inicio.rhai, línea 3 # 2");
  expect(all).toContain("rengo.energia: 25 → 5 @ inicio.rhai, línea 5 # 2");
  await expect(steps.part(".search")).toContainText("en Gato (no está en rengo ni en Callejero)");
  await expect(steps.part(".mensaje")).toContainText("correr(20)");
  await expect(steps.part(".busqueda")).toHaveText(["no está", "no está", "está aquí"]);
  await expect(steps.part(".camino")).toHaveCount(3);
  await expect(steps.part(".stack li").first()).toHaveText("rengo.correr(20)this = rengom = 20");
  await expect(steps.part(".reached")).toContainText("fn correr(m)");

  await steps.press("ArrowDown", all.length);
  await steps.press("ArrowUp", 1);
  await student.page.keyboard.press("Escape");
  expect(await student.ask("rengo.energia()")).toBe("5");
});

test("a block runs once for each element", async ({ student }) => {
  const steps = await stepThrough(student, "[1, 2].map(|m| m * rengo.energia())");
  const blocks = (await steps.bothWays()).filter((it) => it.startsWith("el bloque"));
  expect(blocks).toEqual([1, 2].map((m) => `el bloque, con m = ${m} @ entrada, línea 1 # 3`));
  await student.page.keyboard.press("End");
  await expect(steps.part(".ending")).toHaveText("La entrada da: [30, 60]");
});

test("an error is thrown, and then caught", async ({ student }) => {
  const steps = await stepThrough(student, "try { rengo.correr(99) } catch { print(1) }");
  expect((await steps.bothWays()).filter((it) => /error|falla/.test(it))).toEqual([
    "lanza un error: no puede @ inicio.rhai, línea 4 # 2",
    "→ falla @ inicio.rhai, línea 4 # 2",
    "un catch atrapa el error: no puede @ entrada, línea 1 # 1",
  ]);
});

test("it shows the code as it ran, and writes no file again", async ({ student, page }) => {
  await student.write(CATS);
  await student.ask('escenario.foto("foto.png"); rengo.correr(1)');
  await student.press("foto.png");
  await student.onFile("Borrarlo");
  await student.write("// nada");
  await student.log.getByTitle("Paso a paso").click();
  const all = await new Steps(page).bothWays();
  expect(all).toContain("rengo.energia: 30 → 29 @ inicio.rhai, línea 5 # 2");
  await expect(student.tabs).toHaveText(["inicio.rhai"]);
});

for (const [entry, told] of [
  ["loop { pepita.comer(alpiste) }", "solo se anotaron sus primeros pasos"],
  ["loop {}", "¿hay un ciclo que nunca termina?"],
] as const) {
  test(`${entry} can be gone through once it is stopped`, async ({ student, page }) => {
    await student.send(entry);
    await student.press("Detener");
    await student.log.getByTitle("Paso a paso").click();
    const steps = new Steps(page);
    await expect(steps.part(".counter")).toHaveText(/^1 de/);
    await page.keyboard.press("End");
    await expect(steps.part(".told")).toContainText(told);
  });
}

test("a case opens at the entry that fails, and offers the others", async ({ student, page }) => {
  const entries = ">>> rengo.correr(4)\n>>> rengo.energia()\n20\n>>> rengo.correr(1)\n";
  await student.open({ "gatos.md": `# Gatos\n\n## Corre\n\n${entries}`, "gatos.rhai": CATS });
  await expect(student.summary).toContainText("Pasan 0 de 1");
  await page.locator(".case").getByRole("button", { name: "Paso a paso" }).click();
  const steps = new Steps(page);
  await expect(steps.part("option:checked")).toHaveText(">>> rengo.energia() (falla)");
  await steps.bothWays();
  await page.keyboard.press("End");
  await expect(steps.part(".told")).toContainText("La entrada da: 26El caso espera: 20");
  await steps.part("select").selectOption({ index: 2 });
  await steps.part("input").focus();
  expect(await steps.bothWays()).toContain("rengo.energia: 26 → 25 @ gatos.rhai, línea 5 # 2");
});
