// The three views of a step: the code as it ran, the stack and the objects.

import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { highlighting } from "../code/editing.ts";
import { make, marked } from "../dom.ts";
import type { Excerpt, Level, Step } from "../engine/protocol.ts";

/** How big the diagram may be drawn, where 1 makes its letters as big as the window's. */
const SCALE = { least: 0.62, usual: 0.8, most: 1.15 };
const DIAGRAM_LETTER_PIXELS = 14;

function panel(name: string, className: string, body: HTMLElement): HTMLElement {
  const section = make("section", { className: `pane ${className}` }, make("h3", {}, name), body);
  return marked(section, { "aria-label": name });
}

function level({ call, variables }: Level): HTMLElement {
  const variable = ([name, value]: [string, string]) =>
    make("span", {}, make("span", { className: "as-dim" }, `${name} = `), value);
  return make("li", {}, make("b", {}, call), ...variables.map(variable));
}

export class Panels {
  private readonly marks = new Compartment();
  private readonly code = new EditorView({
    extensions: [
      lineNumbers(),
      highlighting,
      this.marks.of([]),
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "El código que corrió", tabindex: "0" }),
    ],
  });
  private text = "";
  private readonly stack = make("ol", { tabIndex: 0 });
  private readonly diagram = make("div", { className: "diagram", tabIndex: 0 });
  private readonly codePanel = panel("Código", "source", this.code.dom);
  readonly all = [
    this.codePanel,
    panel("Pila de mensajes", "stack", this.stack),
    panel("Objetos del paso", "objects", this.diagram),
  ];

  /** The room that there is for a diagram, in its own units. */
  get diagramWidth(): number {
    return Math.round(this.diagram.clientWidth / (this.zoom * SCALE.usual));
  }

  private get zoom(): number {
    return Number.parseFloat(getComputedStyle(this.diagram).fontSize) / DIAGRAM_LETTER_PIXELS;
  }

  draw(step: Step | null): void {
    this.stack.replaceChildren(...(step?.stack ?? []).map(level));
    this.drawCode(step?.code ?? null);
    this.drawDiagram(step?.svg ?? null);
  }

  close(): void {
    this.code.destroy();
  }

  private drawCode(excerpt: Excerpt | null): void {
    const { file, text, from, to } = excerpt ?? { file: "Código", text: "", from: 0, to: 0 };
    if (text !== this.text) {
      this.code.dispatch({ changes: { from: 0, to: this.code.state.doc.length, insert: text } });
      this.text = text;
    }
    const line = this.code.state.doc.lineAt(from);
    const marks = [Decoration.line({ class: "reached" }).range(line.from)];
    if (to > from) marks.push(Decoration.mark({ tagName: "mark" }).range(from, to));
    const decorations = EditorView.decorations.of(Decoration.set(excerpt ? marks : []));
    const scroll = EditorView.scrollIntoView(from, { yMargin: this.code.dom.clientHeight / 4 });
    this.code.dispatch({ effects: [this.marks.reconfigure(decorations), scroll] });
    const place = excerpt ? `${file}, línea ${line.number}` : file;
    this.codePanel.querySelector("h3")?.replaceChildren(place);
  }

  /** It shrinks to fit while it can be read, and then scrolls to what matters in this step. */
  private drawDiagram(text: string | null): void {
    const { diagram, zoom } = this;
    const room = diagram.getBoundingClientRect();
    if (!text) return void diagram.replaceChildren();
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const size = (side: string) => Number(svg.getAttribute(side));
    const fit = Math.min((room.width - 2) / size("width"), (room.height - 2) / size("height"));
    const scale = Math.min(Math.max(fit, zoom * SCALE.least), zoom * SCALE.most);
    svg.style.width = `${size("width") * scale}px`;
    diagram.replaceChildren(svg);
    const latest = [...svg.querySelectorAll(".cambio, .mensaje, .busqueda")];
    for (const it of latest) it.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
