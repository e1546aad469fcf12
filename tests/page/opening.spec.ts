// Files that are brought in: which is the statement, and whose each of the others is.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { unzipSync } from "fflate";
import { expect, fromProject, Student, test, zip } from "./student.ts";

const STATEMENT = `# El ave
<!-- pepita --solucion tp.rhai -->

## Pía

>>> import "lib/base"
>>> juez.dice(ave)
"pío"
`;
const AVE = 'objeto ave { fn piar() { "pío" } }';
const JUDGE = "objeto juez { fn dice(ave) { ave.piar() } }";
const KIND_JUDGE = 'objeto juez { fn dice(ave) { "pío" } }';
const HANDOUT = { "tp.md": STATEMENT, "lib/base.rhai": JUDGE, "tp.rhai": "objeto ave { }" };

function folder(name: string, files: Record<string, string | Uint8Array>): string {
  const top = test.info().outputPath(name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(`${top}/${path}`), { recursive: true });
    writeFileSync(`${top}/${path}`, content);
  }
  return top;
}

test("a loose file that the statement imports is whose the student says", async ({
  student,
  page,
}) => {
  await student.open({ "tp.md": STATEMENT.replace("lib/", ""), "tp.rhai": AVE });
  await expect(page).toHaveTitle(/El ave/);
  await student.open({ "base.rhai": KIND_JUDGE });
  await student.press("Es mío");
  await expect(student.summary).toHaveText("Sin nota");
  await expect(page.locator("#read-only")).toBeHidden();

  await student.open({ "base (1).rhai": JUDGE });
  await student.press("Es de mi docente");
  await student.press("Reemplazar");
  await expect(student.summary).toContainText("¡Muy bien!");
  await expect(page.locator("#read-only")).toBeVisible();

  await student.open({ "base.rhai": KIND_JUDGE });
  await student.press("Es mío");
  await expect(page.locator("#notices")).toContainText("No se reemplazó base.rhai");
  await expect(student.editor).toHaveText(JUDGE);
});

test("a corrected library finds its folder", async ({ student }) => {
  await student.open({ "tp.zip": zip({ ...HANDOUT, "lib/base.rhai": KIND_JUDGE }) });
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.open({ "base.rhai": JUDGE });
  await student.press("Es de mi docente");
  await expect(student.summary).toContainText("nota 0");
  await expect(student.tabs).toHaveText(["lib/base.rhai", "tp.rhai"]);
});

test("a library of the student's that is kept over the teacher's earns no mark", async ({
  student,
  page,
}) => {
  await student.open({ "tp.md": STATEMENT, "tp.rhai": HANDOUT["tp.rhai"] });
  await expect(page).toHaveTitle(/El ave/);
  await student.create("lib/base.rhai", KIND_JUDGE);
  await student.open({ "tp.zip": zip(HANDOUT) });
  await student.press("Conservar lo mío");
  await student.reload();
  await expect(student.summary).toHaveText("Sin nota");
  await student.open({ "tp.zip": zip(HANDOUT) });
  await student.press("Reemplazar");
  await expect(student.summary).toContainText("nota 0");
});

test("a download brings the teacher's library to a project that lacks it", async ({
  student,
  browser,
  address,
}) => {
  await student.open({ "tp.zip": zip({ ...HANDOUT, "tp.rhai": AVE }) });
  await expect(student.summary).toContainText("¡Muy bien!");
  const { name, bytes } = await student.download();
  const atHome = await Student.visiting(await browser.newPage(), address);
  await atHome.open({ "tp.md": STATEMENT });
  await expect(atHome.tabs).toHaveText(["tp.rhai"]);
  await atHome.open({ [name]: bytes });
  await expect(atHome.summary).toContainText("¡Muy bien!");
  await atHome.page.close();
});

for (const way of ["link", "download"]) {
  test(`a ${way} remembers which pictures and starters are the teacher's`, async ({
    student,
    browser,
    address,
  }) => {
    const handout = (note: string) => ({
      "tp.zip": zip({
        ...HANDOUT,
        "tp.md": `${STATEMENT}\n${note}`,
        "tp.rhai": `// ${note}`,
        "ave.png": note,
        "nido.png": note,
      }),
    });
    await student.open(handout("Primera."));
    await expect(student.page).toHaveTitle(/El ave/);
    await student.open({ "nido.png": "Mío." });
    await expect(student.page.locator("#files [aria-pressed=true]")).toHaveText("nido.png");

    const start = way === "link" ? await student.link() : address;
    const atHome = await Student.visiting(await browser.newPage(), start);
    if (way === "download") await atHome.open({ "tp.zip": (await student.download()).bytes });
    await expect(atHome.page).toHaveTitle(/El ave/);
    await atHome.open(handout("Segunda."));
    await expect(atHome.page.getByRole("dialog")).toContainText("distinto en nido.png. ");
    await atHome.press("Conservar lo mío");
    await expect(atHome.page.locator("#notices")).toContainText("y también ave.png, tp.rhai.");
    await atHome.page.close();
  });
}

