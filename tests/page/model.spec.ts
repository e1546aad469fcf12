// Random actions, checked after each against a model of what every file should hold.
// For a longer search: PAGE_SEED=7 PAGE_STEPS=300 .ci/try-page model

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, ROOT, Student, test } from "./student.ts";

const SEED = Number(process.env.PAGE_SEED ?? 1);
const STEPS = Number(process.env.PAGE_STEPS ?? 40);
const PEPITA = process.env.PEPITA ?? `${ROOT}/target/debug/pepita`;
const NAMES = ["rojo", "azul"];

function statementOf(name: string): string {
  const cases = `## Uno (3 puntos)\n\n>>> ave.uno()\n1\n\n## Dos\n\n>>> ave.dos()\n2\n`;
  return `# ${name}\n<!-- pepita --solucion ${name}.rhai -->\n\n${cases}`;
}

/** Each text is unlike any other, and the object that it defines says whose it is. */
function versionsOf(name: string, step: number): string[] {
  const ave = (one: number, two: number) =>
    `objeto ave { fn de() { "${name}" } fn uno() { ${one} } fn dos() { ${two} } } // ${step}`;
  return [
    ave(1, 2),
    ave(1, 0),
    ave(0, 2),
    `${ave(1, 2)} b`,
    `objeto ave { // ${step}`,
    `// nota ${step}`,
  ];
}

test("no text is lost, the world is the project's, and the verdict is the command's", async ({
  student: first,
  context,
  address,
}) => {
  test.slow();
  let random = SEED;
  const pick = <T>(choices: T[]): T => {
    random = (random * 48271) % 2147483647;
    return choices[Math.floor(random / 7) % choices.length] as T;
  };
  const model = new Map(NAMES.map((name) => [name, new Map([[`${name}.rhai`, "// vacío"]])]));
  for (const name of NAMES) {
    await first.open({ [`${name}.md`]: statementOf(name), [`${name}.rhai`]: "// vacío" });
    await expect(first.page).toHaveTitle(`${name} · pepita`);
  }
  let here = { student: first, name: "azul" };
  let there: typeof here | undefined;
  const files = () => model.get(here.name) as Map<string, string>;
  const downloads = new Map<string, { bytes: Buffer; files: Map<string, string> }>();

  const edit = async (step: number) => {
    const file = pick([`${here.name}.rhai`, `${here.name}.rhai`, "lib/otra.rhai"]);
    const text = pick(versionsOf(here.name, step));
    if (files().has(file)) await here.student.press(file).then(() => here.student.write(text));
    else await here.student.create(file, text);
    files().set(file, text);
  };
  const actions: Record<string, (step: number) => Promise<unknown>> = {
    edit,
    "edit again": edit,
    "edit and reload": (step) => edit(step).then(() => here.student.reload()),
    run: () => here.student.run(),
    reload: () => here.student.reload(),
    "switch project": () => {
      here.name = pick(NAMES.filter((name) => name !== here.name));
      return here.student.choose(`${here.name}.md`);
    },
    "use the other tab": async () => {
      if (!there) {
        there = { ...here, student: await Student.visiting(await context.newPage(), address) };
        await there.student.choose(`${there.name}.md`);
      }
      [here, there] = [there, here];
      await here.student.page.bringToFront();
    },
    "open an earlier download": async () => {
      const earlier = downloads.get(here.name);
      if (!earlier) return;
      const isWork = ([file, text]: [string, string]) =>
        text !== "// vacío" && earlier.files.get(file) !== text;
      await here.student.open({ "entrega.zip": earlier.bytes });
      if ([...files()].some(isWork)) await here.student.press("Reemplazar");
      model.set(here.name, new Map(earlier.files));
    },
  };

  for (let step = 0; step < STEPS; step++) {
    const action = pick(Object.keys(actions));
    await test.step(`${step}: ${action}`, async () => {
      await actions[action]?.(step);
      const { student, name } = here;
      await expect(student.tabs).toHaveCount(files().size);
      for (const [file, text] of files()) {
        await student.press(file);
        await expect(student.editor).toHaveText(text);
      }

      const { bytes, path } = await student.download();
      const zipped = Object.entries(unzipSync(bytes)).filter(([file]) => file.endsWith(".rhai"));
      expect(new Map(zipped.map(([file, it]) => [file, `${Buffer.from(it)}`]))).toEqual(files());
      if (!downloads.has(name) || step % 4 === 0)
        downloads.set(name, { bytes, files: new Map(files()) });

      const statement = test.info().outputPath(`${name}.md`);
      writeFileSync(statement, statementOf(name));
      const command = ["probar", statement, "--solucion", path, "--formato", "json"];
      const row = JSON.parse(`${spawnSync(PEPITA, command, { timeout: 60_000 }).stdout}`);
      expect(row.solucion).toBe("Ana Paz");
      const verdict = `Pasan ${row.aprobados} de 2 · nota\\s${row.nota}`;
      await expect(student.summary).toHaveText(
        new RegExp(`${row.nota === null ? "Sin nota" : verdict}$`),
      );

      // A world may be of an earlier text, but never of another project.
      await student.send("ave.de()");
      await student.idle();
      const said = student.log.locator(".said").last();
      await expect(said).toHaveText(
        action === "run" && row.nota > 0 ? `"${name}"` : new RegExp(`^("${name}"|error)`),
      );
    });
  }
});
