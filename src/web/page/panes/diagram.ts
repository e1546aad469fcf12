// The object diagram, as the engine draws it.

import { find, make } from "../dom.ts";
import type { Drawn } from "../engine/protocol.ts";
import { update, watch } from "../store.ts";

const USUAL_SCALE = 0.72;
/** Below this it would be too small to read, so it scrolls instead. */
const SMALLEST_SCALE = 0.6;

const pane = find("div", "diagram");

function drawDiagram(diagram: Drawn | undefined): void {
  if (diagram) {
    const svg = new DOMParser().parseFromString(diagram.svg, "image/svg+xml").documentElement;
    const width = Number(svg.getAttribute("width"));
    svg.style.maxWidth = `${width}px`;
    svg.style.minWidth = `${width * SMALLEST_SCALE}px`;
    pane.replaceChildren(svg, make("p", {}, diagram.note ?? ""));
  } else pane.replaceChildren(make("p", {}, "Presiona Ejecutar, y aquí aparecen los objetos."));
  for (const meaning of find("p", "legend").querySelectorAll("span")) {
    meaning.hidden = !pane.querySelector(`.${meaning.className}`);
  }
  requestAnimationFrame(scrollToChange);
}

function scrollToChange(): void {
  const change = pane.querySelector(".cambio")?.getBoundingClientRect();
  if (!change) return;
  // `scrollIntoView` would move the rest of the page too.
  const view = pane.getBoundingClientRect();
  const beyond = (start: number, end: number) => Math.min(start - 48, 0) || Math.max(end + 24, 0);
  pane.scrollBy(
    beyond(change.left - view.left, change.right - view.right),
    beyond(change.top - view.top, change.bottom - view.bottom),
  );
}

export function setUpDiagram(): void {
  // On a phone it may be out of sight, and then has no width.
  const measure = () => Math.round((pane.clientWidth || innerWidth) / USUAL_SCALE);
  new ResizeObserver(() => update({ diagramWidth: measure() })).observe(pane);
  watch(
    ({ diagram }) => [diagram],
    ({ diagram }) => drawDiagram(diagram),
  );
}
