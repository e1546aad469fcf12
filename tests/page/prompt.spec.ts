import { expect, test } from "./student.ts";

test("a first visit has something to try, and the diagram marks what it changed", async ({
  student,
  page,
}) => {
  await page.getByRole("button", { name: "Enviar a la consola" }).first().click();
  await expect(student.log.locator(".said")).toHaveText("80");
  await expect(page.locator("#diagram g:has(> .cambio)")).toHaveText(/^pepita.*80/);
  await student.ask("pepita.volar(5)");
  await expect(page.locator("#diagram g:has(> .cambio)")).toHaveText(/^pepita.*65/);
  await student.press("Deshacer");
  expect(await student.ask("pepita.energia()")).toBe("80");
  expect(await student.ask("pepita.comre(mijo)")).toContain("¿quisiste decir comer(comida)?");
});

test("the keyboard alone completes, writes several lines and recalls them", async ({
  student,
  page: { keyboard },
}) => {
  await expect(student.prompt).toBeFocused();
  await keyboard.type("pepita.estaCan");
  await keyboard.press("Tab");
  await expect(student.prompt).toHaveText("pepita.estaCansada()");
  await keyboard.press("Enter");
  await expect(student.log.locator(".said")).toHaveText("true");

  await keyboard.type("objeto ñandú {\n");
  await expect(student.page.locator("#unfinished")).toBeVisible();
  await keyboard.type("fn patas() { 2 }\n}\nñandú.patas()\n");
  await expect(student.log.locator(".said").last()).toHaveText("2");
  await keyboard.press("ArrowUp");
  await keyboard.press("ArrowUp");
  expect(await student.prompt.innerText()).toBe("objeto ñandú {\n  fn patas() { 2 }\n}");
  await expect(student.page.locator("#prompt .cm-gutter")).toContainText(">>>......");
  await expect(student.prompt.locator(".as-keyword")).toHaveText(["objeto", "fn"]);

  await keyboard.press("Control+c");
  await keyboard.press("Tab");
  await expect(student.prompt).not.toBeFocused();
});

test("a dot offers the messages, wherever the cursor counts differently", async ({
  student,
  page,
}) => {
  await student.prompt.fill('"🐦ñ" + pepita');
  await page.keyboard.type(".estaF");
  await page.getByRole("option", { name: "estaFeliz()" }).click();
  await expect(student.prompt).toHaveText('"🐦ñ" + pepita.estaFeliz()');
});

test("a pasted session runs without its prose and its answers", async ({ student }) => {
  const pasted = "Prueba esto:\n\n>>> pepita.comer(mijo)\n>>> pepita.energia()\n20\n>>> 7 / 2\n3.5";
  expect(await student.ask(pasted)).toBe("20\n3.5");
});

test("commands read and write the project's files", async ({ student, page }) => {
  expect(await student.ask("pizza.calorias()")).toBe("80");
  await student.ask(":guardar clase.md");
  await student.press("clase.md");
  await expect(student.editor).toContainText(">>> pizza.calorias()");
  expect(await student.ask(":guardar inicio.md")).toContain("hay que elegir otro nombre");
  expect(await student.ask(":cargar otro.rhai")).toContain("no está entre tus archivos");
  await student.ask('nuevoOceano(1).foto("mar.png")');
  await student.press("mar.png");
  await expect(page.getByAltText("mar.png")).toHaveJSProperty("naturalWidth", 800);
});

test("after a button, typing goes to the prompt or the editor", async ({ student, page }) => {
  await student.ask("pepita.comer(mijo)");
  await student.press("Deshacer");
  await expect(student.prompt).toBeFocused();
  await student.press("inicio.rhai");
  await expect(student.editor).toBeFocused();
  await student.press("Ejercicios");
  await student.press("Cerrar");
  await page.keyboard.type("medio escrito");
  await student.reload();
  await expect(student.prompt).toHaveText("medio escrito");
});

test("a completion replaces the whole word, and closes its bracket", async ({ student, page }) => {
  await student.prompt.fill("pepitaXX");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(".ene");
  await page.getByRole("option", { name: "energia()" }).click();
  await expect(student.prompt).toHaveText("pepita.energia()");
});

test("an example that is pasted into a file loses its prompts", async ({ student }) => {
  await student.write("// ");
  await student.editor.press("Control+a");
  await student.editor.evaluate((editor) => {
    const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true });
    paste.clipboardData?.setData("text/plain", ">>> fn f() {\n...   1\n... }\n>>> f()\n1");
    editor.dispatchEvent(paste);
  });
  await student.press("Quitarlos");
  await expect(student.editor).toHaveText("fn f() {  1}f()");
});

test("the diagram has what is in use, and only an arrow moves", async ({ student, page }) => {
  const titles = page.locator("#diagram g[font-weight]");
  await expect(titles).toHaveText(["pepita", "pizza"]);
  await student.ask("clase Ave { let e = 0 }; let elegido = (); let tito = nueva Ave(e = 1)");
  await student.ask("let lola = nueva Ave(e = 2); elegido = tito");
  const before = await titles.allTextContents();
  await student.ask("elegido = lola");
  await expect(titles).toHaveText(before);
  await expect(page.locator("#diagram g:has(> .cambio)")).toHaveText(/^elegido/);
  await expect(page.locator("#legend span:visible")).toHaveCount(5);
  await student.ask(":diagrama");
  await expect(student.log.getByAltText("Diagrama de objetos")).not.toHaveJSProperty(
    "naturalWidth",
    0,
  );
});

test("each file keeps its place, and its tab stays in sight", async ({ student, page }) => {
  await student.write(`${"// una línea\n".repeat(300)}// la última`);
  for (const n of [1, 2, 3, 4]) await student.create(`un-nombre-muy-largo-${n}.rhai`, "");
  await expect(student.tabs.last()).toBeInViewport({ ratio: 0.99 });
  await student.press("inicio.rhai");
  await expect(page.getByText("// la última")).toBeInViewport();
});
