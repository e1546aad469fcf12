import { expect, fromProject, Student, test, zip } from "./student.ts";

const STATEMENT =
  '# El ave\n<!-- pepita --solucion tp.rhai -->\n\n## Pía\n\n>>> ave.piar()\n"pío"\n';
const AVE = 'objeto ave { fn piar() { "pío" } }';

test("work survives a reload and a closed tab", async ({ student, page, context, address }) => {
  await student.choose("tom-y-jerry");
  await student.ask("1 + 1");
  await student.write("objeto gato { }");
  await student.reload();
  await expect(student.editor).toHaveText("objeto gato { }");
  await student.write("objeto perro { }");
  await page.close();
  const later = await Student.visiting(await context.newPage(), address);
  await expect(later.editor).toHaveText("objeto perro { }");
  await later.prompt.press("ArrowUp");
  await expect(later.prompt).toHaveText("1 + 1");
});

test("a session comes back as it was, after other entries and edits", async ({ student, page }) => {
  await student.write("objeto dado { fn caras() { 1000000 } }");
  const thrown = await student.ask("let tiro = azar(dado.caras()); tiro");
  await student.write("objeto dado { fn caras() { 1 } }");
  await student.reload();
  await student.ask("let tiro = 0");
  await student.ask("let otra = 1");
  await student.reload();
  await student.press(/Retomar.*\(1 entrada\)/);
  expect(await student.ask("tiro")).toBe(thrown);
  expect(await student.ask("otra")).toContain("error");
  await expect(page.locator("#stale")).toBeVisible();
});

test("two tabs share their files, and not a cursor or an undo", async ({
  student,
  context,
  address,
}) => {
  const other = await Student.visiting(await context.newPage(), address);
  await student.write("// uno");
  await expect(other.editor).toHaveText("// uno");
  await other.editor.press("Control+Home");
  await other.page.keyboard.insertText("// cero ");
  await expect(student.editor).toHaveText("// cero // uno");
  await student.editor.pressSequentially("!");
  await expect(other.editor).toHaveText("// cero // uno!");
  await other.editor.press("Control+z");
  await expect(student.editor).toHaveText("// uno!");

  await other.choose("pepita-2");
  await other.write("// dos");
  await student.reload();
  await expect(student.editor).toHaveText("// uno!");
  await student.choose("pepita-2");
  await expect(student.editor).toHaveText("// dos");
});

