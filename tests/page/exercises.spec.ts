import { readFileSync } from "node:fs";
import { expect, fromProject, ROOT, test, zip } from "./student.ts";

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

const VACA = 'objeto vaca { fn mugir() { "mu" } fn come(x) { true } }';

test("an exercise goes from its starter to solved and handed in", async ({ student, page }) => {
  await student.choose("pepita-1");
  await expect(student.summary).toHaveText("Pasan 0 de 5 · nota 0");
  await expect(page.locator(".case .verdict").first()).toContainText(/esperado: 100\s+obtenido: 0/);
  expect(await student.ask("manzana")).toContain("error");

  const solution = fromProject("scripts/soluciones/pepita-1.rhai");
  await student.write(solution);
  await student.editor.press("Control+Enter");
  await expect(student.summary).toHaveText("¡Muy bien! Pasan 5 de 5 · nota 10");
  await expect(page.locator(".case[data-verdict=passed]")).toHaveCount(5);
  expect(await student.ask("pepita.energia()")).toBe("100");

  const { name, bytes } = await student.download();
  expect(name).toBe("pepita-1.zip");
  // Its files are not compressed.
  for (const part of [solution, '"estudiante": "Ana Paz"', "--solucion pepita-1.rhai"]) {
    expect(`${bytes}`).toContain(part);
  }
});

test("a verdict follows the text, and a runaway blocks nothing", async ({ student }) => {
  await student.open({ "tp.md": STATEMENT, "vaca.rhai": VACA });
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.reload();
  await student.page.getByRole("button", { name: "Probar" }).dblclick();
  await expect(student.summary).toContainText("¡Muy bien!");
  await student.write(VACA.replace("true", "loop {}"));
  expect(await student.summary.textContent()).not.toContain("Muy bien");
  expect(await student.ask("vaca.mugir()")).toBe('"mu"');
  await expect(student.summary).toHaveText("Pasan 1 de 2 · nota 5");
});

test("each project has its own world, whichever tab is in sight", async ({ student, page }) => {
  await student.run();
  await student.choose("guia");
  await student.press("Reiniciar");
  expect(await student.ask("pepita.energia()")).toBe("0");
  expect(await student.ask("pizza")).toContain("error");

  await student.choose("pepita-1");
  await student.write(fromProject("scripts/soluciones/pepita-1.rhai"));
  await student.create("borrador.rhai", "objeto otra { }");
  await student.run();
  await expect(student.log).toContainText("no se cargó borrador.rhai");
  expect(await student.ask("pepita.volar(1); pepita.energia()")).toBe("89");
  await student.choose("pepita-2");
  await page.getByRole("button", { name: "Enviar a la consola" }).first().click();
  await expect(student.log.locator(".said").first()).toHaveText("0");
});

test("a world has the preparation, and an example gives its answers", async ({ student, page }) => {
  const statement =
    "# P\n\n## Preparación\n\n>>> let n = [1]\n\n## Uno\n\n>>> n.push(2)\n\nY:\n\n>>> n\n[1, 2]\n";
  await student.open({ "p.txt": statement });
  await expect(student.summary).toHaveText("Pasan 1 de 1 con los objetos predefinidos");
  await student.ask("n.push(9)");
  await student.ask(":reiniciar");
  expect(await student.ask("n.push(8); n")).toBe("[1, 8]");
  await page.getByRole("button", { name: "Enviar a la consola" }).last().click();
  await expect(student.log.locator(".said").last()).toHaveText("[1, 2]");
});

test("points, a library and a wrong set-up are read as the command reads them", async ({
  student,
  page,
}) => {
  const statement = `# Con ayuda\n\n## Uno (3 puntos)\n\n>>> import "ayuda"\n>>> let x = 1\n>>> juez.dice(vaca)\n"mu"\n\n## Dos (1 punto)\n\n>>> let y = 2\n>>> vaca.come(y)\nfalse\n`;
  await student.open({
    "tp.md": statement,
    "ayuda.rhai": "objeto juez { fn dice(v) { v.mugir() } }",
  });
  await expect(student.tabs).toHaveText(["ayuda.rhai", "tp.rhai"]);
  await student.write(VACA);
  await expect(student.summary).toHaveText("Pasan 1 de 2 · nota 7.5");
  await expect(page.locator(".case .verdict")).toContainText(/let y = 2\s+>>> vaca.come/);
  await student.press("ayuda.rhai");
  await student.write("// otra cosa");
  await expect(student.editor).toContainText("objeto juez");

  await student.open({ "mal.md": STATEMENT.replace("manzana -->", "manzna -->") });
  await student.press("Abrir mal.md");
  await expect(page.locator("#statement .problem")).toContainText("no conoce el objeto manzna");
});

test("a note costs nothing, and of two versions one is chosen", async ({ student, page }) => {
  await student.open({ "tp.md": STATEMENT, "final.rhai": VACA, "notas.rhai": "Hola, profe." });
  await expect(student.summary).toContainText("¡Muy bien! Pasan 2 de 2");
  await expect(page.locator("#remark")).toContainText("no se usó notas.rhai");

  await student.open({ "vaca.rhai": VACA.replace("true", "false") });
  await expect(student.summary).toHaveText("Sin nota");
  await expect(page.locator("#remark")).toContainText("vaca.rhai tendría 5");
  await student.run();
  await expect(student.log).toContainText("no se sabe cuál vale");
  await student.press("Quedarme con final.rhai");
  await expect(student.summary).toContainText("nota 10");
});

