// The line that is typed at the `>>>`.

import { EditorView, keymap, placeholder } from "@codemirror/view";
import { completion } from "../code/completion.ts";
import { atEnter, editing, highlighting, newLine } from "../code/editing.ts";
import { find, onClick } from "../dom.ts";
import type { Reader } from "../engine/reader.ts";
import type { World } from "../world.ts";
import type { History } from "./history.ts";

export function setUpPrompt(
  reader: Reader,
  world: World,
  history: History,
  submit: (text: string) => void,
): EditorView {
  const replace = (insert: string) => {
    const changes = { from: 0, to: view.state.doc.length, insert };
    view.dispatch({ changes, selection: { anchor: insert.length }, scrollIntoView: true });
    return true;
  };
  const send = () => {
    submit(view.state.doc.toString());
    return replace("");
  };
  const recall = (by: number) => {
    const { doc, selection } = view.state;
    // Inside an entry of several lines, the arrows move the cursor.
    if (doc.lineAt(selection.main.head).number !== (by > 0 ? 1 : doc.lines)) return false;
    const entry = history.step(by, doc.toString());
    return entry !== undefined && replace(entry);
  };
  const keys = keymap.of([
    { key: "Enter", run: () => (atEnter(view, reader).runs ? send() : newLine(view, reader)) },
    { key: "Shift-Enter", run: () => newLine(view, reader) },
    { key: "Alt-Enter", run: () => newLine(view, reader) },
    { key: "Mod-Enter", run: send },
    { key: "ArrowUp", run: () => recall(1) },
    { key: "ArrowDown", run: () => recall(-1) },
    { key: "Ctrl-c", run: () => `${getSelection()}` === "" && (world.stop() || replace("")) },
  ]);
  const view = new EditorView({
    parent: find("div", "prompt"),
    extensions: [
      completion(world),
      keys,
      editing("Consola"),
      highlighting(reader),
      placeholder("Escribe aquí"),
      EditorView.contentAttributes.of({ enterkeyhint: "send" }),
    ],
  });
  onClick("send", () => {
    send();
    view.focus();
  });
  find("div", "scroller").addEventListener("click", ({ target, currentTarget }) => {
    if (target === currentTarget) view.focus();
  });
  return view;
}
