// A link holds a whole project after its `#`, which a browser never sends to a server.

import { fromBase64, toBase64 } from "../bytes.ts";
import { find, onClick, tell } from "../dom.ts";
import { decode, encode, type Projects } from "./projects.ts";
import * as storage from "./storage.ts";

const MARK = "#abrir=";
const MAX_LINK = 100_000;
const MAX_UNPACKED = 2 << 20;

interface Shared {
  name: string;
  files: [name: string, content: string][];
}

async function pack(shared: Shared): Promise<string> {
  const gzip = new Blob([JSON.stringify(shared)])
    .stream()
    .pipeThrough(new CompressionStream("gzip"));
  const base64 = toBase64(new Uint8Array(await new Response(gzip).arrayBuffer()));
  // Chat programs cut a link short at some punctuation.
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<Shared> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_UNPACKED) throw new RangeError("too large");
      stream.enqueue(chunk);
    },
  });
  const gzip = new Blob([fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  return new Response(
    gzip.pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded),
  ).json();
}

async function follow(projects: Projects): Promise<void> {
  if (!location.hash.startsWith(MARK)) return;
  const packed = location.hash.slice(MARK.length);
  history.replaceState(history.state, "", location.href.replace(/#.*/, ""));
  // A gzip ends with the checksum and the length of what it holds.
  const key = `enlace/${packed.slice(-12)}`;
  const opened = storage.read(key);
  if (opened !== undefined && projects.exists(opened)) return projects.open(opened);
  try {
    const { name, files } = await unpack(packed);
    projects.create(name, new Map(files.map(([file, content]) => [file, decode(content)])));
    storage.write(key, projects.current);
    tell(`El enlace se abrió aparte, como «${projects.current}». Su código aún no se ejecutó.`);
  } catch {
    tell("Este enlace está incompleto o dañado. Pide que te lo envíen de nuevo.");
  }
}

async function share(projects: Projects): Promise<void> {
  const files = [...projects.files].map(([file, content]): [string, string] => [
    file,
    encode(content),
  ]);
  const packed = await pack({ name: projects.current, files });
  if (packed.length > MAX_LINK || new Blob(files.flat()).size > MAX_UNPACKED / 2) {
    return tell("Este proyecto no cabe en un enlace. Descárgalo y envía sus archivos.");
  }
  const link = find("input", "link");
  link.value = location.href.replace(/#.*/, "") + MARK + packed;
  find("p", "link-is-local").hidden = location.protocol !== "file:";
  find("span", "copy-label").textContent = "Copiar";
  find("dialog", "sharing").showModal();
  link.select();
}

export function setUpLinks(projects: Projects): Promise<void> {
  onClick("share", () => share(projects));
  onClick("copy", () => {
    find("input", "link").select();
    // `navigator.clipboard` is missing on a school's plain http server.
    if (document.execCommand("copy")) find("span", "copy-label").textContent = "Copiado";
  });
  addEventListener("hashchange", () => follow(projects));
  return follow(projects);
}