test("advice sees the whole project", async ({ student, page }) => {
  await student.open({
    "base.rhai": "clase Ave { let energia = 1\n fn nombre() { 1 } }",
    "hija.rhai":
      'import "base"\nimport "falta"\nclase Garza hereda Ave { fn e() { this.energia } }',
  });
  await student.press("hija.rhai");
  await expect(page.locator("#editor .cm-lintRange")).toHaveText('"falta"');
  await student.press("base.rhai");
  await expect(page.locator("#findings")).toBeEmpty();
  await student.write('fn f() { "n\u0303n\u0303" + * }');
  await expect(page.locator("#editor .cm-lintRange-error")).toHaveText("*");
});

test("a statement looks as on GitHub", async ({ student, page }) => {
  const text = [
    "# Vista",
    "| a | b |\n|---|--:|\n| 1 | 2 |",
    "~~viejo~~ https://example.org/a_b_c. ![mar](dibujos/el%20mar.png)",
    "Mira [los límites](escenario.md#límites).",
    "- En una lista:\n  >>> 1\n  1\n- Sigue",
    "> En una cita:\n> >>> 2\n> 2",
  ];
  const picture = readFileSync(`${ROOT}/docs/peces.png`);
  await student.open({
    "v.zip": zip({ "v.md": text.join("\n\n"), "dibujos/el mar.png": picture }),
  });
  const statement = page.locator("#statement");
  await expect(statement.locator("th").last()).toHaveCSS("text-align", "right");
  await expect(statement.locator("del")).toHaveText("viejo");
  await expect(statement.locator("a").first()).toHaveAttribute("href", "https://example.org/a_b_c");
  await expect(statement.getByAltText("mar")).toHaveJSProperty("naturalWidth", 800);
  await expect(statement.locator("ul")).toHaveCount(1);
  await expect(statement.locator("li .code")).toHaveText(">>> 1\n1");
  await expect(statement.locator("blockquote .code")).toHaveText(">>> 2\n2");
  await statement.getByRole("link", { name: "los límites" }).click();
  await expect(page.getByRole("heading", { name: "Límites" })).toBeInViewport();
});

test("what comes with the page names no command of a terminal", async ({ student, page }) => {
  await student.press("Ejercicios");
  await expect(page.locator(".cards small").first()).toBeVisible();
  const names = await page.locator(".cards small").allTextContents();
  await student.press("Cerrar");
  for (const name of names) {
    await student.choose(name);
    const parts = page.locator("#statement :is(p, li, pre), #editor");
    const text = await parts.allTextContents();
    expect
      .soft(text.join(), name)
      .not.toMatch(/terminal|pepita (probar|jugar|peces|revisar|ejercicio|\w+\.(rhai|md))/);
  }
  expect(await student.ask(":ayuda")).not.toContain("Ctrl-");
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
  await expect(student.summary).toContainText("Pasan 1 de 2");
  await expect(page.locator(".case .verdict")).toContainText("operaciones");

  await student.write("objeto vaca {");
  await student.press("Probar");
  await expect(page.locator("#remark")).toContainText("vaca.rhai:1");
  await student.open({ "tp 1.md": STATEMENT });
  await expect(student.editor).toHaveText("objeto vaca {");
});

test("a statement can be dropped on the editor", async ({ student }) => {
  await student.editor.evaluate((editor, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "vaca.md"));
    editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, STATEMENT);
  await expect(student.tabs).toHaveText("vaca.rhai");
  await student.choose("inicio");
  await expect(student.editor).not.toContainText("vaca");
});

test("markup stays text in a statement, a name and what is printed", async ({ student, page }) => {
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  const statement = `# T ${markup}\n\n${markup}\n\n[a](javascript:alert(3)) ![b](foto.png)\n\n>>> 1\n${markup}\n`;
  await student.open({ "<b>tp.md": statement, "<i>.rhai": "let x = 1" });
  await expect(page.locator("#statement h1")).toHaveText(`T ${markup}`);
  await student.press("Probar");
  await expect(page.locator(".case .verdict")).toContainText(markup);
  expect(await student.ask(`let x = "<b>&"; print("${markup}")`)).toBe(markup);
  await expect(page.locator("#diagram")).toContainText('"<b>&"');
  await expect(page.locator("#files")).toContainText("<i>.rhai");
  await expect(page.locator("main :is(img:not(.cm-widgetBuffer), script, a)")).toHaveCount(0);
});

test("a file that cannot be used says why", async ({ student, page }) => {
  await student.open({
    "tp.pdf": "%PDF",
    "viejo.rhai": Buffer.from("// año", "latin1"),
    "grande.png": Buffer.alloc(33 << 20),
    "cancion.mp3": Buffer.alloc(5 << 20),
  });
  await expect(page.locator("#notices p")).toHaveText(/32 MiB.*UTF-8.*tp.pdf/s);
  await expect(student.tabs).toHaveText(["inicio.rhai", "cancion.mp3"]);

  await student.open({ "vacío.zip": zip({}), "roto.zip": "PK" });
  await expect(page.locator("#notices p").last()).toHaveText(
    /vacío.zip está vacío.*roto.zip: está dañado/s,
  );
});

test("the guide is where it was left, after an exercise", async ({ student, page }) => {
  const statement = page.locator("#statement");
  await student.choose("guia");
  await statement.evaluate((it) => it.scrollTo(0, 3000));
  await student.choose("pepita-1");
  await expect(statement).toHaveJSProperty("scrollTop", 0);
  await student.choose("guia");
  await expect(statement).toHaveJSProperty("scrollTop", 3000);
});
