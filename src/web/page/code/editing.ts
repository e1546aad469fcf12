// What the prompt and the editor have in common. The engine says what the text means.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { EditorState, type Extension, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import type { Reader } from "../engine/reader.ts";

const INDENT = "  ";

/** CodeMirror's own words, for a screen reader. */
const SPANISH = {
  Completions: "Opciones",
  Diagnostics: "Errores y consejos",
  "No diagnostics": "Sin errores ni consejos",
  "Selection deleted": "Selección borrada",
  close: "cerrar",
};

export function highlighting(reader: Reader): Extension {
  const colour = (doc: Text): DecorationSet => {
    let end = 0;
    const marks = reader.call("highlight", { text: doc.toString() }).flatMap(([style, run]) => {
      end += run.length;
      const mark = Decoration.mark({ class: `as-${style}` });
      return style === "plain" || run === "" ? [] : mark.range(end - run.length, end);
    });
    return Decoration.set(marks);
  };
  return StateField.define<DecorationSet>({
    create: (state) => colour(state.doc),
    update: (marks, change) => (change.docChanged ? colour(change.newDoc) : marks),
    provide: (field) => EditorView.decorations.from(field),
  });
}

/** What Enter would do where the cursor is. */
export function atEnter({ state }: EditorView, reader: Reader): { runs: boolean; indent: number } {
  const { from, to } = state.selection.main;
  return reader.call("newLine", { before: state.sliceDoc(0, from), after: state.sliceDoc(to) });
}

export function newLine(view: EditorView, reader: Reader): boolean {
  const typed = view.state.replaceSelection(`\n${INDENT.repeat(atEnter(view, reader).indent)}`);
  view.dispatch(typed, { scrollIntoView: true, userEvent: "input" });
  return true;
}

/** A `}` that begins its line goes back one level. */
const outdenting = EditorView.inputHandler.of((view, from, to, typed) => {
  const before = view.state.sliceDoc(view.state.doc.lineAt(from).from, from);
  if (typed !== "}" || before.trim() !== "" || !before.endsWith(INDENT)) return false;
  const start = from - INDENT.length;
  view.dispatch({ changes: { from: start, to, insert: typed }, selection: { anchor: start + 1 } });
  return true;
});

export function editing(label: string): Extension {
  return [
    history(),
    bracketMatching(),
    outdenting,
    indentUnit.of(INDENT),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorState.phrases.of(SPANISH),
  ];
}
