// The student's own tests, and the gaps that they leave.

import { expect, fromProject, ROOT, type Student, test } from "./student.ts";

async function fixTheProgram(student: Student): Promise<void> {
  await student.press("pruebas.rhai");
  await student.write(fromProject("scripts/soluciones/pruebas.rhai"));
}

test("a failing test is shown apart, and keeps the praise away", async ({ student, page }) => {
  await student.choose("pepita-1");
  await student.write(fromProject("scripts/soluciones/pepita-1.rhai"));
  await student.create("mias.md", "## Bien\n\n>>> 1 + 1\n2\n\n## Mal\n\n>>> 1 + 1\n3\n");
  await expect(student.summary).toHaveText("Pasan 5 de 5 · nota 10 · falla 1 de tus pruebas");
  await expect(page.locator("#tests summary")).toHaveText("Tus pruebas: 1 de 2 bien");
  await expect(page.locator("#tests .verdict")).toContainText("esperado: 3");
  await page.locator("#tests").getByTitle("Paso a paso").last().click();
  await expect(page.locator(".steps option:checked")).toHaveText(">>> 1 + 1 (falla)");
  await student.press("Cerrar");
  await student.press("pepita-1.rhai");
  await student.press(/Mal$/);
  await expect(page.locator("#editor .cm-activeLine")).toHaveText("## Mal");
});

test("with no statement, the tests run on the program all the same", async ({ student, page }) => {
  await student.choose("guia");
  await student.write("objeto ave { fn esChica(peso) { peso < 50 } }");
  await student.create(
    "pruebas.md",
    "## Chica\n\n>>> [ave.esChica(1), ave.esChica(99)]\n[true, false]\n",
  );
  await expect(page.locator("#tests summary")).toHaveText("Tus pruebas: 1 de 1 bien");
  await student.press("Huecos");
  await expect(page.locator("#gaps li")).toHaveText(/^guia.rhai:1con <= en vez de </);
  await page.locator("#tests summary").click();
  await page.locator("#tests").getByTitle("Paso a paso").click();
  await expect(page.locator(".happens")).toHaveText("ave.esChica(1)");
});

test("with no statement, the tests have the project's pictures", async ({ student, page }) => {
  await student.choose("guia");
  const actor = 'objeto nave { fn x() { 1 } fn y() { 1 } fn imagen() { "peces.png" } }';
  await student.write(`${actor}\nescenario.agregar(nave)`);
  await page.locator("#picker").setInputFiles(`${ROOT}/docs/peces.png`);
  await expect(page.getByAltText("peces.png")).toBeVisible();
  await student.create("pruebas.md", "## Está\n\n>>> nave in escenario.actores()\ntrue\n");
  await expect(page.locator("#tests summary")).toHaveText("Tus pruebas: 1 de 1 bien");
});

test("what was tried at the prompt becomes a test", async ({ student, page }) => {
  await student.choose("pruebas");
  for (const entry of ["comedero.cargar(500)", "comedero.gramso()", "comedero.gramos()"]) {
    await student.ask(entry);
  }
  await student.press("Crear prueba");
  await page.keyboard.type("Se llena\n");
  await expect(page.locator(".new-test [role=alert]")).toContainText("este error no sirve");
  await page.getByLabel("comedero.gramso()").uncheck();
  await student.press("Guardar");
  await expect(student.editor).toContainText(
    "## Se llena```>>> comedero.cargar(500)>>> comedero.gramos()100```",
  );
  await expect(page.locator("#tests summary")).toHaveText("Tus pruebas: 2 de 2 bien");
});

test("with no statement, the prompt makes the first test, and one of another file", async ({
  student,
  page,
}) => {
  await student.choose("guia");
  await student.write("objeto ave { fn alas() { 2 } }");
  await student.create("gato.rhai", "objeto gato { fn vidas() { 7 } }");
  for (const [at, entry] of ["ave.alas()", "gato.vidas()"].entries()) {
    await student.run();
    await student.ask(entry);
    await student.press("Crear prueba");
    await page.getByLabel("Nombre de la prueba").fill(`Prueba ${at}`);
    await student.press("Guardar");
    await expect(page.locator("#tests summary")).toHaveText(
      `Tus pruebas: ${at + 1} de ${at + 1} bien`,
    );
  }
  await expect(student.editor).toContainText(">>> gato.vidas()7");
  expect(await student.ask(":pruebas")).toContain("debajo del enunciado");
});

test("the editor colours and completes only a test's entries", async ({ student, page }) => {
  await student.choose("pruebas");
  await student.press("mis-pruebas.md");
  await student.write("## Con 7\n\nSon 8 gramos.\n\n>>> comedero.cargar(9)\n>>> comedero.estaB");
  await page.keyboard.press("Tab");
  await expect(student.editor).toContainText(">>> comedero.estaBajo()");
  await expect(student.editor.locator(".as-number")).toHaveText(["9"]);
});

test("gaps lead to their line, and tests close them", async ({ student, page }) => {
  const status = page.locator("#gaps [role=status]");
  await student.choose("pruebas");
  await student.press("Huecos");
  await expect(page.locator("#gaps")).toContainText("tienen que pasar todos los casos");

  const tests = fromProject("scripts/soluciones/mis-pruebas.md");
  await fixTheProgram(student);
  await student.press("mis-pruebas.md");
  await student.write(
    tests.replace("racionPara(31)", "racionPara(99)").replace("(30), c", "(9), c"),
  );
  await student.press("Huecos");
  await expect(status).toHaveText(/^1 hueco, entre \d+ cambios\.$/);
  await student.press("pruebas.rhai:9");
  await expect(page.locator("#editor .cm-activeLine")).toContainText("fn racionPara");

  await student.press("mis-pruebas.md");
  await student.write(tests);
  await expect(status).toContainText("Hubo cambios");
  await student.press("Huecos");
  await expect(status).toContainText("Ningún hueco");
  await expect(student.summary).toContainText("¡Muy bien!");
});

test("a long search shows its progress, and can be stopped", async ({ student, page }) => {
  const sum = Array.from({ length: 1500 }, (_, n) => `  total += ${n + 2}\n`).join("");
  await student.open({
    "largo.md": "# Largo\n\n## Suma\n\n>>> for i in 0..300 { suma() }; suma()\n1127250\n",
    "largo.rhai": `fn suma() {\n  let total = 0\n${sum}  total\n}\n`,
  });
  await student.press("Huecos");
  await expect(page.locator("#gaps progress")).toHaveAttribute("value", /^[1-9]/);
  await page.locator("#gaps").getByRole("button", { name: "Detener" }).click();
  await expect(page.locator("#gaps [role=status]")).toHaveText("La búsqueda se detuvo.");
});

test("a program that does not load leaves the tests untried", async ({ student, page }) => {
  await student.choose("pruebas");
  await student.press("pruebas.rhai");
  await student.write("objeto comedero {");
  await expect(page.locator("#tests summary")).toHaveText("Tus pruebas: sin probar");
});

test("a case that asks a command shows its answer in Paso a paso", async ({ student, page }) => {
  await student.choose("pruebas");
  await page.locator(".case .to-steps").last().click();
  await expect(page.locator(".told")).toContainText("La entrada da: true");
  await expect(page.locator(".told")).not.toContainText("lanza un error");
});
