import type { Page } from "@playwright/test";
import { expect, Student, test } from "./student.ts";

async function linkTo(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Compartir" }).click();
  await expect(page.locator("#link")).toBeVisible();
  const link = await page.locator("#link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

test("work survives a reload and a closed tab", async ({ student, page, context, address }) => {
  await student.choose("tom-y-jerry");
  await student.write("objeto gato { let propiedadDe = 1; fn vidas() { 7 } }");
  await student.press("Ejecutar");
  await student.ask("let vidas = gato.vidas() - 1");
  await student.reload();
  await expect(student.editor).toContainText("objeto gato");
  await student.press("Retomar la sesión anterior");
  expect(await student.ask("vidas")).toBe("6");

  await page.close();
  const later = await Student.visiting(await context.newPage(), address);
  await expect(later.editor).toContainText("objeto gato");
  await later.prompt.press("ArrowUp");
  await expect(later.prompt).toHaveText("vidas");
});

test("two tabs see each other's changes, and lose none", async ({ student, context, address }) => {
  const other = await Student.visiting(await context.newPage(), address);
  await student.write("// uno");
  await expect(other.editor).toHaveText("// uno");
  await other.choose("pepita-2");
  await other.write("// dos");
  await student.write("// tres");
  await student.reload();
  await expect(student.editor).toHaveText("// tres");
  await student.choose("pepita-2");
  await expect(student.editor).toHaveText("// dos");
});

test("a link opens apart from saved work, and runs nothing", async ({ student, page, context }) => {
  await student.choose("pepita-1");
  await student.write('print("compartido ñ")');
  const link = await linkTo(page);
  await student.write("// lo mío");

  const guest = await Student.visiting(await context.newPage(), link);
  await expect(guest.editor).toHaveText('print("compartido ñ")');
  await expect(guest.page.locator("#summary")).toHaveText("5 pruebas");
  await expect(guest.log).toBeEmpty();
  await expect(student.editor).toHaveText("// lo mío");

  await guest.write("// seguí");
  await guest.choose("pepita-1");
  await expect(guest.editor).toHaveText("// lo mío");
  await guest.page.evaluate((link) => location.assign(link), link);
  await expect(guest.editor).toHaveText("// seguí");
});

test("a link that was cut short says so", async ({ student, page, context }) => {
  const link = await linkTo(student.page);
  await page.close();
  const guest = await Student.visiting(await context.newPage(), link.slice(0, -30));
  await expect(guest.page.locator("#notices")).toContainText("incompleto");
});

test("an opened file never replaces work, and a download opens again", async ({ student }) => {
  await student.write("// lo mío");
  await student.open({ "inicio.rhai": "// de afuera" });
  await expect(student.editor).toHaveText("// de afuera");
  const { name, bytes } = await student.download();
  expect(name).toBe("inicio.zip");

  await student.choose("bot");
  await student.open({ [name]: bytes });
  await student.press("inicio-2.rhai");
  await expect(student.editor).toHaveText("// de afuera");
  await student.press("inicio.rhai");
  await expect(student.editor).toHaveText("// lo mío");
});

test("files are made, imported, renamed and removed", async ({ student, page }) => {
  const answers = ["ayudas", "cuentas", ""];
  page.on("dialog", (dialog) => dialog.accept(answers.shift()));
  const act = async (action: string) => {
    await student.press("Más acciones con este archivo");
    await student.press(action);
  };
  await student.press("Archivo nuevo");
  await student.write("fn doble(n) { 2 * n }");
  await act("Cambiarle el nombre");
  expect(await student.ask('import "cuentas" as c; c::doble(4)')).toBe("8");
  await act("Borrarlo");
  await expect(page.locator("#files button")).toHaveText(["inicio.rhai", "juego.rhai"]);
});

test("when the browser is full, the page says so and goes on", async ({ student, page }) => {
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`relleno${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await student.choose("bot");
  const code = `print(1) // ${"no cabe ".repeat(20)}`;
  await student.write(code);
  await expect(page.locator("#notices")).toContainText("Descarga tu trabajo");
  expect(`${(await student.download()).bytes}`).toContain(code);
});
