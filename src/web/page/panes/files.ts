// Making, renaming, downloading and removing the project's files.

import { onClick, tell } from "../dom.ts";
import type { Projects } from "../work/projects.ts";
import { download } from "../work/transfer.ts";
import type { Editor } from "./editor.ts";

/** A name that no file has, and that every system can save. */
function askName(projects: Projects, suggestion: string): string | undefined {
  const typed = prompt("Nombre del archivo", suggestion)?.trim().normalize();
  if (!typed || typed === suggestion) return undefined;
  const name = typed.includes(".") ? typed : typed + (/\.\w+$/.exec(suggestion)?.[0] ?? ".rhai");
  const isSame = (file: string) => file.toLowerCase() === name.toLowerCase();
  if (/[\\/:*?"<>|]|^\./.test(name)) {
    tell(`Un nombre no puede empezar con un punto ni llevar \\ / : * ? " < > |`);
  } else if ([...projects.files.keys()].some(isSame)) tell(`Ya hay un archivo ${name}.`);
  else return name;
  return undefined;
}

export function setUpFiles(projects: Projects, editor: Editor): void {
  const onFile = (
    id: string,
    action: (file: string, content: string | Uint8Array<ArrayBuffer>) => void,
  ) =>
    onClick(id, () => {
      const content = projects.files.get(editor.file ?? "");
      if (editor.file !== undefined && content !== undefined) action(editor.file, content);
    });

  onClick("new-file", () => {
    const name = askName(projects, "");
    if (name === undefined) return;
    projects.write(name, "");
    editor.show(name);
  });
  onFile("save-file", download);
  onFile("rename-file", (file, content) => {
    if (projects.isBundled(file)) return tell(`El ejercicio necesita que se llame ${file}.`);
    const name = askName(projects, file);
    if (name === undefined) return;
    projects.write(name, content);
    projects.remove(file);
    editor.show(name);
  });
  onFile("remove-file", (file) => {
    const question = projects.isBundled(file)
      ? `¿Borrar tus cambios y dejar ${file} como al principio?`
      : `¿Borrar ${file}? No se puede deshacer.`;
    if (confirm(question)) projects.remove(file);
  });
}
