// The window of Paso a paso: what a step does, and the ways to another.

import { showDialog } from "../dialogs.ts";
import { icon, make, marked, styled } from "../dom.ts";
import { explain } from "../engine/engine.ts";
import type { Step, Walk } from "../engine/protocol.ts";
import { Panels } from "./panels.ts";
import { type Origin, Walker } from "./walker.ts";

/** The number of the step to go to. */
type Move = (number: number, step: Step | null) => number;

const MOVES: { label: string; help: string; keys: string[]; move: Move }[] = [
  {
    label: "↑ Volver",
    help: "Retrocede sin entrar en el mensaje (↑)",
    keys: ["ArrowUp"],
    move: (number, step) => step?.previous ?? number,
  },
  {
    label: "← Atrás",
    help: "El paso anterior (←)",
    keys: ["ArrowLeft", "PageUp"],
    move: (number) => number - 1,
  },
  {
    label: "Adelante →",
    help: "El paso siguiente (→)",
    keys: ["ArrowRight", "PageDown"],
    move: (number) => number + 1,
  },
  {
    label: "Saltar ↓",
    help: "Avanza sin entrar en el mensaje (↓)",
    keys: ["ArrowDown"],
    move: (number, step) => step?.next ?? number,
  },
];

class StepsWindow {
  private walker = new Walker();
  private walk: Walk | undefined;
  private number = 0;
  private step: Step | null = null;
  private turn = Promise.resolve();
  /** Where the slider has been put, until that step is drawn. */
  private slid: number | undefined;

  private readonly panels = new Panels();
  private readonly told = marked(make("div", { className: "told" }), { role: "status" });
  private readonly counter = make("span", { className: "counter" });
  private readonly chooser = marked(make("select"), { "aria-label": "Entrada" });
  private readonly slider = marked(make("input", { type: "range" }), { "aria-label": "Paso" });

  constructor(private readonly origin: Origin) {
    const { slider, chooser, panels } = this;
    const buttons = MOVES.map(({ label, help, move }) => {
      const className = label.endsWith("→") ? "accent" : "plain";
      return make("button", { className, title: help, onclick: () => this.go(move) }, label);
    });
    const controls = make("div", { className: "controls" }, slider, this.counter, ...buttons);
    const dialog = showDialog("Paso a paso", "steps", this.told, ...panels.all, controls);
    dialog.querySelector("h2")?.after(chooser);
    chooser.onchange = () => this.start(chooser.selectedIndex);
    slider.oninput = () => this.slide();
    dialog.onkeydown = (event) => this.onKey(event);
    const resizing = new ResizeObserver(() => this.go((number) => number));
    resizing.observe(dialog);
    dialog.addEventListener("close", () => {
      resizing.disconnect();
      this.walker.close();
      panels.close();
    });
    slider.focus();
    void this.start(null);
  }

  private async start(entry: number | null): Promise<void> {
    this.walker.close();
    const walker = new Walker();
    [this.walker, this.walk, this.slid] = [walker, undefined, undefined];
    this.draw(0, null);
    this.told.replaceChildren(make("p", {}, "Ejecutando…"));
    await this.attempt(walker, async () => {
      const walk = await walker.start(this.origin, entry);
      const option = (code: string, at: number) => {
        const label = `>>> ${code.replace(/\n.*/s, " …")}${at === walk.failing ? " (falla)" : ""}`;
        return make("option", { selected: at === walk.entry }, label);
      };
      this.chooser.replaceChildren(...walk.entries.map(option));
      this.walk = walk;
      this.go(() => 0);
    });
  }

  private async attempt(walker: Walker, work: () => Promise<void>): Promise<void> {
    await work().catch((error) => {
      if (walker !== this.walker || !this.told.isConnected) return;
      this.walk = undefined;
      this.told.replaceChildren(styled(explain(error)));
    });
  }

  /** Moves take turns, since going over a message depends on where the last one ended. */
  private go(move: Move, isStillWanted = () => true): void {
    const { walker, walk } = this;
    const work = async () => {
      if (!walk || walk !== this.walk || !isStillWanted()) return;
      const number = Math.max(0, Math.min(move(this.number, this.step), walk.count - 1));
      this.draw(number, await walker.step(number, this.panels.diagramWidth));
    };
    this.turn = this.turn.then(() => this.attempt(walker, work));
  }

  /** While the slider is dragged, only its latest place is worth drawing. */
  private slide(): void {
    const wanted = this.slider.valueAsNumber;
    this.slid = wanted;
    this.go(
      () => wanted,
      () => this.slid === wanted,
    );
  }

  private onKey(event: KeyboardEvent): void {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    // A list or a panel that has the keyboard keeps the keys that scroll it.
    const isOurs = target === this.slider || !(target as Element).closest("select, .pane");
    const move = MOVES.find(({ keys }) => keys.includes(key))?.move;
    if (!move || !isOurs || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    this.go(move);
  }

  private draw(number: number, step: Step | null): void {
    const { count = 0, notes = [], ending = null, expected = "" } = this.walk ?? {};
    [this.number, this.step] = [number, step];
    if (this.slid === number) this.slid = undefined;
    this.slider.max = `${Math.max(count - 1, 0)}`;
    this.slider.value = `${this.slid ?? number}`;
    const counted = `${(number + 1).toLocaleString("es")} de ${count.toLocaleString("es")}`;
    this.counter.textContent = count > 0 ? counted : "";
    marked(this.slider, { "aria-valuetext": this.counter.textContent });

    const line = (className: string, text: string) => make("p", { className }, text);
    const told: HTMLElement[] = (step?.lines ?? []).map((text) => line("happens", text));
    if (step?.search) told.push(line("search", `El método: ${step.search}`));
    if (number >= count - 1) {
      if (ending) told.push(styled([["dim", "La entrada da: "], ...ending], "ending"));
      if (expected) told.push(line("as-dim", `El caso espera: ${expected}`));
    }
    told.push(...notes.map((note) => line("as-dim", `(${note})`)));
    if (told.length === 0) told.push(line("as-dim", "Esta entrada no tiene pasos."));
    this.told.replaceChildren(...told);
    this.panels.draw(step);
  }
}

/** With no label it is only its icon. */
export function stepsButton(origin: Origin, label = "Paso a paso"): HTMLButtonElement {
  const onclick = () => new StepsWindow(origin);
  const properties = { className: "quiet to-steps", title: "Paso a paso", onclick };
  return make("button", properties, icon("steps"), label);
}
