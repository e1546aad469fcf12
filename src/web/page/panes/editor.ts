// The project's files, one at a time. Every change is saved as it is typed.

import { autocompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { diagnosticCount, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type StateEffect, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { completion } from "../code/completion.ts";
import { editing, highlighting, isTranscript, newLine } from "../code/editing.ts";
import { choose } from "../dialogs.ts";
import { find, image, make, onClick } from "../dom.ts";
import { read } from "../engine/engine.ts";
import type { Content, Finding } from "../engine/protocol.ts";
import { type State, state, update, watch } from "../store.ts";
import { edit, isScript, isTeachers, ownFiles } from "../work/projects.ts";
import { world } from "../world.ts";

const view = new EditorView({ parent: find("div", "editor") });
/** Each file keeps its cursor, its scroll position and what it can undo. */
const putAway = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
let shown = { key: "", text: "" };

function run(): true {
  update({ pane: "console" });
  world.restart();
  return true;
}

async function offerToStrip(pasted: string): Promise<void> {
  const question = "En un archivo va solo el código, sin los >>>, los ... ni las respuestas.";
  const { key } = shown;
  const choice = await choose("¿Quitar los >>>?", question, ["Quitarlos", "Pegar tal cual"]);
  if (choice === undefined || key !== shown.key) return;
  const text =
    choice === "Quitarlos" ? `${read("entries", { text: pasted }).join("\n")}\n` : pasted;
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true });
}

const pasting = EditorView.domEventHandlers({
  paste({ clipboardData }, { state }) {
    const pasted = clipboardData?.getData("text/plain") ?? "";
    const isSession = /^\s*>>> /m.test(pasted) && !state.readOnly;
    if (isSession) void offerToStrip(pasted);
    return isSession;
  },
});

function extensions(file: string): Extension {
  const forScripts = [
    completion,
    keymap.of([{ key: "Enter", run: newLine }, ...lintKeymap]),
    highlighting,
    lintGutter(),
    pasting,
  ];
  const forTests = [completion, highlighting, isTranscript.of(true)];
  return [
    lineNumbers(),
    // Completion looks for its own state a moment after the editor has gone on to another file.
    isScript(file) ? forScripts : /\.md$/i.test(file) ? forTests : autocompletion({ override: [] }),
    keymap.of([{ key: "Mod-Enter", run }, { key: "Mod-s", run }, indentWithTab]),
    editing(`Editor de ${file}. Para salir, Esc y Tab.`),
    highlightActiveLine(),
    isTeachers(file) ? [EditorState.readOnly.of(true), EditorState.changeFilter.of(isRemote)] : [],
    EditorView.updateListener.of(({ transactions, state }) => {
      if (!transactions.some((each) => each.docChanged && !isRemote(each))) return;
      shown.text = state.doc.toString();
      edit([[file, shown.text]]);
    }),
  ];
}

function isRemote(change: Transaction): boolean {
  return change.annotation(Transaction.remote) ?? false;
}

/** Only the part that differs is replaced, so the cursor stays, and it is nothing to undo here. */
function takeIn(text: string): void {
  const [old, next] = [view.state.doc.toString(), view.state.toText(text).toString()];
  if (old === next) return;
  const most = Math.min(old.length, next.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === next[from]) from++;
  while (tail < most - from && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from, to: old.length - tail, insert: next.slice(from, next.length - tail) },
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  });
}

function preview(file: string, content: Content | undefined): Node | string {
  if (content === undefined) return "Crea un archivo con el botón +.";
  if (!/\.(wav|mp3)$/i.test(file)) return image(file, content);
  return make("audio", { src: URL.createObjectURL(new Blob([content])), controls: true });
}

function drawFile({ project, file = "" }: State): void {
  const [content, other] = [project.files.get(file), find("div", "preview")];
  const key = `${project.id}/${file}/${isTeachers(file)}`;
  if (key !== shown.key)
    putAway.set(shown.key, { state: view.state, scroll: view.scrollSnapshot() });
  URL.revokeObjectURL(other.querySelector("audio")?.src ?? "");
  other.replaceChildren(typeof content === "string" ? "" : preview(file, content));
  other.hidden = typeof content === "string";
  find("div", "editor").hidden = !other.hidden;
  find("p", "read-only").hidden = !isTeachers(file);
  const text = typeof content === "string" ? content : "";
  if (key !== shown.key) {
    const earlier = putAway.get(key);
    view.setState(
      earlier?.state ?? EditorState.create({ doc: text, extensions: extensions(file) }),
    );
    // The first file is at its top already.
    if (shown.key) view.dispatch({ effects: earlier?.scroll ?? EditorView.scrollIntoView(0) });
  }
  if (key !== shown.key || text !== shown.text) takeIn(text);
  shown = { key, text };
}

function drawFindings({ review, project, file = "" }: State): void {
  const isCurrent = review.files.get(file) === project.files.get(file);
  const clamped = (position: number) => Math.min(position, view.state.doc.length);
  const findings = review.findings.filter((it) => it.file === file && isCurrent);
  const diagnostics = findings.map(({ from, to, isError, message }) => {
    const severity = isError ? ("error" as const) : ("warning" as const);
    return { from: clamped(from), to: clamped(to), severity, message };
  });
  if (diagnostics.length + diagnosticCount(view.state) > 0) {
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }
  // A finger cannot hover over an underline, so what it says is under the editor too.
  const item = ({ from, isError, message }: Finding) => {
    const onclick = () => {
      view.dispatch({ selection: { anchor: clamped(from) }, scrollIntoView: true });
      view.focus();
    };
    const line = make("b", {}, `línea ${view.state.doc.lineAt(clamped(from)).number}`);
    const className = isError ? "error" : "";
    return make("button", { className, onclick }, line, make("span", {}, message));
  };
  find("div", "findings").replaceChildren(...findings.slice(0, 50).map(item));
}

/** Lines count from 1. */
export function showLine(file: string, number: number): void {
  if (!ownFiles(state.project).includes(file)) return;
  update({ file, pane: "editor" });
  const { from, to } = view.state.doc.line(Math.min(number, view.state.doc.lines));
  const effects = EditorView.scrollIntoView(from, { y: "center" });
  view.dispatch({ selection: { anchor: to }, effects });
  view.focus();
}

export function setUpEditor(): EditorView {
  onClick("run", run);
  watch(
    ({ project, file = "" }) => [project.id, file, project.files.get(file), isTeachers(file)],
    drawFile,
  );
  watch(({ project, file, review }) => [project.id, file, review], drawFindings);
  return view;
}
