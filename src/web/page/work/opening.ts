// Files on their way in from the disk. None of them replaces work without asking.

import { checksum } from "../bytes.ts";
import { choose } from "../dialogs.ts";
import { type Files, folderOf, plain } from "../engine/calls.ts";
import { explain, read } from "../engine/engine.ts";
import type { Content, Parcel } from "../engine/protocol.ts";
import { Runner } from "../engine/runner.ts";
import { type Card, type Project, state, tell, update } from "../store.ts";
import { titleOf } from "./legacy.ts";
import * as projects from "./projects.ts";
import { isSame, isScript, isTeachers, namesake } from "./projects.ts";
import { remember } from "./storage.ts";

const MAX_CHOSEN_MIB = 256;

export async function openFiles(chosen: File[]): Promise<void> {
  const raw = new Map<string, Content>();
  const problems: string[] = [];
  for (const file of chosen) {
    try {
      if (file.size > MAX_CHOSEN_MIB << 20) {
        problems.push(`no se abrió ${file.name}: ocupa más de ${MAX_CHOSEN_MIB} MiB`);
      } else {
        const bytes = new Uint8Array(await file.arrayBuffer());
        raw.set(projects.freeName(file.name.normalize(), raw), bytes);
      }
    } catch {
      problems.push(`no se puede leer ${file.name}; si es una carpeta, comprímela en un zip`);
    }
  }
  try {
    const unpacked = await Runner.once("unpack", {}, folderOf(raw));
    problems.push(...unpacked.problems);
    for (const parcel of unpacked.parcels) await place(parcel);
  } catch (error) {
    problems.push(plain(explain(error)));
  }
  if (problems.length > 5) problems.splice(4, Infinity, `y ${problems.length - 4} problemas más`);
  if (problems.length > 0) tell(problems.join("\n"));
}

async function place(parcel: Parcel): Promise<void> {
  const home = await homeOf(parcel);
  if (home === undefined) {
    const isKnown = (await projects.cards()).some(({ title }) => title === parcel.title);
    await createFrom(parcel);
    if (isKnown) tell(`Se abrió aparte: su enunciado no es el que ya tenías en «${parcel.title}».`);
  } else {
    await projects.open(home);
    await merge(parcel);
  }
  if (parcel.student && !state.settings.student) remember({ student: parcel.student });
}

/** The project that these files belong to, if there is one already. */
async function homeOf(parcel: Parcel): Promise<string | undefined> {
  const { statement, title, isDownload } = parcel;
  const files = new Map(parcel.files);
  if (statement === null) {
    // A script that has an exercise's name goes to that exercise.
    if ([...files.keys()].some((path) => state.project.files.has(path))) return state.project.id;
    const exercise = projects.bundledCards().find(({ id }) => files.has(`${id}.rhai`));
    return (exercise ?? state.project).id;
  }
  const namesakes = await namesakesOf(statement, title);
  const hasThatText = (it: Project) => it.files.get(it.statement) === files.get(statement);
  const identity = identityOf(statement, files);
  const isCorrected = (it: Project) =>
    !isDownload && !it.exercise && identityOf(it.statement, it.files) === identity;
  // The open project comes first, even if another copy has had the correction already.
  const isOpenOne = hasThatText(state.project) || isCorrected(state.project);
  if (isOpenOne) return state.project.id;
  return (namesakes.find(hasThatText) ?? namesakes.findLast(isCorrected))?.id;
}

async function namesakesOf(statement: string, title: string): Promise<Project[]> {
  const isNamesake = (card: Card) =>
    card.title.startsWith(title.slice(0, 80)) ||
    withoutCopyNumber(card.statement) === withoutCopyNumber(statement);
  return Promise.all((await projects.cards()).filter(isNamesake).map(projects.load));
}

/** A link may be a correction or a classmate's work, so the student says. Answers if it was taken. */
export async function offerAsCorrection(parcel: Parcel): Promise<boolean> {
  const home = await homeOf(parcel);
  const card = (await projects.cards()).find(({ id }) => id === home);
  if (!card) return false;
  const { files, statement, title } = await projects.load(card);
  if (files.get(statement) === new Map(parcel.files).get(parcel.statement ?? "")) return false;
  const question =
    `Este enlace trae otra versión del enunciado de «${title}». ` +
    "Si es una corrección de tu docente, actualízalo allí y sigue con tu trabajo.";
  const choices = ["Abrir aparte", "Actualizar el enunciado"];
  const choice = await choose("¿Es una corrección?", question, choices);
  if (choice !== "Actualizar el enunciado") return false;
  await projects.open(card.id);
  await merge(parcel);
  return true;
}

/** A browser saves a second `tp.md` as `tp (1).md`, or as `tp(1).md`. */
function withoutCopyNumber(path: string): string {
  return path.replace(/ ?\(\d+\)(?=\.\w+$)/, "");
}

/** What a statement keeps when it is corrected: its name and its title. */
function identityOf(statement: string, files: Files): string {
  return `${withoutCopyNumber(statement)}/${titleOf(files.get(statement), "")}`;
}

