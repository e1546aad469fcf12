// Work on its way out to the disk.

import { askText, choose } from "../dialogs.ts";
import { make } from "../dom.ts";
import { folderOf, plain } from "../engine/calls.ts";
import { explain, read } from "../engine/engine.ts";
import type { Content } from "../engine/protocol.ts";
import { Runner } from "../engine/runner.ts";
import { type Project, state, tell, update } from "../store.ts";
import { forgetLegacy } from "./legacy.ts";
import * as projects from "./projects.ts";
import * as storage from "./storage.ts";

export function download(path: string, content: Content): void {
  // With a text type, some browsers add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: path.replace(/.*\//, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function zipName({ statement }: Project): string {
  return statement.replace(/.*\//, "").replace(/(\.\w+)?$/, ".zip");
}

async function zipOf(project: Project): Promise<Content> {
  const homemade = projects.homemade(project, read("survey", {}, project).library);
  return Runner.once("download", { student: state.settings.student || null, homemade }, project);
}

function complain(error: unknown): undefined {
  tell(plain(explain(error)));
}

export async function downloadProject(): Promise<void> {
  const label = "Tu nombre y apellido, para que se sepa de quién es la entrega";
  const student = await askText("Descargar", label, state.settings.student, "Descargar");
  if (student === undefined) return;
  storage.remember({ student });
  const { project } = state;
  const zip = await zipOf(project).catch(complain);
  if (zip) download(zipName(project), zip);
}

/** One zip, with the download of each project that has work. Opening it brings them all back. */
export async function downloadAll(): Promise<void> {
  const zips = new Map<string, Content>();
  try {
    for (const card of await projects.cards()) {
      const project = await projects.load(card);
      if (project.id === project.exercise && !projects.hasWork(project)) continue;
      const zip = await zipOf(project);
      zips.set(projects.freeName(zipName(project), zips), zip);
    }
    if (zips.size === 0) return tell("Todavía no hay trabajo tuyo para descargar.");
    download("pepita-todo.zip", await Runner.once("zip", {}, folderOf(zips)));
  } catch (error) {
    complain(error);
  }
}

export async function clearAll(): Promise<void> {
  const question =
    "Se borran todos los proyectos, las sesiones y tu nombre de este navegador, y no se puede " +
    "deshacer. Usa antes «Descargar todo», y comprueba que tienes el archivo.";
  if (!(await choose("¿Borrar todo?", question, ["Cancelar", "Borrar todo"]))?.startsWith("B"))
    return;
  forgetLegacy();
  await storage.removeAll("");
  update({ draft: "" });
  location.reload();
}
