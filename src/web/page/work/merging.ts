// Files that join the open project. None of them replaces work without asking.

import { checkNow } from "../checking.ts";
import { choose } from "../dialogs.ts";
import type { Files } from "../engine/calls.ts";
import { read } from "../engine/engine.ts";
import type { Content, Cover, Parcel } from "../engine/protocol.ts";
import { state, tell, update } from "../store.ts";
import * as projects from "./projects.ts";
import { isAsGiven, isSame, isScript, isTeachers, namesake, plainName } from "./projects.ts";

/** A parcel whose statement is known. Loose files have none. */
export interface Arrival extends Omit<Parcel, "covers">, Omit<Cover, "statement"> {
  statement: string | null;
}

type Edits = Map<string, Content | null>;

const RECOVERY = "Lo anterior se recupera desde el menú del archivo.";

/** A browser saves a second `tp.md` as `tp (1).md`, or as `tp(1).md`. */
export function withoutCopyNumber(path: string): string {
  return path.replace(/ ?\(\d+\)(?=\.\w+$)/, "");
}

/** By the names that they have in the open project. */
function filesOf({ files, statement }: Arrival): Files {
  const { project, survey } = state;
  const pathOf = (name: string) => {
    if (name === statement) return project.statement;
    // A statement may import `../base`, where a project can have no file.
    const isThatOne = (path: string) =>
      statement === null &&
      projects.isFileName(path) &&
      plainName(path) === plainName(withoutCopyNumber(name));
    return namesake(name, project.files) ?? survey.library.find(isThatOne) ?? name;
  };
  return new Map(files.map(([name, content]) => [pathOf(name), content]));
}

/** Which of the files that the statement imports are the teacher's. Nothing, if nobody answers. */
async function suppliedBy(parcel: Arrival, incoming: Files): Promise<string[] | undefined> {
  const { project } = state;
  if (project.exercise) return [];
  const files = new Map([...project.files, ...incoming]);
  const library = read("survey", {}, { ...project, files }).library.filter((it) =>
    incoming.has(it),
  );
  const isKnown = (path: string) => isAsGiven(project, path, incoming.get(path));
  if (parcel.isDownload) {
    const isTheirs = (path: string) =>
      !parcel.homemade.some((it) => namesake(it, incoming) === path);
    return newerOf(library.filter((path) => isTeachers(path) && isTheirs(path) && !isKnown(path)));
  }
  if (parcel.statement !== null || library.every(isKnown)) return library;
  const question =
    `El enunciado importa ${library.join(", ")}, y tu docente corrige con el suyo. ` +
    "Con uno escrito por ti, la página no puede darte la nota.";
  const choice = await choose("¿De quién es?", question, ["Es mío", "Es de mi docente"]);
  return choice && (choice === "Es mío" ? [] : library);
}

/** A download and the project have two versions of these, and nothing tells which is corrected. */
async function newerOf(library: string[]): Promise<string[] | undefined> {
  if (library.length === 0) return [];
  const question =
    `La descarga trae otra versión de ${library.join(", ")}. ` +
    "Tu docente corrige con la última que repartió.";
  const choice = await choose("¿Cuál es la última?", question, ["La de aquí", "La de la descarga"]);
  return choice && (choice === "La de aquí" ? [] : library);
}

/** What would change in the open project. */
function editsFrom({ statement, isDownload }: Arrival, incoming: Files, supplied: string[]): Edits {
  const { project } = state;
  const edits: Edits = new Map();
  // A download is the whole project.
  if (isDownload) for (const path of project.files.keys()) edits.set(path, null);
  for (const [path, content] of incoming) {
    const isStarter = !isDownload && statement !== null && !supplied.includes(path);
    if (!(isStarter && isAsGiven(project, path, content))) edits.set(path, content);
  }
  return new Map([...edits].filter(([path, it]) => !isSame(project.files.get(path) ?? null, it)));
}

