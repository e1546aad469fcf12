import { expect, fromProject, test } from "./student.ts";

const STATEMENT = `# La vaca
<!-- pepita --solucion vaca.rhai --con manzana -->

## Muge

>>> vaca.mugir()
"mu"

## Come

- En una lista:
  >>> vaca.come(manzana)
  true
`;

test("an exercise goes from its starter to solved and handed in", async ({ student, page }) => {
  await student.choose("pepita-1");
  await student.press("Ejecutar");
  await expect(page.locator("#summary")).toHaveText("Pasan 0 de 5");
  await expect(page.locator(".case .verdict").first()).toContainText(/esperado: 100\s+obtenido: 0/);
  expect(await student.ask("manzana")).toContain("error");

  const solution = fromProject("scripts/soluciones/pepita-1.rhai");
  await student.write(solution);
  await student.editor.press("Control+Enter");
  await expect(page.locator("#summary")).toHaveText("¡Muy bien! Pasan 5 de 5");
  await expect(page.locator(".case[data-verdict=passed]")).toHaveCount(5);
  expect(await student.ask("pepita.energia()")).toBe("100");

  page.once("dialog", (dialog) => dialog.accept("Ana Paz"));
  const { name, bytes } = await student.download();
  expect(name).toBe("pepita-1.zip");
  // Its files are not compressed.
  for (const part of [solution, '"estudiante": "Ana Paz"', "--solucion pepita-1.rhai"]) {
    expect(`${bytes}`).toContain(part);
  }
});

test("a note costs nothing, and two versions are not congratulated", async ({ student, page }) => {
  const solution = 'objeto vaca { fn mugir() { "mu" } fn come(x) { true } }';
  await student.open({ "tp.md": STATEMENT, "final.rhai": solution, "notas.rhai": "Hola, profe." });
  await student.press("Probar");
  await expect(page.locator("#summary")).toHaveText("¡Muy bien! Pasan 2 de 2");
  await expect(page.locator("#checking .verdict")).toContainText("no se usó notas.rhai");

  await student.open({ "vaca.rhai": solution.replace("true", "false") });
  await expect(page.locator("#files")).toContainText("vaca.rhai");
  await student.press("Probar");
  await expect(page.locator("#summary")).toHaveText("Pasan 0 de 2");
  await expect(page.locator("#checking .verdict")).toContainText("vaca.rhai tendría 5");
});

test("errors and advice are underlined while typing", async ({ student, page }) => {
  await student.write('// 🐦\nobjeto ave { fn nombre() { "ñ" + * } }');
  await expect(page.locator("#editor .cm-lintRange-error")).toHaveText("*");
  await student.write("objeto ave {\n  let alas = 2\n  fn alas() { this.alaz + this.alas }\n}");
  await expect(page.locator("#editor .cm-lintRange-warning")).toContainText(["alaz"]);
  await expect(page.locator("#findings")).toContainText("línea 3");
});

test("a teacher's statement is checked, however it was saved", async ({ student, page }) => {
  const fromNotepad = Buffer.from(`\ufeff${STATEMENT.replaceAll("\n", "\r\n")}`, "utf16le");
  await student.open({ "tp 1.md": fromNotepad });
  await expect(page.locator("#statement h1")).toHaveText("La vaca");
  await expect(page.locator("#statement .code")).toHaveCount(2);
  await expect(page.locator("#statement")).not.toContainText("--solucion");
  await student.write('objeto vaca { fn mugir() { "mu" } fn come(x) { loop {} } }');
  await student.press("Probar");
  await expect(page.locator("#summary")).toHaveText("Pasan 1 de 2");
  await expect(page.locator(".case .verdict")).toContainText("operaciones");

  await student.write("objeto vaca {");
  await student.press("Probar");
  await expect(page.locator("#checking .verdict")).toContainText("vaca.rhai:1");
  await student.open({ "tp 1.md": STATEMENT });
  await expect(student.editor).toHaveText("objeto vaca {");
});

test("a statement can be dropped on the editor", async ({ student, page }) => {
  await student.editor.evaluate((editor, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "vaca.md"));
    editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, STATEMENT);
  await expect(page.locator("#summary")).toHaveText("2 pruebas");
  await student.choose("inicio");
  await expect(student.editor).not.toContainText("vaca");
});

test("markup stays text in a statement, a name and what is printed", async ({ student, page }) => {
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  const statement = `# T ${markup}\n\n${markup}\n\n[a](javascript:alert(3)) ![b](foto.png)\n\n>>> 1\n${markup}\n`;
  await student.open({ "<b>tp.md": statement, "<i>.rhai": "let x = 1" });
  await expect(page.locator("#statement h1")).toHaveText(`T ${markup}`);
  await student.press("Probar");
  await expect(page.locator(".verdict")).toContainText(markup);
  expect(await student.ask(`let x = "<b>&"; print("${markup}")`)).toBe(markup);
  await expect(page.locator("#diagram")).toContainText('"<b>&"');
  await expect(page.locator("#files")).toContainText("<i>.rhai");
  await expect(page.locator("main :is(img:not(.cm-widgetBuffer), script, a)")).toHaveCount(0);
});

test("a file that cannot be used says why", async ({ student, page }) => {
  await student.open({
    "tp.pdf": "%PDF",
    "viejo.rhai": Buffer.from("// año", "latin1"),
    "grande.png": Buffer.alloc(3 << 20),
  });
  await expect(page.locator("#notices button")).toHaveText([/tp.pdf/, /UTF-8/, /2 MiB/]);
  await expect(page.locator("#files button")).toHaveText(["inicio.rhai", "juego.rhai"]);
});
