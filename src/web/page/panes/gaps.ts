// Huecos: the small changes to the program that no case and no test notices.

import { button, find, iconButton, make, marked, onClick, styled } from "../dom.ts";
import { explain } from "../engine/engine.ts";
import type { Gap, Gaps } from "../engine/protocol.ts";
import { Runner } from "../engine/runner.ts";
import { state, watch } from "../store.ts";
import { showLine } from "./editor.ts";

const box = find("div", "gaps");
const status = marked(make("b"), { role: "status" });
const progress = marked(make("progress"), { "aria-label": "Cambios probados" });
const stopper = button("Detener", () => end("La búsqueda se detuvo."), "danger");
const findings = make("ul");
/** That of the search under way. */
let runner: Runner | undefined;

function item({ file, line, finding }: Gap): HTMLElement {
  const link = button(`${file}:${line}`, () => showLine(file, line), "link");
  return make("li", {}, link, make("span", {}, finding));
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function conclusion({ found, total }: Gaps): string {
  const gaps = found.length === 0 ? "Ningún hueco" : counted(found.length, "hueco");
  return `${gaps}, entre ${counted(total, "cambio")}.`;
}

function end(words: string): void {
  runner?.close();
  runner = undefined;
  status.textContent = words;
  progress.hidden = stopper.hidden = true;
}

async function search(): Promise<void> {
  end("Buscando huecos…");
  const own = new Runner(() => state.project);
  runner = own;
  box.hidden = progress.hidden = stopper.hidden = false;
  progress.removeAttribute("value");
  findings.replaceChildren();
  try {
    let gaps: Gaps;
    do {
      gaps = await own.call("gaps", {});
      Object.assign(progress, { max: gaps.total, value: gaps.tried });
      findings.append(...gaps.found.slice(findings.children.length).map(item));
    } while (gaps.tried < gaps.total);
    end(conclusion(gaps));
  } catch (error) {
    if (own !== runner) return;
    end("No se pudo buscar huecos.");
    findings.append(make("li", {}, styled(explain(error))));
  }
}

function close(): void {
  end("");
  box.hidden = true;
}

export function setUpGaps(): void {
  const closer = iconButton("close", "Cerrar los huecos", close);
  box.append(make("p", {}, status, stopper, closer), progress, findings);
  onClick("find-gaps", search);
  watch(
    ({ project }) => [project],
    () => end("Hubo cambios después de esta búsqueda."),
  );
  watch(({ project }) => [project.id], close);
}
