// The student's projects: a statement each, and files in folders.

import { checksum } from "../bytes.ts";
import type { Files } from "../engine/calls.ts";
import { bundled, read } from "../engine/engine.ts";
import type { Content } from "../engine/protocol.ts";
import { type Card, type Project, state, update } from "../store.ts";
import * as storage from "./storage.ts";

/** Null removes a file. */
export type Edits = Iterable<readonly [path: string, content: Content | null]>;

/** A file as it was before it was replaced or removed. */
export interface Earlier {
  path: string;
  content: Content;
  time: number;
}

let hasAskedToPersist = false;

export function isScript(path: string): boolean {
  return /\.rhai(\.txt)?$/i.test(path);
}

/** Every system can save it, and it leads nowhere outside the project. */
export function isFileName(path: string): boolean {
  return !/[\\:*?"<>|]|(^|\/)[./ ]/.test(path);
}

export function isSame(
  one: Content | null | undefined,
  other: Content | null | undefined,
): boolean {
  if (one === other) return true;
  if (!(one instanceof Uint8Array && other instanceof Uint8Array)) return false;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/** The file that has this name, as Windows compares names. */
export function namesake(path: string, files: Files): string | undefined {
  return [...files.keys()].find((other) => other.toLowerCase() === path.toLowerCase());
}

/** `name`, or else `name-2` and so on, with the number before the extension. */
export function freeName(name: string, files: Files): string {
  let free = name;
  for (let copy = 2; namesake(free, files); copy++) free = name.replace(/(\.\w+)?$/, `-${copy}$&`);
  return free;
}

/** Later ones sort after earlier ones, and no two tabs make the same. */
export function newId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
}

export function bundledCards(): Card[] {
  return bundled.exercises.map(({ name, title, files }) => {
    return { id: name, title, statement: `${name}.md`, exercise: name, given: new Map(files) };
  });
}

export async function cards(): Promise<Card[]> {
  return [...bundledCards(), ...(await storage.read<Card>("project/")).values()];
}

export async function load(card: Card): Promise<Project> {
  const exercise = bundled.exercises.find(({ name }) => name === card.exercise);
  const given = exercise ? new Map(exercise.files) : card.given;
  const stored = await storage.read<Content | null>(`file/${card.id}/`);
  const files = edited(exercise ? given : new Map(), stored);
  return { ...card, given, files, isLesson: exercise?.isLesson ?? false };
}

function edited(files: Files, edits: Edits): Files {
  const result = new Map(files);
  for (const [path, content] of edits) {
    if (content === null) result.delete(path);
    else result.set(path, content);
  }
  return result;
}

/** Those that have a tab in the editor. */
export function ownFiles({ files, statement }: Project): string[] {
  return [...files.keys()].filter((path) => path !== statement);
}

/** Whether this is what came with the statement. */
export function isAsGiven(
  { given, checksums, files }: Project,
  path: string,
  content = files.get(path),
): boolean {
  if (content === undefined) return false;
  const sum = checksums?.get(path);
  return sum === undefined ? given.get(path) === content : sum === checksum(content);
}

/** The statement and what it imports are the teacher's, who grades with their own. */
export function isTeachers(path: string): boolean {
  const { project, survey } = state;
  return path === project.statement || (survey.library.includes(path) && isAsGiven(project, path));
}

/** The files that the student has made or changed. */
export function homemade(project: Project, library: string[]): string[] {
  const isGiven = (path: string) =>
    isAsGiven(project, path) || (project.isLegacy && library.includes(path));
  return ownFiles(project).filter((path) => !isGiven(path));
}

/** As the grader tells a copy of the teacher's file, in whatever folder. */
export function plainName(path: string): string {
  return path.replace(/.*\//, "").toLowerCase();
}

/** What the statement imports, and is here only as the student has made it. */
export function unsupplied(project: Project, library: string[]): string[] {
  const teachers = library
    .filter((it) => project.isLegacy || isAsGiven(project, it))
    .map(plainName);
  return library.filter((path) => !teachers.includes(plainName(path)));
}

/** Whether the student has made or changed anything in it. */
export function hasWork(project: Project): boolean {
  return ownFiles(project).some((path) => project.files.get(path) !== project.given.get(path));
}

/** One that is gone gives way to the project of a first visit. */
export async function open(id: string): Promise<void> {
  const all = await cards();
  const card = all.find((it) => it.id === id) ?? all[0];
  if (!card || card.id === state.project.id) return;
  const project = await load(card);
  const survey = read("survey", {}, project);
  const scripts = ownFiles(project).filter((it) => isScript(it) && !survey.library.includes(it));
  const isChanged = (path: string) => project.files.get(path) !== project.given.get(path);
  const file = scripts.find(isChanged) ?? scripts[0] ?? ownFiles(project)[0];
  update({ project, survey, file, verdict: undefined, pane: "statement", notices: [] });
  // The tab's own memory, so that reloading it does not follow another tab.
  history.replaceState({ project: project.id }, "");
  storage.remember({ lastProject: project.id });
}

/** Opens these files as a project of their own, so that they replace nothing. */
export async function create(card: Omit<Card, "id">, files: Edits): Promise<void> {
  const id = newId();
  const titles = (await cards()).map(({ title }) => title);
  let title = card.title;
  for (let copy = 2; titles.includes(title); copy++) title = `${card.title} (${copy})`;
  const stored = [...files].map(([path, content]) => [`file/${id}/${path}`, content] as const);
  void storage.write([[`project/${id}`, { ...card, id, title }], ...stored]);
  await open(id);
}

export async function discard(id: string): Promise<void> {
  void storage.write([[`project/${id}`, undefined]]);
  await storage.removeAll(`file/${id}/`, `earlier/${id}/`, `session/${id}/`);
  await open(state.project.id);
}

function show(edits: Edits): void {
  const project = { ...state.project, files: edited(state.project.files, edits) };
  const own = ownFiles(project);
  update({ project, file: own.find((it) => it === state.file) ?? own.find(isScript) ?? own[0] });
}

/** Changes the open project. `more` is stored together with it. */
export function edit(edits: Edits, more: storage.Changes = []): void {
  const { id } = state.project;
  const files = [...edits].map(([path, content]) => [`file/${id}/${path}`, content] as const);
  void storage.write([...files, ...more]);
  show(edits);
  // Otherwise a browser that is short of room may throw the work away.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** As `edit`, and what is lost by it can be recovered. */
export function replace(edits: Edits): void {
  const { id, files } = state.project;
  const earlier = [...edits].flatMap(([path, next]) => {
    const content = files.get(path);
    if (!content || isSame(content, next)) return [];
    return [[`earlier/${id}/${newId()}`, { path, content, time: Date.now() }] as const];
  });
  edit(edits, earlier);
}

/** The same card, noting that these files came with its statement. */
export function withGiven<C extends Omit<Card, "id">>(card: C, files: [string, Content][]): C {
  const [given, checksums] = [new Map(card.given), new Map(card.checksums)];
  for (const [path, content] of files) {
    if (isScript(path)) given.set(path, content);
    else if (path !== card.statement) checksums.set(path, checksum(content));
  }
  return { ...card, given, checksums };
}

export function noteGiven(files: [string, Content][]): void {
  const project = withGiven(state.project, files);
  const { id, title, statement, given, checksums, isLegacy } = project;
  const card: Card = { id, title, statement, given, checksums, isLegacy };
  void storage.write([[`project/${id}`, card]]);
  update({ project, survey: read("survey", {}, project) });
}

/** Takes in what another tab has done. */
async function catchUp(keys?: string[]): Promise<void> {
  const concerns = (start: string) => keys?.some((key) => key.startsWith(start)) ?? true;
  if (concerns("setting/")) await storage.loadSettings();
  const { id } = state.project;
  if (!concerns(`project/${id}`) && !concerns(`file/${id}/`)) return;
  const card = (await cards()).find((it) => it.id === id);
  const { given, checksums, files: stored } = await load(card ?? state.project);
  // What could not be read is not gone.
  if (storage.isBlind || id !== state.project.id) return;
  if (!card) return open(id);
  if (keys && concerns(`project/${id}`))
    update({ project: { ...state.project, given, checksums } });
  const { files } = state.project;
  const paths = [...new Set([...files.keys(), ...stored.keys()])];
  const changed = paths.filter((path) => !isSame(files.get(path), stored.get(path)));
  if (changed.length > 0) show(changed.map((path) => [path, stored.get(path) ?? null]));
}

export async function openLast(): Promise<void> {
  await open(history.state?.project ?? state.settings.lastProject);
  storage.whenChangedElsewhere(catchUp);
}
