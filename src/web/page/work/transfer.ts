// Files on their way in from the disk, and out to it.

import { find, make, onClick, reveal, tell } from "../dom.ts";
import { Refused } from "../engine/instance.ts";
import type { Files } from "../engine/protocol.ts";
import type { Reader } from "../engine/reader.ts";
import { encode, freeName, isScript, type Projects } from "./projects.ts";

const MAX_FILE_MIB = 2;
const MAX_ZIP_MIB = 4;
const TEXT = /\.(rhai|md|txt)$/i;
const MEDIA = /\.(png|jpe?g|gif|wav|mp3)$/i;

export function download(name: string, content: BlobPart): void {
  // With a text type, some browsers add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Says why, if the file cannot be used. */
function isUsable(name: string, size: number): boolean {
  if (!TEXT.test(name) && !MEDIA.test(name)) {
    const endings = ".rhai, .md, .txt, .png, .jpg, .gif, .wav, .mp3 y .zip";
    tell(`No se abrió ${name}: sirven los archivos ${endings}.`);
  } else if (size > MAX_FILE_MIB << 20) {
    tell(`No se abrió ${name}: ocupa más de ${MAX_FILE_MIB} MiB.`);
  } else return true;
  return false;
}

/** The file, or those that it holds if it is a zip. */
async function contentsOf(
  file: File,
  reader: Reader,
): Promise<[name: string, bytes: Uint8Array][]> {
  const isZip = /\.zip$/i.test(file.name);
  if (!isZip && !isUsable(file.name, file.size)) return [];
  if (file.size > MAX_ZIP_MIB << 20) throw new RangeError("too large");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isZip) return [[file.name, bytes]];
  return reader
    .call("unzip", { file: file.name }, new Map([[file.name, bytes]]))
    .filter(([path, content]) => isUsable(path, content.byteLength))
    .map(([path, content]) => [path, new Uint8Array(content)]);
}

async function readAll(chosen: File[], reader: Reader): Promise<Files> {
  const files: Files = new Map();
  const explain = (name: string, error: unknown) => {
    if (error instanceof Refused) tell(error.message);
    else if (error instanceof RangeError) tell(`${name} lleva más de ${MAX_ZIP_MIB} MiB.`);
    else tell(`No se pudo leer ${name}.`);
  };
  for (const file of chosen) {
    const contents = await contentsOf(file, reader).catch((error) => explain(file.name, error));
    for (const [path, content] of contents ?? []) {
      const wanted = path
        .normalize()
        .replace(/.*[/\\]/, "")
        .replace(/\.md$/i, ".md");
      const name = freeName(wanted, (name) => files.has(name));
      const bytes = new Uint8Array(content);
      try {
        const raw: Files = new Map([[name, bytes]]);
        files.set(name, TEXT.test(name) ? reader.call("decode", { file: name }, raw) : bytes);
      } catch (error) {
        explain(name, error);
      }
    }
  }
  return files;
}

/** A statement opens a project, and the rest go into it. Answers the name that the last one got. */
function place(files: Files, projects: Projects, reader: Reader): string | undefined {
  const statement = [...files.keys()].find((name) => name.endsWith(".md"));
  if (statement !== undefined) {
    const name = statement.slice(0, -".md".length);
    const isSame = (project: string) =>
      projects.filesOf(project).get(`${project}.md`) === files.get(statement);
    const known = [name, ...projects.brought].find(isSame);
    if (known === undefined) {
      if (![...files.keys()].some(isScript)) {
        const { solution } = reader.call("statement", { file: statement }, new Map(files));
        files.set(solution?.replace(/.*\//, "") ?? `${name}.rhai`, "");
      }
      projects.create(name, files);
      reveal("statement");
      return undefined;
    }
    projects.open(known);
    files.delete(statement);
  }
  let last: string | undefined;
  for (const [wanted, content] of files) {
    const wouldLoseWork = (name: string) => {
      const present = projects.files.get(name);
      return (
        present !== undefined && encode(present) !== encode(content) && projects.isStored(name)
      );
    };
    last = freeName(wanted, wouldLoseWork);
    if (last !== wanted) tell(`Ya tenías un ${wanted} distinto, así que este se llama ${last}.`);
    projects.write(last, content);
  }
  return last;
}

export function setUpTransfer(
  projects: Projects,
  reader: Reader,
  show: (file: string) => void,
): void {
  const bring = async (chosen: File[]) => {
    const last = place(await readAll(chosen, reader), projects, reader);
    if (last !== undefined) show(last);
  };
  const picker = find("input", "picker");
  onClick("open", () => picker.click());
  picker.addEventListener("change", async () => {
    await bring([...(picker.files ?? [])]);
    picker.value = "";
  });

  // Caught on the way down, or the editor would paste the file into the one that it shows.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void bring([...event.dataTransfer.files]);
    };
    addEventListener(type, onDrag, { capture: true });
  }

  onClick("download", () => {
    const { current, statement, files } = projects;
    const student = prompt("Tu nombre y apellido, para que se sepa de quién es la entrega");
    download(`${current}.zip`, reader.call("zip", { statement, student }, files));
  });
}
