// A link holds a whole project after its `#`, which a browser never sends to a server.

import { fromBase64, toBase64 } from "../bytes.ts";
import type { Files } from "../engine/calls.ts";
import { read } from "../engine/engine.ts";
import type { Content } from "../engine/protocol.ts";
import { state, tell, update } from "../store.ts";
import { decode, titleOf } from "./legacy.ts";
import { offerAsCorrection } from "./opening.ts";
import * as projects from "./projects.ts";
import * as storage from "./storage.ts";

const MARK = "#abrir=";
const MAX_LINK = 100_000;
const MAX_UNPACKED = 2 << 20;

interface Shared {
  /** Its statement's path, less the `.md`. Release 0.2.0 gave no `statement`. */
  name: string;
  statement?: string;
  /** Then the files are only those that differ from that bundled exercise's. */
  exercise?: string;
  /** The files that the student made or changed. Release 0.2.0 did not say. */
  homemade?: string[];
  files: [path: string, content: string | null][];
}

function encode(content: Content | undefined): string | null {
  if (content === undefined) return null;
  return typeof content === "string" ? `t${content}` : `b${toBase64(content)}`;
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
  const gzip = new Blob([fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  const text = gzip
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new TextDecoderStream());
  const reader = text.getReader();
  let json = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    json += piece.value;
    if (json.length > MAX_UNPACKED) throw new RangeError("too large");
  }
  return JSON.parse(json);
}

/** Nothing, if the open project is too large. */
export async function makeLink(): Promise<string | undefined> {
  const { statement, exercise, files, given } = state.project;
  const base = exercise === undefined ? new Map() : given;
  const paths = [...new Set([...files.keys(), ...base.keys()])];
  const changed = paths.filter((path) => files.get(path) !== base.get(path));
  if (new Blob(changed.map((path) => files.get(path) ?? "")).size > MAX_UNPACKED / 2) return;
  const packed = await pack({
    name: statement.replace(/\.md$/, ""),
    statement,
    exercise,
    homemade: exercise ? undefined : projects.homemade(state.project, state.survey.library),
    files: changed.map((path) => [path, encode(files.get(path))]),
  });
  return packed.length > MAX_LINK ? undefined : location.href.replace(/#.*/, "") + MARK + packed;
}

function allButTheLibrary(statement: string, files: Files): string[] {
  const { library } = read("survey", {}, { statement, files, isLesson: !files.has(statement) });
  return [...files.keys()].filter((path) => !library.includes(path));
}

async function openShared(packed: string): Promise<void> {
  // A gzip ends with the checksum and the length of what it holds.
  const key = `link/${packed.slice(-12)}`;
  const shared = await unpack(packed);
  const { name, statement = `${name}.md`, exercise, files: encoded } = shared;
  const files = new Map(encoded.map(([path, it]) => [`${path}`, it === null ? null : decode(it)]));
  const base = projects.bundledCards().find(({ id }) => id === exercise);
  if (!base && typeof files.get(statement) !== "string") {
    return tell("Este enlace es de un ejercicio que no viene con esta versión de pepita.");
  }
  if (base && files.size === 0) return projects.open(base.id);
  const opened = (await storage.read<string>(key)).get("");
  const title = base?.title ?? titleOf(files.get(statement), `${name}`);
  const present = [...files].filter((file): file is [string, Content] => file[1] !== null);
  const homemade = shared.homemade ?? allButTheLibrary(statement, new Map(present));
  const parcel = { title, statement, homemade, solution: null, student: null, isDownload: false };
  if (opened && (await projects.cards()).some(({ id }) => id === opened)) {
    await projects.open(opened);
  } else if (!base && (await offerAsCorrection({ ...parcel, files: present }))) {
    void storage.write([[key, state.project.id]]);
  } else {
    const card = { title, statement, exercise: base?.id, given: new Map() };
    const given = present.filter(([path]) => !base && !homemade.includes(path));
    await projects.create(projects.withGiven(card, given), files);
    void storage.write([[key, state.project.id]]);
    tell(`El enlace se abrió aparte, como «${state.project.title}».`);
  }
  if (base) update({ pane: "editor" });
}

export async function followLink(): Promise<void> {
  if (!location.hash.startsWith(MARK)) return;
  // A sentence may have added its punctuation.
  const packed = location.hash.slice(MARK.length).replace(/[^\w-].*/, "");
  history.replaceState(history.state, "", location.href.replace(/#.*/, ""));
  await openShared(packed).catch(() =>
    tell("Este enlace está incompleto o dañado. Pide que te lo envíen de nuevo."),
  );
}
