// What the prompt and the editor have in common. The engine says what the text means.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { EditorState, type Extension, Facet } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, ViewPlugin } from "@codemirror/view";
import { read } from "../engine/engine.ts";
import type { NewLine } from "../engine/protocol.ts";

const INDENT = "  ";
const MAX_COLOURED = 100_000;

/** CodeMirror's own words, for a screen reader. */
const SPANISH = {
  Completions: "Opciones",
  Diagnostics: "Errores y consejos",
  "No diagnostics": "Sin errores ni consejos",
  "Selection deleted": "Selección borrada",
  close: "cerrar",
};

/** The text is a transcript, whose code is what follows its prompts. */
export const isTranscript = Facet.define<true, boolean>({ combine: (all) => all.length > 0 });

/** Only what is in sight, so that a key costs the same in a file of any length. */
function colour({ state, viewport: { from, to } }: EditorView): DecorationSet {
  const { doc } = state;
  // The empty prompt is made before there is an engine to ask.
  if (to === from || to - from > MAX_COLOURED) return Decoration.none;
  const start = from > MAX_COLOURED ? doc.lineAt(from - MAX_COLOURED).to : 0;
  const before = doc.sliceString(start, from);
  let end = from;
  const asked = { before, text: doc.sliceString(from, to) };
  const runs = state.facet(isTranscript)
    ? read("highlightSessions", asked)
    : read("highlight", asked);
  const marks = runs.flatMap(([style, { length }]) => {
    end += length;
    return style === "plain"
      ? []
      : Decoration.mark({ class: `as-${style}` }).range(end - length, end);
  });
  return Decoration.set(marks);
}

export const highlighting = ViewPlugin.define(
  (view) => ({
    marks: colour(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.marks = colour(view);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** What Enter would do where the cursor is. */
export function atEnter({ state }: EditorView): NewLine {
  const { from, to } = state.selection.main;
  return read("newLine", { before: state.sliceDoc(0, from), after: state.sliceDoc(to) });
}

export function newLine(view: EditorView): boolean {
  const typed = view.state.replaceSelection(`\n${INDENT.repeat(atEnter(view).indent)}`);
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
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorState.phrases.of(SPANISH),
  ];
}
