// The line that is typed at the `>>>`.

import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { completion } from "../code/completion.ts";
import { atEnter, editing, highlighting, newLine } from "../code/editing.ts";
import { find, onClick } from "../dom.ts";
import { read } from "../engine/engine.ts";
import { state, update, watch } from "../store.ts";
import { remember } from "../work/storage.ts";
import { world } from "../world.ts";

const MAX_HISTORY = 500;

/** How many entries back the prompt is showing, and what it held before it went there. */
let recalled = { back: 0, typed: "" };

function setDraft(draft: string): true {
  update({ draft });
  return true;
}

function send(): true {
  const entries = read("entries", { text: state.draft });
  const history = [...state.settings.history, ...entries.filter((it) => it.length < 25_000)];
  remember({ history: history.filter((it, at) => it !== history[at - 1]).slice(-MAX_HISTORY) });
  recalled.back = 0;
  setDraft("");
  world.send(entries);
  return true;
}

/** Goes 1 back or -1. */
function recall({ state: { doc, selection } }: EditorView, by: number): boolean {
  const [{ history }, back] = [state.settings, recalled.back + by];
  // Inside an entry of several lines, the arrows move the cursor.
  if (doc.lineAt(selection.main.head).number !== (by > 0 ? 1 : doc.lines)) return false;
  if (back < 0 || back > history.length) return false;
  recalled = { back, typed: recalled.back === 0 ? state.draft : recalled.typed };
  return setDraft(back === 0 ? recalled.typed : (history.at(-back) ?? ""));
}

/** Each tab keeps its own across a reload, unless the browser is set to keep nothing. */
function keepDraft(): void {
  try {
    setDraft(sessionStorage.getItem("pepita/draft") ?? "");
    const keep = () =>
      sessionStorage.setItem("pepita/draft", [...state.waiting, state.draft].join("\n").trim());
    addEventListener("pagehide", keep);
    // A phone ends a tab that is out of sight without telling it.
    document.addEventListener("visibilitychange", keep);
  } catch {}
}

const keys = keymap.of([
  { key: "Enter", run: (view) => (atEnter(view).runs ? send() : newLine(view)) },
  { key: "Shift-Enter", run: newLine },
  { key: "Alt-Enter", run: newLine },
  { key: "Mod-Enter", run: send },
  { key: "ArrowUp", run: (view) => recall(view, 1) },
  { key: "ArrowDown", run: (view) => recall(view, -1) },
  { key: "Ctrl-c", run: () => `${getSelection()}` === "" && (world.stop() || setDraft("")) },
]);
/** It is made while the engine is being compiled, and joins the page once that can answer. */
const view = new EditorView({
  extensions: [
    lineNumbers({ formatNumber: (line) => (line === 1 ? ">>>" : "...") }),
    completion,
    keys,
    editing("Consola"),
    highlighting,
    placeholder("Escribe aquí"),
    EditorView.contentAttributes.of({ enterkeyhint: "send" }),
    EditorView.updateListener.of((it) => it.docChanged && setDraft(it.state.doc.toString())),
  ],
});

export function setUpPrompt(): EditorView {
  find("div", "prompt").append(view.dom);
  keepDraft();
  watch(
    ({ draft }) => [draft],
    ({ draft }) => {
      find("p", "unfinished").hidden =
        !draft.includes("\n") || read("newLine", { before: draft.trimEnd(), after: "" }).runs;
      if (draft === view.state.doc.toString()) return;
      const changes = { from: 0, to: view.state.doc.length, insert: draft };
      view.dispatch({ changes, selection: { anchor: draft.length }, scrollIntoView: true });
    },
  );
  onClick("send", () => {
    send();
    view.focus();
  });
  find("div", "scroller").addEventListener("click", ({ target, currentTarget }) => {
    if (target === currentTarget) view.focus();
  });
  return view;
}
