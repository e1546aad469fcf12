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

  await keyboard.type("objeto ñandú {\nfn patas() { 2 }\n}\nñandú.patas()\n");
  await expect(student.log.locator(".said").last()).toHaveText("2");
  await keyboard.press("ArrowUp");
  await keyboard.press("ArrowUp");
  expect(await student.prompt.innerText()).toBe("objeto ñandú {\n  fn patas() { 2 }\n}");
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
  await student.ask(":cargar inicio.rhai");
  expect(await student.ask("pizza.calorias()")).toBe("80");
  await student.ask(":guardar clase.md");
  await student.press("clase.md");
  await expect(student.editor).toContainText(">>> pizza.calorias()");
  expect(await student.ask(":guardar inicio.rhai")).toContain("hay que elegir otro nombre");
  expect(await student.ask(":cargar otro.rhai")).toContain("no está entre tus archivos");
  await student.ask('nuevoOceano(1).foto("mar.png")');
  await student.press("mar.png");
  await expect(page.getByAltText("mar.png")).toHaveJSProperty("naturalWidth", 800);
});
