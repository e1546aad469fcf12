// Files on their way in, and the project that they belong to.

import { choose } from "../dialogs.ts";
import { type Files, folderOf, plain } from "../engine/calls.ts";
import { explain, read } from "../engine/engine.ts";
import type { Parcel, Unpacked } from "../engine/protocol.ts";
import { Runner } from "../engine/runner.ts";
import { type Card, type Project, state, tell, update } from "../store.ts";
import { type Chosen, readAll } from "./disk.ts";
import { titleOf } from "./legacy.ts";
import { type Arrival, merge, withoutCopyNumber } from "./merging.ts";
import * as projects from "./projects.ts";
import { isScript, plainName } from "./projects.ts";
import { remember } from "./storage.ts";

async function unpack(chosen: Chosen[]): Promise<Unpacked> {
  const { files, problems } = await readAll(chosen);
  const unpacked = await Runner.once("unpack", {}, folderOf(files));
  return { ...unpacked, problems: [...problems, ...unpacked.problems] };
}

export async function openFiles(chosen: Chosen[]): Promise<void> {
  const problems: string[] = [];
  try {
    update({ loading: state.loading + 1 });
    const unpacked = await unpack(chosen).finally(() => update({ loading: state.loading - 1 }));
    problems.push(...unpacked.problems);
    for (const parcel of unpacked.parcels) {
      const arrival = await withStatement(parcel);
      if (arrival) await place(arrival);
    }
  } catch (error) {
    problems.push(plain(explain(error)));
  }
  if (problems.length > 5) problems.splice(4, Infinity, `y ${problems.length - 4} problemas más`);
  if (problems.length > 0) tell(problems.join("\n"));
}

/** Asks, if there may be several, or if the only one may as well be the student's tests or notes. */
async function withStatement({ covers, ...parcel }: Parcel): Promise<Arrival | undefined> {
  const loose = { ...parcel, statement: null, title: "", solution: null };
  const [first, ...others] = covers.map((cover) => ({ ...parcel, ...cover }));
  if (!first) return loose;
  const { project } = state;
  const home = await homeOf(loose);
  const isFirstVisit = project.isLesson && !projects.hasWork(project) && home === project.id;
  const mayBeOwn = !parcel.isDownload && first.solution === null && !isFirstVisit;
  if (others.length === 0 && (!mayBeOwn || (await homeOf(first)))) return first;

  const choices = new Map<string, Arrival>();
  for (const it of [first, ...others]) choices.set(`Abrir ${it.statement}`, it);
  if (mayBeOwn) choices.set("Agregar a mi proyecto", loose);
  const [title, question] = others.length
    ? ["¿Cuál es el enunciado?", "Un proyecto tiene uno solo, y su nota es solo la de ese."]
    : ["¿Es un enunciado?", "Un enunciado se abre como otro proyecto."];
  const advice = mayBeOwn ? " Si son pruebas o notas tuyas, agrégalas a tu proyecto." : "";
  return choices.get((await choose(title, question + advice, [...choices.keys()])) ?? "");
}

async function place(parcel: Arrival): Promise<void> {
  const home = await homeOf(parcel);
  if (home === undefined) {
    const isKnown = (await projects.cards()).some(({ title }) => title === parcel.title);
    await createFrom(parcel);
    if (isKnown) tell(`Se abrió aparte: su enunciado no es el que ya tenías en «${parcel.title}».`);
  } else {
    await projects.open(home);
    if ((await merge(parcel)) === "apart") await createFrom(parcel);
  }
  if (parcel.student && !state.settings.student) remember({ student: parcel.student });
}

/** The project that these files belong to, if there is one already. */
async function homeOf(parcel: Arrival): Promise<string | undefined> {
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
export async function offerAsCorrection(parcel: Arrival): Promise<boolean> {
  const home = await homeOf(parcel);
  const card = (await projects.cards()).find(({ id }) => id === home);
  if (!card) return false;
  const [project, files] = [await projects.load(card), new Map(parcel.files)];
  const isOther = (path: string) =>
    files.has(path) &&
    !parcel.homemade.includes(path) &&
    files.get(path) !== project.files.get(path);
  const isSameText = project.files.get(project.statement) === files.get(parcel.statement ?? "");
  if (isSameText && !read("survey", {}, project).library.some(isOther)) return false;
  const question =
    `Este enlace trae otra versión del enunciado de «${project.title}», o de lo que importa. ` +
    "Si es una corrección de tu docente, actualízalo allí y sigue con tu trabajo.";
  const choices = ["Abrir aparte", "Actualizar el enunciado"];
  const choice = await choose("¿Es una corrección?", question, choices);
  if (choice !== "Actualizar el enunciado") return false;
  await projects.open(card.id);
  await merge(parcel);
  return true;
}

/** What a statement keeps when it is corrected: its name, and its title or else its first words. */
function identityOf(statement: string, files: Files): string {
  const text = `${files.get(statement)}`;
  const firstWords = /^[# ]*\p{L}.*/mu.exec(text)?.[0] ?? "";
  return `${withoutCopyNumber(statement)}/${titleOf(text, firstWords)}`;
}

async function createFrom(parcel: Arrival): Promise<void> {
  const { title, solution, student, isDownload, homemade } = parcel;
  const statement = parcel.statement ?? "";
  const label = isDownload && student && student !== state.settings.student ? ` · ${student}` : "";
  const card = {
    title: title + (state.settings.student ? label : ""),
    statement,
    given: new Map(),
  };
  const given = parcel.files.filter(([path]) => !homemade.includes(path));
  await projects.create(projects.withGiven(card, given), parcel.files);

  const starter = solution ?? withoutCopyNumber(statement).replace(/\.\w+$/, ".rhai");
  const isOwn = (path: string) =>
    !state.survey.library.includes(path) || plainName(path) === plainName(starter);
  if (!isDownload && !parcel.files.some(([path]) => isScript(path) && isOwn(path))) {
    projects.edit([[starter, ""]]);
    update({ file: starter });
  }
}