/** The student may answer that these files go apart, as another project. */
export async function merge(parcel: Arrival): Promise<"apart" | undefined> {
  const { id, files, statement, title, exercise } = state.project;
  const incoming = filesOf(parcel);
  const supplied = await suppliedBy(parcel, incoming);
  if (!supplied || id !== state.project.id) return;
  const isHandout = parcel.statement !== null && !parcel.isDownload;
  const edits = editsFrom(parcel, incoming, supplied);
  const mayChange = (path: string) => supplied.includes(path) || (isHandout && !exercise);
  const fixed = [...edits.keys()].filter((path) => isTeachers(path) && !mayChange(path));
  for (const path of fixed) edits.delete(path);

  // A script that came with the statement and passes a case may be a solution, and no starter.
  const replacesGiven = [...edits.keys()].some((path) => isAsGiven(state.project, path));
  const passes = !exercise && replacesGiven && (await passesACase());
  if (id !== state.project.id) return;
  const isWork = (path: string) =>
    files.get(path) &&
    !isTeachers(path) &&
    (!isAsGiven(state.project, path) || (passes && isScript(path)));
  const atRisk = [...edits.keys()].filter(isWork);
  if (atRisk.length > 0) {
    const question =
      `En «${title}» ya tienes trabajo distinto en ${atRisk.join(", ")}. ` +
      "Si lo reemplazas, podrás recuperarlo desde el menú del archivo.";
    const choices = [safeChoice(parcel, supplied), "Reemplazar" as const];
    const choice = await choose("¿Reemplazar tu trabajo?", question, choices);
    if (choice === undefined || id !== state.project.id) return;
    if (choice === "Abrir aparte") return "apart";
    if (choice === "Conservar los dos") keepBoth(atRisk, edits, files);
    if (choice === "Conservar lo mío") for (const path of atRisk) edits.delete(path);
  }
  projects.replace(edits);

  // Scripts that come with the same statement as before may be the student's own folder.
  const isGiven = (path: string) =>
    parcel.isDownload
      ? !fixed.includes(path) && !parcel.homemade.some((it) => namesake(it, incoming) === path)
      : supplied.includes(path) || (isHandout && (edits.has(statement) || !isScript(path)));
  if (!exercise) projects.noteGiven([...incoming].filter(([path]) => isGiven(path)));

  const refused = fixed.filter((path) => incoming.has(path)).join(", ");
  if (refused) tell(`No se reemplazó ${refused}: vale el que vino con el enunciado.`);
  const arrived = [...edits.keys()].filter((path) => edits.get(path) !== null);
  const replaced = arrived.filter((path) => path !== statement && files.get(path)).join(", ");
  if (edits.has(statement)) {
    const rest = replaced ? `, y también ${replaced}. ${RECOVERY}` : ". Tu trabajo sigue aquí.";
    tell(`Se actualizó el enunciado${rest}`);
    return;
  }
  if (isHandout && replaced) tell(`Se reemplazó ${replaced}. ${RECOVERY}`);
  const file = arrived.find(isScript) ?? arrived[0];
  if (file) update({ file, pane: "editor" });
}

async function passesACase(): Promise<boolean> {
  await checkNow();
  return state.verdict?.failures.includes(null) ?? false;
}

/** A teacher's file that is kept beside the work would be a second version of it. */
function safeChoice({ isDownload, statement }: Arrival, supplied: string[]) {
  if (isDownload) return "Abrir aparte";
  return statement === null && supplied.length === 0 ? "Conservar los dos" : "Conservar lo mío";
}

function keepBoth(paths: string[], edits: Edits, files: Files): void {
  for (const path of paths) {
    const taken = new Map([...files, ...[...edits.keys()].map((it) => [it, ""] as const)]);
    edits.set(projects.freeName(path, taken), edits.get(path) ?? null);
    edits.delete(path);
  }
}