async function createFrom(parcel: Parcel): Promise<void> {
  const { title, solution, student, isDownload } = parcel;
  const [files, statement] = [new Map(parcel.files), parcel.statement ?? ""];
  const starter = solution ?? withoutCopyNumber(statement).replace(/\.\w+$/, ".rhai");
  const isStarter = (path: string) =>
    `/${path}`.toLowerCase().endsWith(`/${starter}`.toLowerCase());
  const given = new Map([...files].filter(([path]) => isScript(path)));
  const label = isDownload && student && student !== state.settings.student ? ` · ${student}` : "";
  const card = { title: title + (state.settings.student ? label : ""), statement, given };
  await projects.create({ ...card, checksums: checksumsOf(parcel) }, files);
  const { library } = state.survey;
  const own = [...given.keys()].filter((path) => !library.includes(path));
  if (isDownload) projects.giveOnlyTheLibrary(parcel.homemade);
  else if (own.length === 0 && ![...given.keys()].some(isStarter)) {
    projects.edit([[starter, ""]]);
    update({ file: starter });
  }
}

function checksumsOf({ files, statement }: Parcel): Map<string, number> {
  return new Map(
    files
      .filter(([path]) => !isScript(path) && path !== statement)
      .map(([path, it]) => [path, checksum(it)]),
  );
}

/** Whether this is what came with the open project's statement. */
function isAsGiven(path: string, content: Content): boolean {
  const { given, checksums } = state.project;
  return given.get(path) === content || checksums?.get(path) === checksum(content);
}

/** What would change in the open project. */
function editsFrom({
  files: incoming,
  statement,
  isDownload,
}: Parcel): Map<string, Content | null> {
  const { files, exercise } = state.project;
  const edits = new Map<string, Content | null>();
  // A download is the whole project.
  if (isDownload) for (const path of files.keys()) edits.set(path, null);
  for (const [name, content] of incoming) {
    const path = name === statement ? state.project.statement : (namesake(name, files) ?? name);
    const isKnownStarter = !isDownload && statement !== null && isAsGiven(path, content);
    edits.set(path, isKnownStarter ? (files.get(path) ?? null) : content);
  }
  const isFixed = (path: string) => isTeachers(path) && (isDownload || exercise !== undefined);
  return new Map(
    [...edits].filter(([path, it]) => !isSame(files.get(path) ?? null, it) && !isFixed(path)),
  );
}

async function merge(parcel: Parcel): Promise<void> {
  const { id, files, statement, title } = state.project;
  const edits = editsFrom(parcel);
  const isWork = (path: string) => {
    const content = files.get(path);
    return content && !isAsGiven(path, content) && !isTeachers(path);
  };
  const atRisk = [...edits.keys()].filter(isWork);
  if (atRisk.length > 0) {
    const question =
      `En «${title}» ya tienes trabajo distinto en ${atRisk.join(", ")}. ` +
      "Si lo reemplazas, podrás recuperarlo desde el menú del archivo.";
    const choices = [safeChoice(parcel), "Reemplazar" as const];
    const choice = await choose("¿Reemplazar tu trabajo?", question, choices);
    if (choice === undefined || id !== state.project.id) return;
    if (choice === "Abrir aparte") return createFrom(parcel);
    if (choice === "Conservar los dos") keepBoth(atRisk, edits, files);
    if (choice === "Conservar lo mío") for (const path of atRisk) edits.delete(path);
  }
  projects.replace(edits);
  if (!parcel.isDownload && !state.project.exercise) noteGiven(parcel, edits.has(statement));
  const arrived = [...edits].filter(([, content]) => content !== null).map(([path]) => path);
  if (edits.has(statement)) {
    const others = arrived.filter((path) => path !== statement && files.get(path)).join(", ");
    const earlier = `, y también ${others}. Lo anterior se recupera desde el menú del archivo.`;
    return tell(`Se actualizó el enunciado${others ? earlier : ". Tu trabajo sigue aquí."}`);
  }
  const file = arrived.find(isScript) ?? arrived[0];
  if (file) update({ file, pane: "editor" });
}

/** A starter that is kept beside the work would be a second version of it. */
function safeChoice({ isDownload, statement }: Parcel) {
  if (isDownload) return "Abrir aparte";
  return statement === null ? "Conservar los dos" : "Conservar lo mío";
}

/** The library is the teacher's whenever it arrives, and so is what comes with a correction. */
function noteGiven(parcel: Parcel, isCorrection: boolean): void {
  const survey = read("survey", {}, state.project);
  update({ survey });
  const isGiven = (path: string) => (isCorrection ? isScript(path) : survey.library.includes(path));
  const { given, checksums = [] } = state.project;
  projects.setGiven(
    new Map([...given, ...parcel.files.filter(([path]) => isGiven(path))]),
    new Map([...checksums, ...(parcel.statement === null ? [] : checksumsOf(parcel))]),
  );
}

function keepBoth(paths: string[], edits: Map<string, Content | null>, files: Files): void {
  for (const path of paths) {
    const taken = new Map([...files, ...[...edits.keys()].map((it) => [it, ""] as const)]);
    edits.set(projects.freeName(path, taken), edits.get(path) ?? null);
    edits.delete(path);
  }
}