test("a link opens apart from saved work, on the student's file", async ({ student, context }) => {
  await student.choose("peces");
  await student.write('print("compartido ñ")');
  const link = await student.link();
  expect(link.replace(/.*#/, "").length).toBeLessThan(250);
  await student.write("// lo mío");

  const guest = await Student.visiting(await context.newPage(), `${link}).`);
  await expect(guest.editor).toHaveText('print("compartido ñ")');
  await expect(guest.tabs).toHaveText(["peces.rhai", "corrector.rhai"]);
  await expect(guest.log).toBeEmpty();
  await guest.write("// seguí");
  await guest.choose("peces");
  await expect(guest.editor).toHaveText("// lo mío");
  await guest.page.evaluate((link) => location.assign(link), link);
  await expect(guest.editor).toHaveText("// seguí");

  await guest.page.evaluate((link) => location.assign(link), link.slice(0, -30));
  await expect(guest.page.locator("#notices")).toContainText("incompleto");
});

test("what release 0.2.0 stored, and its links, open whole", async ({ student, page }) => {
  const { storage, link } = JSON.parse(fromProject("tests/page/fixtures/release-0.2.0.json"));
  await page.evaluate((storage) => void Object.assign(localStorage, storage), storage);
  await student.reload();
  await student.choose("juego.md");
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.press("punto.png");
  await expect(page.getByAltText("punto.png")).toHaveJSProperty("naturalWidth", 1);
  await student.choose("pepita-1");
  await expect(student.editor).toContainText("// año 2026");
  await student.press(/Retomar/);
  expect(await student.ask("doble")).toBe("14");

  await student.write("// más nuevo");
  await student.reload();
  await expect(student.editor).toHaveText("// más nuevo");
  await page.evaluate((link) => location.assign(link), link);
  await expect(student.editor).toContainText("// año 2026");
  await expect(page.locator("#statement h1")).toContainText("Pepita, etapa 1");
});

test("a download goes on in another computer, with its folders", async ({
  student,
  browser,
  address,
}) => {
  await student.open({
    "tp.zip": zip({
      "./TP ñ/README.md": "# Léeme",
      "./TP ñ/enunciado.txt": STATEMENT,
      "./TP ñ/tp.rhai": 'import "lib/aves"',
      "./TP ñ/lib/aves.rhai": AVE,
      "./TP ñ/.git/objects/grande": Buffer.alloc(9 << 20),
    }),
  });
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.create("notas.txt", "Falta probar.");
  const { name, bytes } = await student.download();

  const atHome = await Student.visiting(await browser.newPage(), address);
  await atHome.open({ [name]: bytes });
  await expect(atHome.summary).toContainText("¡Muy bien!");
  await expect(atHome.tabs).toHaveText(["README.md", "lib/aves.rhai", "notas.txt", "tp.rhai"]);
  await atHome.page.close();
});

test("a file replaces a starter, asks before it replaces work, and can be undone", async ({
  student,
}) => {
  await student.open({ "inicio.rhai": "// primero" });
  await expect(student.editor).toHaveText("// primero");
  await student.open({ "INICIO.rhai": "// segundo" });
  await student.press("Conservar los dos");
  await expect(student.tabs).toHaveText(["inicio.rhai", "inicio-2.rhai"]);
  await student.open({ "inicio.rhai": "// tercero" });
  await student.press("Reemplazar");
  await expect(student.editor).toHaveText("// tercero");
  await student.onFile("Recuperar una versión anterior");
  await student.page
    .getByRole("button", { name: /inicio.rhai, del/ })
    .first()
    .click();
  await expect(student.editor).toHaveText("// primero");
});

test("a corrected statement takes the place of the first, and the work stays", async ({
  student,
  page,
}) => {
  await student.open({
    "tp.md": STATEMENT.replace('"pío"', '"pio"'),
    "tp.rhai": "// empieza aquí",
  });
  await expect(student.editor).toHaveText("// empieza aquí");
  await student.write(AVE);
  await expect(student.summary).toContainText("Pasan 0 de 1");
  await student.open({ "tp.md": STATEMENT, "tp.rhai": "// empieza aquí" });
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.open({ "tp.md": STATEMENT.replace("El ave", "Otro trabajo") });
  await expect(page).toHaveTitle(/Otro trabajo/);
  await expect(student.editor).toHaveText("");
});

test("a correction reaches the open copy, as a browser names it and on another computer", async ({
  student,
  browser,
  address,
}) => {
  await student.open({ "tp.md": STATEMENT.replace('"pío"', '"pio"'), "tp.rhai": "// empieza" });
  await expect(student.editor).toHaveText("// empieza");
  await student.write(AVE);
  const { name, bytes } = await student.download();
  await student.open({ "tp (1).md": STATEMENT });
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.open({ [name]: bytes });
  await expect(student.page.locator("#notices")).toContainText("Se abrió aparte");
  await expect(student.summary).toContainText("Pasan 0 de 1");
  await student.open({ "tp(2).md": STATEMENT });
  await expect(student.summary).toContainText("¡Muy bien!");
  await expect(student.page).toHaveTitle(/El ave \(2\)/);

  const atHome = await Student.visiting(await browser.newPage(), address);
  await atHome.open({ [name]: bytes });
  await expect(atHome.editor).toHaveText(AVE);
  await atHome.open({ "tp.md": STATEMENT, "tp.rhai": "// empieza" });
  await atHome.press("Conservar lo mío");
  await expect(atHome.summary).toContainText("¡Muy bien!");
  await expect(atHome.tabs).toHaveText(["tp.rhai"]);
  await atHome.page.close();
});

test("a correction names the files that it replaces", async ({ student, page }) => {
  await student.open({ "tp.md": `${STATEMENT}\nCon una errata.`, "tp.rhai": "// empeiza" });
  await expect(student.editor).toHaveText("// empeiza");
  await student.open({ "tp.md": STATEMENT, "tp.rhai": "// empieza" });
  await expect(page.locator("#notices")).toContainText("y también tp.rhai");
});

test("a storage that drops its connection or stops answering takes no text away", async ({
  student,
  page,
}) => {
  await student.open({ "tp.md": STATEMENT });
  await expect(page).toHaveTitle(/El ave/);
  await page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...all) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return transaction.apply(this, all);
    };
  });
  await student.write(AVE);
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.reload();
  await expect(student.editor).toHaveText(AVE);

  await page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException("lost", "UnknownError");
    };
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await student.ask("1 + 1");
  await expect(page.locator("#unsaved")).toBeVisible();
  await expect(student.editor).toHaveText(AVE);
});

