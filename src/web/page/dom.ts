// Building the page. Strings only ever become text nodes, so nothing that is shown can be markup.

import type { Content, Picture, Runs } from "./engine/protocol.ts";

type Tags = HTMLElementTagNameMap;

export function make<T extends keyof Tags>(
  tag: T,
  properties: Partial<Tags[T]> = {},
  ...children: (Node | string)[]
): Tags[T] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** An element of `index.html`. */
export function find<T extends keyof Tags>(tag: T, id: string): Tags[T] {
  const element = document.querySelector<Tags[T]>(`${tag}#${id}`);
  if (!element) throw new Error(`index.html has no ${tag}#${id}`);
  return element;
}

export function onClick(id: string, action: () => void): HTMLButtonElement {
  const button = find("button", id);
  button.addEventListener("click", action);
  return button;
}

/** One of the symbols in `index.html`. */
export function icon(name: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#icon-${name}`);
  return svg;
}

/** `aria-pressed` and the like, which Firefox 115 has only as attributes. */
export function marked<E extends Element>(element: E, attributes: Record<string, unknown>): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, label);
}

export function iconButton(name: string, title: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", className: "quiet", title, onclick }, icon(name));
}

/** Quoted code, a table's row or a drawing, which would make no sense if it were wrapped. */
const RIGID = /^\s*\d* \||^(?!>>>|\.\.\.).*\S {2,}\S|[\u2500-\u259f]|^[|+~]/;

export function styled(text: Runs, className = ""): HTMLPreElement {
  const lines = [make("span")];
  for (const [style, run] of text) {
    for (const part of run.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      lines.at(-1)?.append(make("span", { className: `as-${style}` }, part));
      if (part.endsWith("\n")) lines.push(make("span"));
    }
  }
  const pre = make("pre", { className });
  for (const line of lines) {
    if (lines.length > 1 && RIGID.test(line.textContent)) line.className = "rigid";
    pre.append(line);
  }
  return pre;
}

/** A terminal indents an answer's later lines under `obtenido: `, and a pane has no room for that. */
export function verdictBox(text: string, className = "verdict"): HTMLElement {
  return marked(styled([["plain", text.replace(/^ {10}/gm, "")]], className), { tabindex: 0 });
}

export function draw(picture: Picture, canvas = make("canvas")): HTMLCanvasElement {
  const { width, height, rgba } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer), width);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

export function image(path: string, content: Content, alt = path): HTMLImageElement {
  const type = /\.svg$/i.test(path) ? "image/svg+xml" : "";
  const src = URL.createObjectURL(new Blob([content], { type }));
  return make("img", { src, alt, onload: () => URL.revokeObjectURL(src) });
}

export function when(time: number): string {
  return new Date(time).toLocaleString("es", { dateStyle: "short", timeStyle: "short" });
}

/** For when the page cannot work at all. */
export function fail(why: string): void {
  const advice = "Guarda esta página en tu computadora y ábrela desde ahí, o usa otro navegador.";
  const trouble = find("p", "trouble");
  trouble.textContent = `pepita no puede funcionar: ${why}. ${advice}`;
  trouble.hidden = false;
}