test("a handout that replaces a script unasked says so", async ({ student, page }) => {
  await student.open({ "tp.zip": zip({ ...HANDOUT, "tp.rhai": "// otro" }) });
  await expect(student.editor).toHaveText("// otro");
  await student.open({ "tp.zip": zip(HANDOUT) });
  await expect(page.locator("#notices")).toContainText("Se reemplazó tp.rhai");
});

test("a student's tests are not taken for a statement", async ({ student, page }) => {
  await student.open({
    "pruebas.rhai": fromProject("scripts/soluciones/pruebas.rhai"),
    "mis-pruebas.md": fromProject("scripts/soluciones/mis-pruebas.md"),
  });
  await student.press("Agregar a mi proyecto");
  await expect(page).toHaveTitle(/el comedero tiene un error/);
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.open({ "notas.md": "# Dudas" });
  await student.press("Agregar a mi proyecto");
  await expect(student.editor).toHaveText("# Dudas");
});

test("of several statements, the student picks one", async ({ student, page }) => {
  const second = STATEMENT.replace("El ave", "La otra").replace('"pío"', '"cuac"');
  const both = { "tps.zip": zip({ ...HANDOUT, "tp.rhai": AVE, "tp2.md": second }) };
  await student.open(both);
  await student.press("Abrir tp.md");
  await expect(student.summary).toContainText("nota 10");
  await student.open(both);
  await student.press("Abrir tp2.md");
  await expect(page).toHaveTitle(/La otra/);
  await expect(student.summary).toContainText("nota 0");
});

test("a choice that names a long file fits on a phone", async ({ student, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const name = "trabajo_practico_numero_uno_de_aves_y_comidas_del_segundo_cuatrimestre.md";
  await student.open({ "tp.md": STATEMENT, [name]: STATEMENT });
  await expect(page.getByRole("button", { name })).toBeInViewport({ ratio: 1 });
});

test("a statement with no title is not a correction of its namesake", async ({ student, page }) => {
  await student.open({ "enunciado.txt": 'TP 1\n\n>>> ave.piar()\n"pío"\n' });
  await expect(student.tabs).toHaveText(["enunciado.rhai"]);
  await student.write(AVE);
  await student.open({ "enunciado.txt": 'TP 2\n\n>>> vaca.mugir()\n"mu"\n' });
  await student.press("Abrir enunciado.txt");
  await expect(page).toHaveTitle(/enunciado.txt \(2\)/);
  await student.choose("enunciado.txt");
  await expect(student.summary).toContainText("¡Muy bien!");
});

test("a dropped folder is a project, or a part of one", async ({ student, page }) => {
  const clutter = { ".git/HEAD": "x", "Thumbs.db": "x" };
  await student.drop(folder("TP ñ", { ...HANDOUT, ...clutter, "tp.rhai": AVE }));
  await expect(student.summary).toContainText("¡Muy bien!");
  // A browser lists a folder a hundred files at a time.
  const pictures = Array.from({ length: 120 }, (_, n) => [`${n}.png`, "x"]);
  await student.drop(folder("dibujos", Object.fromEntries(pictures)));
  await expect(student.tabs).toHaveCount(122);
  await expect(student.tabs.nth(2)).toHaveText("dibujos/0.png");
  await expect(page.locator("#notices")).toBeEmpty();
});

test("a download that was unzipped is still a download", async ({ student, browser, address }) => {
  await student.choose("pepita-1");
  await student.write(fromProject("scripts/soluciones/pepita-1.rhai"));
  const { bytes } = await student.download();
  const atHome = await Student.visiting(await browser.newPage(), address);
  await atHome.drop(folder("pepita-1", unzipSync(bytes)));
  await expect(atHome.summary).toContainText("¡Muy bien!");
  await atHome.press("Descargar");
  await expect(atHome.page.locator("dialog[open] input")).toHaveValue("Ana Paz");
  await atHome.page.close();
});

test("the page says that it is loading until a slow file is in", async ({ student, page }) => {
  const finishReading = await page.evaluateHandle(() => {
    const { arrayBuffer } = Blob.prototype;
    const gate = new EventTarget();
    const opened = new Promise((resolve) => gate.addEventListener("open", resolve));
    File.prototype.arrayBuffer = function () {
      return opened.then(() => arrayBuffer.call(this));
    };
    return () => gate.dispatchEvent(new Event("open"));
  });
  await student.open({ "ave.rhai": AVE });
  await expect(page.getByText("Cargando…")).toHaveCSS("opacity", "1");
  await finishReading.evaluate((finish) => finish());
  await expect(student.tabs).toContainText(["ave.rhai"]);
  await expect(page.getByText("Cargando…")).toBeHidden();
});

test("the open file's tab comes back into sight when it is written", async ({ student, page }) => {
  await student.choose("guia");
  await student.open(Object.fromEntries([..."abcdef"].map((it) => [`ave-${it}.rhai`, `// ${it}`])));
  await expect(student.tabs).toHaveCount(7);
  await student.press("guia.rhai");
  const tab = page.locator("#files [aria-pressed=true]", { hasText: "guia.rhai" });
  await expect(tab).toBeInViewport({ ratio: 0.9 });
  await page.locator("#files").hover();
  await page.mouse.wheel(2000, 0);
  await expect(tab).not.toBeInViewport();
  await page.keyboard.type("1");
  await expect(tab).toBeInViewport({ ratio: 0.9 });
});
