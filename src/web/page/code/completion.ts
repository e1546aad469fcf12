// Completing a word, and the reminder of a message's parameters.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { make } from "../dom.ts";
import { read } from "../engine/engine.ts";
import { world } from "../world.ts";
import { isTranscript } from "./editing.ts";

function beforeCursor({ state }: EditorView): string {
  return state.sliceDoc(0, state.selection.main.head);
}

/** Null where a transcript has prose or an answer. */
function codeIn(view: EditorView | undefined, before: string): string | null {
  return view?.state.facet(isTranscript) ? read("codeAtEnd", { before }) : before;
}

async function choices(view: EditorView | undefined, before: string) {
  const code = codeIn(view, before);
  if (code === null) return null;
  // The prompt and tests complete the program's names. A script that is half typed is never run.
  if (view?.dom.closest("#prompt") || view?.state.facet(isTranscript)) await world.wake();
  const found = await world.peek("complete", { before: code });
  return found && { ...found, from: found.from + before.length - code.length };
}

/** In place of the whole word, and with no second pair of brackets. */
function insert(view: EditorView, from: number, choice: string): void {
  const { doc, selection } = view.state;
  const after = doc.sliceString(selection.main.head, doc.lineAt(selection.main.head).to);
  const [rest = "", bracket] = /^([\p{L}\d_]*)(\()?/u.exec(after)?.slice(1) ?? [];
  const text = bracket ? choice.replace(/\(\)?$/, "") : choice;
  view.dispatch({
    changes: { from, to: selection.main.head + rest.length, insert: text },
    selection: { anchor: from + text.length },
    userEvent: "input.complete",
  });
}

/** The list opens by itself only after a dot or a command's colon, where a beginner needs it. */
async function offer(context: CompletionContext): Promise<CompletionResult | null> {
  const before = context.state.sliceDoc(0, context.pos);
  if (!context.explicit && !context.matchBefore(/(\D\.|^:)[\p{L}\d_]*/u)) return null;
  const found = await choices(context.view, before);
  if (!found) return null;
  const options = found.choices.map(([label, text]) => {
    return { label, apply: (view: EditorView) => insert(view, found.from, text) };
  });
  return { from: found.from, options, filter: false };
}

async function completeNow(view: EditorView): Promise<void> {
  const before = beforeCursor(view);
  const found = await choices(view, before);
  if (!found || beforeCursor(view) !== before) return;
  const [only, ...others] = found.choices;
  if (only && others.length === 0) insert(view, found.from, only[1]);
  else if (completionStatus(view.state) === "active") moveCompletionSelection(true)(view);
  else startCompletion(view);
}

const setReminder = StateEffect.define<Tooltip | null>();
const reminder = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, change) {
    const effect = change.effects.find((each) => each.is(setReminder));
    return effect ? effect.value : change.docChanged || change.selection ? null : tooltip;
  },
  provide: (field) => showTooltip.from(field),
});

async function remind(view: EditorView): Promise<void> {
  const before = beforeCursor(view);
  if (!/[(,] *$/.test(before.slice(-80))) return;
  const code = codeIn(view, before);
  const parameters = code && (await world.peek("parameters", { before: code }));
  if (!parameters || beforeCursor(view) !== before) return;
  const create = () => ({ dom: make("div", { className: "reminder" }, parameters) });
  view.dispatch({ effects: setReminder.of({ pos: before.length, above: true, create }) });
}

function onTab(view: EditorView): boolean {
  if (acceptCompletion(view)) return true;
  // With nothing to complete, Tab keeps its other meanings.
  if (!/[\p{L}\d_.:/"]$|^:\w+ $/u.test(beforeCursor(view))) return false;
  if (codeIn(view, beforeCursor(view)) === null) return false;
  void completeNow(view);
  return true;
}

export const completion: Extension = [
  // Nothing is chosen at first, so Enter still runs what was typed.
  autocompletion({ override: [offer], selectOnOpen: false, icons: false, interactionDelay: 0 }),
  keymap.of([{ key: "Tab", run: onTab }]),
  reminder,
  EditorView.updateListener.of(({ docChanged, view }) => {
    if (docChanged && view.hasFocus) void remind(view);
  }),
];
