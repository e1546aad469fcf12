// The student's own tests, under the statement: how they did, and making one from the prompt.

import { checkNow } from "../checking.ts";
import { showDialog } from "../dialogs.ts";
import { button, find, make, marked, onClick, verdictBox } from "../dom.ts";
import { plain } from "../engine/calls.ts";
import { explain } from "../engine/engine.ts";
import type { Test } from "../engine/protocol.ts";
import { Runner } from "../engine/runner.ts";
import { stepsButton } from "../steps/window.ts";
import { state, tell, watch } from "../store.ts";
import { edit, freeName, namesake } from "../work/projects.ts";
import { world } from "../world.ts";
import { showLine } from "./editor.ts";

const USUAL_FILE = "mis-pruebas.md";
const MAX_EXPLAINED = 20;
const NOT_RUN = "Las que tengas se probarán cuando tu programa cargue.";
const NO_CHARACTERS = "Una prueba tiene tus objetos, pero no a Pepita ni a los demás predefinidos.";
const HOW = "Escribe algo en la consola y presiona Crear prueba, o escríbelas en un archivo .md.";

function drawTests(tests: Test[], hasRun: boolean): void {
  const failing = tests.filter(({ failure }) => failure !== null);
  const item = (test: Test, at: number) => {
    const { name, file, line, failure } = test;
    const heading = button(name, () => showLine(file, line), "link");
    const spoken = make("span", { className: "spoken" }, failure === null ? "Pasa." : "Falla.");
    const row = make("li", {}, heading, spoken, stepsButton({ subject: { test: at } }, ""));
    row.dataset.verdict = failure === null ? "passed" : "failed";
    if (failure !== null && failing.indexOf(test) < MAX_EXPLAINED) row.append(verdictBox(failure));
    return row;
  };
  const box = find("details", "tests");
  // It opens by itself when one starts to fail, and otherwise stays as the student left it.
  if (failing.length > 0 && box.dataset.verdict !== "failed") box.open = true;
  box.dataset.verdict = failing.length > 0 ? "failed" : tests.length > 0 ? "passed" : "";
  const score = `${tests.length - failing.length} de ${tests.length} bien`;
  const [none, why] = hasRun ? ["ninguna", HOW] : ["sin probar", NOT_RUN];
  find("summary", "tests-score").textContent = `Tus pruebas: ${tests.length ? score : none}`;
  find("ul", "test-list").replaceChildren(
    ...(tests.length ? tests.map(item) : [make("li", {}, why)]),
  );
}

/** At the end of the file of tests that is in sight, or else of the first one. */
function add(test: string): void {
  const { files, statement } = state.project;
  const known = state.verdict?.tests.map(({ file }) => file) ?? [];
  const wanted = [known.find((it) => it === state.file), ...known, namesake(USUAL_FILE, files)];
  const isWritable = (it = "") => it !== statement && typeof files.get(it) === "string";
  const file = wanted.find(isWritable) ?? freeName(USUAL_FILE, files);
  const before = `${`${files.get(file) ?? "# Mis pruebas"}`.trimEnd()}\n\n`;
  edit([[file, before + test]]);
  showLine(file, before.split("\n").length);
}

function offerNewTest(): void {
  const { entries } = world;
  if (entries.length === 0) {
    tell("Primero escribe en la consola los mensajes de la prueba, y después guárdala.");
    return;
  }
  const name = make("input", { maxLength: 100, autocomplete: "off" });
  const boxes = entries.map(() => make("input", { type: "checkbox", checked: true }));
  const rows = boxes.map((box, at) => make("label", {}, box, make("code", {}, entries[at] ?? "")));
  const problem = marked(make("div"), { role: "alert" });
  const save = make("button", { className: "accent" }, "Guardar");
  const form = make(
    "form",
    {},
    make("label", {}, "Nombre de la prueba", name),
    make("fieldset", {}, make("legend", {}, "Sus entradas"), ...rows),
    make("p", {}, "Espera lo que tu programa responde ahora. Revisa que sea lo correcto."),
    make("p", { hidden: !!state.verdict?.failures.length }, NO_CHARACTERS),
    problem,
    make("p", { className: "row" }, save),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    const asked = { name: name.value, entries: entries.filter((_, at) => boxes[at]?.checked) };
    try {
      const test = await Runner.once("newTest", asked, state.project);
      await checkNow();
      if (!dialog.open) return;
      dialog.close();
      add(test);
    } catch (error) {
      problem.replaceChildren(verdictBox(plain(explain(error))));
    } finally {
      save.disabled = false;
    }
  };
  const dialog = showDialog("Guardar como prueba", "small new-test", form);
  name.focus();
}

export function setUpTests(): void {
  const maker = onClick("new-test", offerNewTest);
  watch(
    ({ verdict }) => [verdict],
    ({ verdict }) => {
      drawTests(verdict?.tests ?? [], verdict?.ran ?? false);
      const [hasProgram, hasTests] = [verdict?.isBuiltin === false, !!verdict?.tests.length];
      maker.hidden = !hasProgram;
      find("div", "testing").hidden = !hasTests && !(hasProgram && verdict?.failures.length);
    },
  );
}
