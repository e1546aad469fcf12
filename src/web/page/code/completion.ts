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
import type { World } from "../world.ts";

function beforeCursor({ state }: EditorView): string {
  return state.sliceDoc(0, state.selection.main.head);
}

/** The list opens by itself only after a dot or a command's colon, where a beginner needs it. */
async function offer(context: CompletionContext, world: World): Promise<CompletionResult | null> {
  const before = context.state.sliceDoc(0, context.pos);
  if (!context.explicit && !context.matchBefore(/(\D\.|^:)[\p{L}\d_]*/u)) return null;
  const found = await world.peek("complete", { before });
  const options = found?.choices.map(({ label, text }) => ({ label, apply: text })) ?? [];
  return found && { from: found.from, options, filter: false };
}

async function completeNow(view: EditorView, world: World): Promise<void> {
  const before = beforeCursor(view);
  const found = await world.peek("complete", { before });
  if (!found || beforeCursor(view) !== before) return;
  const [only, ...others] = found.choices;
  if (only && others.length === 0) {
    const changes = { from: found.from, to: before.length, insert: only.text };
    view.dispatch({ changes, selection: { anchor: found.from + only.text.length } });
  } else if (completionStatus(view.state) === "active") moveCompletionSelection(true)(view);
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

async function remind(view: EditorView, world: World): Promise<void> {
  const before = beforeCursor(view);
  const parameters = await world.peek("parameters", { before });
  if (!parameters || beforeCursor(view) !== before) return;
  const create = () => ({ dom: make("div", { className: "reminder" }, parameters) });
  view.dispatch({ effects: setReminder.of({ pos: before.length, above: true, create }) });
}

export function completion(world: World): Extension {
  const onTab = (view: EditorView): boolean => {
    if (acceptCompletion(view)) return true;
    // With nothing to complete, Tab keeps its other meanings.
    if (!/[\p{L}\d_.:/"]$|^:\w+ $/u.test(beforeCursor(view))) return false;
    void completeNow(view, world);
    return true;
  };
  return [
    // Nothing is chosen at first, so Enter still runs what was typed.
    autocompletion({
      override: [(context) => offer(context, world)],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
    }),
    keymap.of([{ key: "Tab", run: onTab }]),
    reminder,
    EditorView.updateListener.of(({ docChanged, view }) => {
      if (docChanged && view.hasFocus) void remind(view, world);
    }),
  ];
}
