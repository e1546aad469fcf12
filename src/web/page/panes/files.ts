// The files' tabs, and making, renaming, removing and recovering files.

import { askText, showMenu } from "../dialogs.ts";
import { button, find, marked, onClick, when } from "../dom.ts";
import { state, tell, update, watch } from "../store.ts";
import { download } from "../work/downloads.ts";
import {
  type Earlier,
  edit,
  freeName,
  isFileName,
  isTeachers,
  namesake,
  ownFiles,
  replace,
} from "../work/projects.ts";
import * as storage from "../work/storage.ts";

const TEXT = /\.(rhai|md|txt)$/i;

/** A name that no other file has, and that every system can save. */
async function askName(title: string, old = ""): Promise<string | undefined> {
  const { id } = state.project;
  const extension = /\.\w+$/.exec(old)?.[0] ?? ".rhai";
  const hasOne = (name: string) =>
    name.toLowerCase().endsWith(extension.toLowerCase()) ||
    (TEXT.test(extension) && TEXT.test(name));
  const whole = (typed: string) => (hasOne(typed) ? typed : typed + extension);
  const objection = (typed: string) => {
    if (typed === "") return "Falta el nombre.";
    if (!isFileName(whole(typed))) {
      return 'Un nombre no puede empezar con un punto ni llevar \\ : * ? " < > |';
    }
    const other = namesake(whole(typed), state.project.files);
    return other && other !== old ? `Ya hay un archivo ${other}.` : undefined;
  };
  const label = "Nombre del archivo. Con una barra va en una carpeta, como lib/aves";
  const typed = await askText(title, label, old, "Aceptar", objection);
  return typed === undefined || id !== state.project.id ? undefined : whole(typed);
}

async function create(): Promise<void> {
  const file = await askName("Archivo nuevo");
  if (file === undefined) return;
  edit([[file, ""]]);
  update({ file });
}

async function rename(old: string): Promise<void> {
  const file = await askName("Cambiar el nombre", old);
  const content = state.project.files.get(old);
  if (file === undefined || file === old || content === undefined) return;
  edit([
    [file, content],
    [old, null],
  ]);
  update({ file });
}

async function recover(): Promise<void> {
  const { id, given, files, statement, exercise } = state.project;
  const stored = [...(await storage.read<Earlier>(`earlier/${id}/`)).values()].reverse();
  const restore = (path: string, content: Earlier["content"]) => () => {
    // A bundled exercise keeps its own library, so an edited one comes back as a note.
    const file =
      exercise && isTeachers(path) && content !== given.get(path)
        ? freeName(`${path}-anterior.txt`, files)
        : (namesake(path, files) ?? path);
    replace([[file, content]]);
    if (file !== statement) update({ file });
  };
  const starters = [...given].filter(([path, text]) => files.get(path) !== text);
  const items = [
    ...stored.map((it) => [`${it.path}, del ${when(it.time)}`, restore(it.path, it.content)]),
    ...starters.map(([path, text]) => [`${path}, como venía al principio`, restore(path, text)]),
  ] as [string, () => void][];
  if (items.length === 0) return tell("En este proyecto no se ha borrado ni reemplazado nada.");
  const forget = () => storage.removeAll(`earlier/${id}/`);
  if (stored.length > 0)
    items.push(["Olvidar las versiones anteriores, para liberar lugar", forget]);
  showMenu("Recuperar", items);
}

function remove(file: string): void {
  replace([[file, null]]);
  tell(`Se borró ${file}. Puedes recuperarlo desde el menú del archivo.`);
}

function showActions(): void {
  const { file = "", project } = state;
  const content = project.files.get(file);
  const items: [string, () => void][] = [];
  if (content !== undefined) items.push(["Descargar este archivo", () => download(file, content)]);
  if (content !== undefined && !isTeachers(file)) {
    items.push(["Cambiarle el nombre", () => rename(file)], ["Borrarlo", () => remove(file)]);
  }
  showMenu(file || "Archivos", [...items, ["Recuperar una versión anterior", recover]]);
}

export function setUpFiles(): void {
  onClick("new-file", create);
  onClick("file-actions", showActions);
  const tabs = find("div", "files");
  const keepInSight = () => {
    const active = tabs.querySelector<HTMLElement>("[aria-pressed=true]");
    if (active) tabs.scrollLeft = active.offsetLeft - (tabs.clientWidth - active.offsetWidth) / 2;
  };
  new ResizeObserver(keepInSight).observe(tabs);
  // The student may have scrolled the tabs, and has to see which file is being written.
  for (const type of ["pointerdown", "keydown"]) {
    find("div", "editor").addEventListener(type, keepInSight);
  }
  watch(
    ({ project, file }) => [file, ...ownFiles(project)],
    ({ project, file: active }) => {
      const tab = (file: string) =>
        marked(
          button(file, () => update({ file })),
          { "aria-pressed": file === active },
        );
      tabs.replaceChildren(...ownFiles(project).map(tab));
      requestAnimationFrame(keepInSight);
    },
  );
}