test("two versions that no case tells apart are an error", async ({ student }) => {
  await student.write(AVE);
  await student.create("otra.rhai", AVE.replace("pío", "cuac"));
  await student.run();
  await expect(student.log).toContainText("ave se define en inicio.rhai y otra vez en otra.rhai");
});

test("an entry that waits its turn comes along to another project", async ({ student }) => {
  await student.send("loop {}");
  await student.send("1 + 1");
  await student.choose("pepita-1");
  await expect(student.prompt).toHaveText("1 + 1");
  await expect(student.page.locator("#stale")).toBeHidden();
});

test("files are made, imported, renamed and removed", async ({ student }) => {
  await student.create("ayudas.rhai", "fn doble(n) { 2 * n }");
  for (const name of ["lib/cuentas.v2", "lib/Cuentas.v2"]) {
    await student.onFile("Cambiarle el nombre");
    await student.answer(name);
    await expect(student.tabs).toHaveText(["inicio.rhai", `${name}.rhai`]);
  }
  expect(await student.ask('import "lib/cuentas.v2.rhai" as c; c::doble(4)')).toBe("8");
  await student.onFile("Borrarlo");
  await student.reload();
  await expect(student.tabs).toHaveText(["inicio.rhai"]);
});

test("a full browser says so, loses no renamed file, and is tried again", async ({
  student,
  page,
  context,
  address,
}) => {
  await student.write("// guardado");
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      const request = put.call(this, value, key);
      if (!document.body.dataset.hasRoom) this.transaction.abort();
      return request;
    };
  });
  await student.onFile("Cambiarle el nombre");
  await student.answer("otro");
  await expect(page.locator("#unsaved")).toBeVisible();
  const other = await Student.visiting(await context.newPage(), address);
  await expect(other.editor).toHaveText("// guardado");
  await expect(other.tabs).toHaveText(["inicio.rhai"]);

  await page.evaluate(() => document.body.setAttribute("data-has-room", "yes"));
  await expect(page.locator("#unsaved")).toBeHidden();
  await expect(other.tabs).toHaveText(["otro.rhai"]);
});

test("everything is downloaded, cleared, and brought back", async ({ student, page }) => {
  await student.write("// inicio");
  await student.open({ "tp.md": STATEMENT, "tp.rhai": AVE });
  await expect(page).toHaveTitle(/El ave/);
  await student.press("Ejercicios");
  const { name, bytes } = await student.downloadOf(() => student.press("Descargar todo"));
  await student.press("Ejercicios");
  await student.press("Borrar todo");
  const reloaded = page.waitForEvent("load");
  await page
    .getByRole("dialog", { name: "¿Borrar todo?" })
    .getByText("Borrar todo", { exact: true })
    .click();
  await reloaded;
  await expect(student.editor).toContainText("objeto pizza");

  await student.open({ [name]: bytes });
  await expect(student.editor).toHaveText(AVE);
  await student.choose("inicio");
  await expect(student.editor).toHaveText("// inicio");
});

test("cases that are sent to the console crowd out no typed session", async ({ student, page }) => {
  await student.open({ "tp.md": STATEMENT, "tp.rhai": AVE });
  await expect(page).toHaveTitle(/El ave/);
  await student.ask("let mia = 7");
  for (const count of [2, 3, 4]) {
    await page.getByTitle("Enviar a la consola").click();
    await expect(student.log.locator(".entry")).toHaveCount(count);
  }
  await student.idle();
  await student.reload();
  await student.press(/Retomar/);
  expect(await student.ask("mia")).toBe("7");
});

test("a file that the statement imports and the student makes earns no mark, and stays theirs", async ({
  student,
  browser,
  address,
}) => {
  await student.open({ "tp.md": '# Uno\n\n## Da 1\n\n>>> import "mio" as m\n>>> m::uno()\n1\n' });
  await expect(student.page).toHaveTitle(/Uno/);
  await student.create("mio.rhai", "fn uno() { 1 }");
  await expect(student.page.locator("#remark")).toContainText("mio.rhai, y el que tienes no vino");
  await expect(student.summary).toHaveText("Sin nota");
  const { name, bytes } = await student.download();

  const atHome = await Student.visiting(await browser.newPage(), address);
  await atHome.open({ [name]: bytes });
  await atHome.press("mio.rhai");
  await atHome.write("fn uno() { 2 - 1 }");
  await expect(atHome.editor).toHaveText("fn uno() { 2 - 1 }");
  await atHome.page.close();
});

