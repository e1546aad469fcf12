// The project's files, one at a time. Every change is saved as it is typed.

import { indentWithTab } from "@codemirror/commands";
import { linter, lintGutter, lintKeymap } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { completion } from "../code/completion.ts";
import { editing, highlighting, newLine } from "../code/editing.ts";
import { find, make } from "../dom.ts";
import type { Finding } from "../engine/protocol.ts";
import type { Reader } from "../engine/reader.ts";
import { isScript, type Projects } from "../work/projects.ts";
import type { World } from "../world.ts";

/** Marks a change that came from storage, and so need not go back there. */
const stored = Annotation.define<true>();

export class Editor {
  file: string | undefined;
  private path = "";
  private readonly view = new EditorView({ parent: find("div", "editor") });
  /** Each file keeps its cursor and what it can undo. */
  private readonly states = new Map<string, EditorState>();

  constructor(
    private readonly reader: Reader,
    private readonly projects: Projects,
    private readonly world: World,
    private readonly run: () => void,
  ) {
    projects.watch(() => this.show(this.file));
  }

  /** The one in sight comes first. */
  get scripts(): string[] {
    return [this.file ?? "", ...this.projects.ownFiles].filter(isScript);
  }

  show(wanted: string | undefined): void {
    const { ownFiles, files, current } = this.projects;
    this.file = ownFiles.find((file) => file === wanted) ?? ownFiles.find(isScript) ?? ownFiles[0];
    this.showTabs(ownFiles);
    const content = files.get(this.file ?? "");
    find("div", "editor").hidden = typeof content !== "string";
    this.preview(content);
    if (this.file === undefined || typeof content !== "string") return;

    const path = `${current}/${this.file}`;
    if (path !== this.path) {
      this.states.set(this.path, this.view.state);
      this.path = path;
      const extensions = this.extensions(this.file);
      this.view.setState(this.states.get(path) ?? EditorState.create({ doc: content, extensions }));
      this.list([]);
    }
    const { doc } = this.view.state;
    if (!doc.eq(this.view.state.toText(content))) {
      const changes = { from: 0, to: doc.length, insert: content };
      this.view.dispatch({ changes, annotations: stored.of(true) });
    }
  }

  private showTabs(files: string[]): void {
    const tabs = find("div", "files");
    if (tabs.textContent !== files.join("")) {
      const tab = (file: string) => make("button", { onclick: () => this.show(file) }, file);
      tabs.replaceChildren(...files.map(tab));
    }
    for (const tab of tabs.children) tab.ariaPressed = `${tab.textContent === this.file}`;
  }

  private preview(content: string | Uint8Array<ArrayBuffer> | undefined): void {
    const preview = find("div", "preview");
    preview.hidden = typeof content === "string";
    URL.revokeObjectURL(preview.querySelector<HTMLImageElement>("[src]")?.src ?? "");
    preview.replaceChildren(content === undefined ? "Crea un archivo con el botón +." : "");
    if (typeof content === "string") return;
    this.list([]);
    if (content === undefined) return;
    const src = URL.createObjectURL(new Blob([content]));
    const isSound = /\.(wav|mp3)$/i.test(this.file ?? "");
    preview.replaceChildren(
      isSound ? make("audio", { src, controls: true }) : make("img", { src, alt: this.file }),
    );
  }

  private extensions(file: string): Extension {
    const run = () => {
      this.run();
      return true;
    };
    const forScripts = [
      completion(this.world),
      keymap.of([{ key: "Enter", run: (view) => newLine(view, this.reader) }, ...lintKeymap]),
      highlighting(this.reader),
      linter(() => this.review(file), { delay: 500 }),
      lintGutter(),
    ];
    return [
      lineNumbers(),
      isScript(file) ? forScripts : [],
      keymap.of([{ key: "Mod-Enter", run }, { key: "Mod-s", run }, indentWithTab]),
      editing(`Editor de ${file}. Para salir, Esc y Tab.`),
      highlightActiveLine(),
      EditorView.updateListener.of(({ transactions, state }) => {
        const isTyped = transactions.some((each) => each.docChanged && !each.annotation(stored));
        if (isTyped) this.projects.write(file, state.doc.toString());
      }),
    ];
  }

  private review(file: string): Finding[] {
    const { statement, files } = this.projects;
    const findings = this.reader.call("review", { file, statement }, files);
    this.list(findings);
    return findings;
  }

  /** A finger cannot hover over an underline, so what it says is under the editor too. */
  private list(findings: Finding[]): void {
    const item = ({ from, severity, message }: Finding) => {
      const clamped = () => Math.min(from, this.view.state.doc.length);
      const onclick = () => {
        this.view.dispatch({ selection: { anchor: clamped() }, scrollIntoView: true });
        this.view.focus();
      };
      const line = make("b", {}, `línea ${this.view.state.doc.lineAt(clamped()).number}`);
      return make("button", { className: severity, onclick }, line, make("span", {}, message));
    };
    find("div", "findings").replaceChildren(...findings.map(item));
  }
}
