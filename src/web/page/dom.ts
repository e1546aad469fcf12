// Building the page. Strings only ever become text nodes, so nothing that is shown can be markup.

import type { Picture, Text } from "./engine/protocol.ts";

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

export function styled(text: Text, className = ""): HTMLPreElement {
  const pre = make("pre", { className });
  for (const [style, run] of text) pre.append(make("span", { className: `as-${style}` }, run));
  return pre;
}

export function draw(picture: Picture, canvas = make("canvas")): HTMLCanvasElement {
  const { width, height, rgba } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  return canvas;
}

/** A message that stays until it is read. */
export function tell(message: string): void {
  const notices = find("div", "notices");
  if ([...notices.children].some((notice) => notice.textContent === message)) return;
  const notice = make("button", { title: "Cerrar el aviso" }, message, icon("close"));
  notice.addEventListener("click", () => notice.remove());
  notices.append(notice);
}

/** On a narrow screen the panes take turns. */
export function reveal(pane: string): void {
  document.body.dataset.pane = pane;
  for (const tab of find("nav", "panes").querySelectorAll("button")) {
    tab.ariaPressed = `${tab.value === pane}`;
  }
}