test("a correction that comes as a link is offered to the student's project", async ({
  student,
  page,
  browser,
  address,
}) => {
  const teacher = await Student.visiting(await browser.newPage(), address);
  await teacher.open({ "tp.md": STATEMENT, "tp.rhai": "// empieza" });
  await expect(teacher.editor).toHaveText("// empieza");
  const link = await teacher.link();
  await teacher.page.close();

  await student.open({ "tp.md": STATEMENT.replace('"pío"', '"pio"'), "tp.rhai": "// empieza" });
  await expect(student.editor).toHaveText("// empieza");
  await student.write(AVE);
  await student.choose("pepita-1");
  await page.evaluate((link) => location.assign(link), link);
  await student.press("Actualizar el enunciado");
  await expect(student.summary).toContainText("¡Muy bien!");
  await expect(student.editor).toHaveText(AVE);
});

test("a picture is the student's work only once they replace it", async ({ student, page }) => {
  const handout = (note: string) => ({ "tp.md": `${STATEMENT}\n${note}`, "ave.png": note });
  await student.open(handout("Primera."));
  await expect(page).toHaveTitle(/El ave/);
  await student.reload();
  await student.open(handout("Segunda."));
  await expect(page.locator("#notices")).toContainText("y también ave.png");
  await student.open({ "ave.png": "Mía." });
  await expect(page.locator("#files [aria-pressed=true]")).toHaveText("ave.png");
  await student.open(handout("Tercera."));
  await expect(page.getByRole("dialog")).toContainText("trabajo distinto en ave.png");
});

test("a link that corrects only the library is offered as a correction", async ({
  student,
  page,
  browser,
  address,
}) => {
  const handout = (song: string) => ({
    "tp.md": STATEMENT.replace(">>>", '>>> import "cantos"\n>>>'),
    "cantos.rhai": `objeto canto { fn letra() { "${song}" } }`,
  });
  const teacher = await Student.visiting(await browser.newPage(), address);
  await teacher.open(handout("pío"));
  await expect(teacher.tabs).toHaveCount(2);
  const link = await teacher.link();
  await teacher.page.close();

  await student.open(handout("pio"));
  await expect(student.tabs).toHaveCount(2);
  await student.write("objeto ave { fn piar() { canto.letra() } }");
  await expect(student.summary).toContainText("Pasan 0 de 1");
  await page.evaluate((link) => location.assign(link), link);
  await student.press("Actualizar el enunciado");
  await student.press("Conservar lo mío");
  await expect(student.summary).toContainText("¡Muy bien!");
});

const SINGING = STATEMENT.replace(">>>", '>>> import "lib/cantos"\n>>>');
const SINGER = "objeto ave { fn piar() { canto.letra() } }";

function song(words: string): string {
  return `objeto canto { fn letra() { "${words}" } }`;
}

test("a missing library gives no mark, and a loose one goes to its folder", async ({ student }) => {
  await student.open({ "tp.md": SINGING });
  await expect(student.tabs).toHaveText(["tp.rhai"]);
  await student.write(SINGER);
  await expect(student.summary).toHaveText("Sin nota");
  await student.open({ "cantos.rhai": song("pío") });
  await student.press("Es de mi docente");
  await expect(student.summary).toContainText("¡Muy bien!");
});

test("a solution that came with the statement is not taken for a starter", async ({ student }) => {
  const handout = { "tp.md": SINGING, "lib/cantos.rhai": song("pío") };
  await student.open({ "mio.zip": zip({ ...handout, "tp.rhai": SINGER }) });
  await expect(student.summary).toContainText("¡Muy bien!");
  const corrected = { ...handout, "tp.md": `${SINGING}\nSuerte.\n`, "tp.rhai": "// Escribe aquí" };
  await student.open({ "tp.zip": zip(corrected) });
  await student.press("Conservar lo mío");
  await expect(student.page.locator("#statement")).toContainText("Suerte.");
  await expect(student.summary).toContainText("¡Muy bien!");
});

test("a download with another library asks which is the last", async ({
  student,
  browser,
  address,
}) => {
  const handout = (words: string) => ({
    "tp.zip": zip({ "tp.md": SINGING, "lib/cantos.rhai": song(words) }),
  });
  const atHome = await Student.visiting(await browser.newPage(), address);
  await atHome.open(handout("pío"));
  await expect(atHome.tabs).toHaveCount(2);
  await atHome.write(SINGER);
  const { name, bytes } = await atHome.download();
  await atHome.page.close();

  await student.open(handout("pio"));
  await expect(student.tabs).toHaveCount(2);
  await student.open({ [name]: bytes });
  await student.press("La de la descarga");
  await expect(student.summary).toContainText("¡Muy bien!");
});
